"""Which boards a card acts on. Each board keeps running totals of the effects that reach it."""

from simcore.engine.primitives import bits, outlined
from simcore.games.why_humans_why.breeding import post_exchanges
from simcore.games.why_humans_why.state import Board, Card, Held, View
from simcore.games.why_humans_why.terms import ALWAYS, FOREVER, NO_SEAT, OF_ROUND, OF_SCORE, ORDERS


def condition_holds(view: View, board: Board, card: Card) -> bool:
    """Whether the card's `if` held on this board at the start of the round."""
    if card.subject == ALWAYS:
        return True
    if card.subject == OF_ROUND:
        tested = view.turn
    elif card.subject == OF_SCORE:
        tested = board.opening_score
    else:
        tested = board.opening[card.subject]
    return (card.least <= tested <= card.most) != card.outside


def reach_of(view: View, card: Card, owner: int) -> int:
    """A bit for each board that the card would act on in this round, if that seat had it active."""
    reach = card.reach[owner]
    if card.subject != ALWAYS:
        for seat in bits(reach):
            if not condition_holds(view, view.boards[seat], card):
                reach ^= 1 << seat
    return reach


def add_effects(board: Board, card: Card, sign: int) -> None:
    """Add a card's effects to a board's totals, or with a sign of -1 take them off."""
    board.strikes[card.when] += sign * card.strikes
    for effect in card.effects[: card.effect_count]:
        totals = board.totals[effect.kind]
        for order in range(ORDERS):
            totals[order] += sign * effect.by_order[order]


@outlined
def set_reach(view: View, held: Held, card: Card, reach: int) -> None:
    """Add the card's effects to the boards that it now reaches, and take them off those that it has left."""
    for seat in bits(held.reach ^ reach):
        add_effects(view.boards[seat], card, 1 if reach >> seat & 1 else -1)
        view.boards[seat].revision += held.last_round >= view.rules.rounds
        if card.breeds:
            post_exchanges(view.boards[seat])
    held.reach = reach


def come_into_force(view: View, held: Held, card: Card, owner: int) -> None:
    held.last_round = min(view.turn + card.rounds - 1, FOREVER)
    held.reach = held.used = held.waiting = 0
    held.since = view.turn
    view.due |= card.due
    set_reach(view, held, card, reach_of(view, card, owner))


def review_conditions(view: View) -> None:
    """At the start of a round, before its event."""
    rules = view.rules
    for board in view.boards[: view.players]:
        board.opening_score = board.score
        for order in range(ORDERS):
            board.opening[order] = board.life.species[order]
    for held in view.events[: view.event_count]:
        review(view, held, rules.events[held.row], NO_SEAT)
    for seat in bits(view.conditional):
        board = view.boards[seat]
        for held in board.active[: board.active_count]:
            review(view, held, rules.abilities[held.row], seat)


def review(view: View, held: Held, card: Card, owner: int) -> None:
    if card.subject != ALWAYS:
        ignored = view.event_marks[held.since].ignored if owner == NO_SEAT else 0
        set_reach(view, held, card, reach_of(view, card, max(owner, 0)) & ~ignored)
