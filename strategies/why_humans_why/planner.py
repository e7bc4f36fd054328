from simcore.kit import Record, Row, Stream, Weight, Weights, strategy
from simcore.kit.why_humans_why import ARRANGING, BREEDING, USING, View

from ._breeding import feed, follow, search_breeding
from ._choosing import choose_option
from ._dealing import arrange, choose_card
from ._drafts import Draft
from ._economy import AS_NEEDED
from ._effects import Appraisals
from ._lineup import NO_ACTION, Desk, toward_best_set
from .balanced import WEIGHTS

PLANNER_WEIGHTS = {
    **WEIGHTS,
    "hope": Weight(0.25, 0, 1, "How far it judges cards by the outlook, and not by playing on"),
    "width": Weight(24, meaning="Its budget: its search keeps this many lines over the players, 64 at most"),
}


class Plans(Record):
    planned: int  # the round that `plan` is for
    plan: Draft
    appraisals: Appraisals
    desk: Desk


@strategy("why-humans-why", weights=PLANNER_WEIGHTS, memory=Plans)
def planner(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Plans) -> int:
    """Searches the breeding and feeding of the rounds that are left, and compares whole sets of cards."""
    if view.step <= ARRANGING:
        action = toward_best_set(view, actions, weights, memory.appraisals, memory.desk)
        if action != NO_ACTION:
            return action
        if view.step == ARRANGING:
            return arrange(view, actions, weights, memory.appraisals)
        return choose_card(view, actions, weights, memory.appraisals)
    if view.step == BREEDING:
        if memory.planned != view.turn:
            memory.planned = view.turn
            search_breeding(view, actions, weights, int(weights.width) // view.players, True, memory.plan)
        return follow(view, actions, memory.plan)
    if view.step >= USING:
        return choose_option(view, actions, weights, memory.appraisals)
    return feed(view, actions, memory.plan.hunt if memory.planned == view.turn else AS_NEEDED)
