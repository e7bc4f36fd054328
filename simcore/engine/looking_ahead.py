"""A game's verbs as a strategy gets them. Unlike the rules' own, they check what they are given."""

from collections.abc import Callable
from typing import Annotated

from simcore.engine.actions import LISTED, times_of
from simcore.engine.contract import AnyState, BaseView, Machine, Outcome
from simcore.engine.primitives import clear, outlined, scratch
from simcore.engine.records import Row, record_class
from simcore.engine.shapes import Ref

ILLEGAL = "apply got an action that is not legal in this state. Give it one that `legal` lists for the state"
OVER = "apply got a game that is over. Stop when `state.view.over` is true"
UNSET = "this State is empty. Fill it with `sample` first"


def guarded(machine: Machine) -> tuple[Callable[..., int], Callable[..., None], Callable[..., None]]:
    """Its `legal`, `apply` and `finish`."""
    list_actions, take, judge, most_repeats = machine.legal, machine.apply, machine.finish, machine.repeats
    room = record_class("Listed", {"actions": Annotated[Row[int], machine.most_actions + 1]})

    def legal(view: Ref[BaseView], actions: Row[int]) -> int:
        """Write the legal actions into `actions`, and give how many there are: none once the game is over."""
        _need_game(view)
        return 0 if view.over else list_actions(view, actions)

    @outlined  # so that the list takes room on the stack only once
    def apply(state: AnyState, action: int) -> None:
        """Take an action, and play on to the next decision or the end. An illegal one is a ValueError."""
        view, listed = state.view, scratch(room).actions  # type: ignore[attr-defined]
        if view.over:
            raise ValueError(OVER)
        once = action & LISTED
        if once not in listed[: legal(view, listed)]:
            raise ValueError(ILLEGAL)
        if action != once and not 1 < times_of(action) <= most_repeats(view, once):
            raise ValueError(ILLEGAL)
        take(state, action)

    def finish(state: Ref[AnyState], outcome: Outcome) -> None:
        """Overwrite `outcome` with the scores and win shares, as if the game ended here."""
        _need_game(state.view)
        clear(outcome)
        judge(state, outcome)

    legal.__annotations__["view"] = machine.view
    apply.__annotations__["state"] = finish.__annotations__["state"] = machine.state
    return legal, apply, finish


def _need_game(view: BaseView) -> None:
    if view.players == 0:
        raise ValueError(UNSET)
