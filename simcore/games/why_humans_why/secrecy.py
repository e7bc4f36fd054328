"""Players breed, and feed, at the same time. We ask them in turn, and show no result until all are done."""

from simcore.engine.primitives import copy_record, lowest_bit
from simcore.engine.random import Stream, derive, draw
from simcore.engine.shapes import Ref
from simcore.games.why_humans_why.deck import shuffle
from simcore.games.why_humans_why.state import State, View
from simcore.games.why_humans_why.terms import ABILITY_LUCK, DICE_LUCK, EVENT_LUCK


def begin_together(state: State) -> None:
    state.waiting = (1 << state.view.players) - 1
    call_next(state)


def call_next(state: State) -> None:
    seat = lowest_bit(state.waiting)
    state.waiting ^= 1 << seat
    state.view.seat = seat
    copy_record(state.view.as_found, state.view.boards[seat].life)


def pass_on(state: State) -> bool:
    """Cover this player's board and call the next. After the last, show every board and return False."""
    view = state.view
    life = view.boards[view.seat].life
    copy_record(state.concealed[view.seat], life)
    if state.waiting:
        copy_record(life, view.as_found)
        call_next(state)
        return True
    for seat in range(view.players):
        copy_record(view.boards[seat].life, state.concealed[seat])
    return False


def sample(view: Ref[View], state: State, rng: Stream) -> None:
    """A whole game that fits the view. Rivals whose breeding or feeding is hidden have yet to choose it."""
    copy_record(state.view, view)
    state.logging = False
    state.luck[ABILITY_LUCK] = draw(rng)
    state.luck[EVENT_LUCK] = draw(rng)
    state.luck[DICE_LUCK] = derive(state.luck[EVENT_LUCK], -2)
    state.muted_round = 0
    state.waiting = ((1 << view.players) - 1) ^ (1 << view.seat)
    shuffle(state, view.passes)
