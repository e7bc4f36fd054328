from simcore.kit import Record, Row, Stream, Weight, Weights, strategy
from simcore.kit.why_humans_why import ARRANGING, BREEDING, View, my_board

from ._breeding import feed, follow, read_stage
from ._cards import Appraisals
from ._dealing import arrange, choose_card
from ._drafts import Draft
from ._economy import herds_of
from ._future import lay_out
from ._lineup import NO_ACTION, Desk, toward_best_set
from ._search import Search, best_opening
from .balanced import WEIGHTS

PLANNER_WEIGHTS = {
    **WEIGHTS,
    "hope": Weight(0.5, 0, 1, "How far it judges cards by the outlook, and not by playing on"),
    "width": Weight(16, meaning="The lines of play that its search keeps, up to 256: its budget"),
}


class Plans(Record):
    planned: int  # the round that `plan` is for
    plan: Draft
    appraisals: Appraisals
    desk: Desk
    search: Search


def plan_breeding(view: View, actions: Row[int], weights: Weights, memory: Plans) -> None:
    desk = memory.desk
    desk.choices.count = 0
    lay_out(view, view.seat, desk.choices, 0, weights, desk.future)
    read_stage(view, actions, weights, desk.future.stages[0])
    best_opening(desk.future, herds_of(my_board(view)), int(weights.width), memory.search, memory.plan)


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
            plan_breeding(view, actions, weights, memory)
        return follow(view, actions, memory.plan)
    return feed(view, actions, memory.planned == view.turn and memory.plan.hunt)
