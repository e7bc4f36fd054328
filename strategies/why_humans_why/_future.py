"""The rounds that are left on one board, each with its own economy, under a choice of active cards."""

from typing import Annotated

from simcore.kit import Record, Row, Weights, clear, local, outlined
from simcore.kit.why_humans_why import ALWAYS, OF_ROUND, Board, Card, View, add_effects, foresee, reach_of

from ._cards import rounds_of, share_in_force
from ._drafts import Drafts, Stage, play_round, set_keeping
from ._economy import Herds, arrive, read_economy, value_of
from ._outlook import HORIZON, Outlook, at_the_end, look_back, rounds_ahead

MOST_CHOICES = 24


class Choice(Record):
    """A card that the player could have active in this round."""

    row: int
    last_round: int  # or NOT_ACTIVE
    reach: int  # the boards that it is acting on already
    price: int  # still to pay
    on_offer: bool
    side_worth: float  # what no economy shows


class Choices(Record):
    count: int
    cards: Annotated[Row[Choice], MOST_CHOICES]


class Future(Record):
    rounds: int
    stages: Annotated[Row[Stage], HORIZON]  # from this round on
    outlooks: Annotated[Row[Outlook], HORIZON + 1]  # likewise


def acts_then(view: View, card: Card, last_round: int, seat: int, later: int) -> bool:
    """Whether the card would act on that board so many rounds from now. A condition is a guess."""
    rounds = rounds_of(view, card, last_round)
    if later >= rounds or not card.reach[view.seat] >> seat & 1:
        return False
    if card.subject == ALWAYS:
        return True
    if card.subject == OF_ROUND:
        return (card.least <= view.turn + later <= card.most) != card.outside
    holds_now = reach_of(view, card, view.seat) >> seat & 1 == 1
    in_force = share_in_force(view, card, rounds, holds_now) * rounds
    return later < in_force if holds_now else later >= rounds - in_force


@outlined
def lay_out(view: View, seat: int, choices: Choices, chosen: int, weights: Weights, future: Future) -> None:
    """The seat's future if the deciding player had just the `chosen` cards active: a bit for each."""
    board, rounds = local(Board), rounds_ahead(view)
    future.rounds = rounds
    for later in range(rounds):
        foresee(view, seat, view.turn + later, board)
        for place, choice in enumerate(choices.cards[: choices.count]):
            card = view.rules.abilities[choice.row]
            acting = choice.reach >> seat & 1 == 1 and choice.last_round >= view.turn + later
            wanted = chosen >> place & 1 == 1 and acts_then(view, card, choice.last_round, seat, later)
            if wanted != acting:
                add_effects(board, card, 1 if wanted else -1)
        read_economy(board, weights, future.stages[later].economy)
        clear(future.stages[later].doomed)
    outlooks = future.outlooks
    at_the_end(outlooks[rounds])
    for later in range(rounds - 1, -1, -1):
        stage = future.stages[later]
        look_back(stage.economy, weights.patience, outlooks[later + 1], outlooks[later : later + 1])
        last = future.stages[rounds - 1].economy
        set_keeping(stage, last, rounds - later - 1, outlooks[later + 1], weights.patience)


@outlined
def play_to_the_end(future: Future, start: int, herds: Herds, drafts: Drafts) -> float:
    """The points of the rounds from `start` on, with the best draft in each. `herds` is before income."""
    total = 0.0
    for stage in future.stages[start : future.rounds]:
        herds = play_round(stage, arrive(stage.economy, herds), drafts)
        total += value_of(stage.economy.points, herds) + stage.economy.bonus
    return total + value_of(future.outlooks[future.rounds].worth, herds)
