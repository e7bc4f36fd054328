"""Roll as often as you dare and bank the total, but a 1 loses it. The first to reach the goal wins."""

from typing import Annotated

from simcore.engine.contract import MAX_SEATS, WHOLE_WIN, BaseState, BaseView, Outcome, note
from simcore.engine.shapes import Ref
from simcore.kit import Record, Row, Stream, below, copy_record, derive, draw, open_stream

ROLL, HOLD = range(2)  # actions, and the kinds in the log
DICE = 0  # the one source of luck


class Rules(Record):
    goal: int
    sides: int


class View(BaseView):
    rules: Ref[Rules]
    at_risk: int
    banked: Annotated[Row[int], MAX_SEATS]


class State(BaseState):
    view: View
    dice: Stream


def start(state: State, rules: Ref[Rules]) -> None:
    state.view.rules = rules
    _begin_turn(state, 0)


def _begin_turn(state: State, seat: int) -> None:
    view = state.view
    view.turn += 1
    view.seat = seat
    view.at_risk = 0
    # Keyed by the turn, so that one more roll now doesn't change the later turns' dice.
    open_stream(state.dice, derive(state.luck[DICE], view.turn))


def legal(view: Ref[View], actions: Row[int]) -> int:
    actions[0] = ROLL
    actions[1] = HOLD
    return 2 if view.at_risk else 1


def apply(state: State, action: int) -> None:
    view = state.view
    if action == ROLL:
        face = 1 + below(state.dice, view.rules.sides)
        note(state, ROLL, view.seat, amount=face)
        if face > 1:
            view.at_risk += face
            return
    else:
        note(state, HOLD, view.seat, amount=view.at_risk)
        view.banked[view.seat] += view.at_risk
        view.over = view.banked[view.seat] >= view.rules.goal
    if not view.over:
        _begin_turn(state, (view.seat + 1) % view.players)


def finish(state: Ref[State], outcome: Outcome) -> None:
    copy_record(outcome.scores, state.view.banked)
    outcome.shares[state.view.seat] = WHOLE_WIN


def sample(view: Ref[View], state: State, rng: Stream) -> None:
    copy_record(state.view, view)
    state.logging = False
    state.luck[DICE] = draw(rng)
    open_stream(state.dice, draw(rng))


def score(view: Ref[View], seat: int) -> int:
    return view.banked[seat]


def wiped_out(view: Ref[View], seat: int) -> bool:
    return False


def holds(view: Ref[View], seat: int, item: int) -> bool:
    return False
