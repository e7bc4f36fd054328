"""Step 1: the round's event."""

from simcore.engine.contract import note
from simcore.engine.groups import Group, leave
from simcore.engine.primitives import scale
from simcore.engine.random import derive
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.deck import RANKS
from simcore.games.why_humans_why.in_force import come_into_force
from simcore.games.why_humans_why.state import State
from simcore.games.why_humans_why.strikes import strike
from simcore.games.why_humans_why.terms import EARLY, EVENT_LUCK, LATE, NO_CARD, NO_SEAT, START


def top_event(state: State, undrawn: Group, turn: int) -> int:
    """The event for that round: the one with the lowest random rank in its deck. NO_CARD if it is used up."""
    rules = state.view.rules
    deck = rules.event_decks[EARLY if turn <= rules.early_rounds else LATE]
    top, lowest = NO_CARD, RANKS
    for row in undrawn & deck:
        rank = scale(derive(state.luck[EVENT_LUCK], rules.event_labels[row]), RANKS)
        if rank < lowest:
            top, lowest = row, rank
    return top


def remove_event(undrawn: Group, row: int) -> None:
    """It is not drawn again."""
    if row != NO_CARD:
        leave(undrawn, row)


def draw_event(state: State) -> None:
    view = state.view
    row = top_event(state, view.undrawn, view.turn)
    remove_event(view.undrawn, row)
    acts = row != NO_CARD and view.turn != state.muted_round
    note(state, log.EVENT, NO_SEAT, row, 0, 1 if acts else 0)
    view.event = row if acts else NO_CARD
    if acts:
        held = view.events[view.event_count]
        view.event_count += 1
        held.row = row
        come_into_force(view, held, view.rules.events[row], 0)
    for board in view.boards[: view.players]:
        strike(state, view, board, board.life, START)
