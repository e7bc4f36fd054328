from simcore.kit import Record, Row, Stream, Weight, Weights, local, strategy
from simcore.kit.why_humans_why import (
    ARRANGING,
    BREEDING,
    BUYING,
    HUNTING,
    Board,
    View,
    foresee,
    hunters_needed,
    my_board,
    rounds_left,
)

from ._breeding import Plan, Position, best_plan, follow, forbid_unlisted, read_counts, set_worths
from ._cards import Appraisals
from ._dealing import arrange, choose_card
from ._economy import HORIZON, Economy, Outlook, at_the_end, look_back, read_economy

WEIGHTS = {
    "first": Weight(1, 0, 3, "How it prizes the points of the first order"),
    "second": Weight(1, 0, 3, "How it prizes the points of the second order"),
    "third": Weight(1, 0, 3, "How it prizes the points of the third order"),
    "patience": Weight(1, 0.3, 1.1, "What it makes of an animal's points one round later"),
    "cards": Weight(0.85, 0, 2, "The share of a card's estimated worth that it will pay; 0 never buys"),
    "margin": Weight(0, -3, 10, "The points that a purchase must gain beyond its price"),
    "spite": Weight(1, 0, 4, "What a point off the rivals' mean is worth, against one of its own"),
    "caution": Weight(1, 0, 6, "How it prizes shields and repelling"),
    "slot": Weight(1, 0, 4, "The points a round that it expects of a spare slot"),
}


class Notes(Record):
    planned: int  # the round that `plan` is for
    plan: Plan
    appraisals: Appraisals


def survey(view: View, actions: Row[int], weights: Weights, position: Position) -> None:
    """The board as it is, and what its survivors will be worth under the cards that last."""
    lasting, later, outlook = local(Board), local(Economy), local(Outlook)
    read_economy(my_board(view), weights, position.economy)
    forbid_unlisted(view, actions, position.economy)
    read_counts(view, position)
    foresee(view, view.seat, view.rules.rounds, lasting)
    read_economy(lasting, weights, later)
    at_the_end(outlook)
    look_back(later, min(rounds_left(view) - 1, HORIZON), weights.patience, outlook)
    set_worths(position, later, outlook, weights)


def feed(view: View, actions: Row[int], hunt: bool) -> int:
    """Eat every invader that can be eaten. The answers are listed from none to the most."""
    if view.step == HUNTING and not hunt:
        return actions[hunters_needed(my_board(view), my_board(view).life)]
    return actions[len(actions) - 1]


@strategy("why-humans-why", weights=WEIGHTS, memory=Notes)
def balanced(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Notes) -> int:
    """Breeds what will score most by the end, and buys the cards whose effects repay their price."""
    if view.step <= BUYING:
        return choose_card(view, actions, weights, memory.appraisals)
    if view.step == ARRANGING:
        return arrange(view, actions, weights, memory.appraisals)
    if view.step == BREEDING:
        if memory.planned != view.turn:
            memory.planned = view.turn
            position = local(Position)
            survey(view, actions, weights, position)
            best_plan(position, memory.plan)
        return follow(view, actions, memory.plan)
    return feed(view, actions, memory.planned == view.turn and memory.plan.hunt)
