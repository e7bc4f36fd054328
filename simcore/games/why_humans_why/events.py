"""Step 1: the round's event."""

from simcore.engine.contract import note
from simcore.engine.groups import Group, leave
from simcore.engine.primitives import rarely, scale
from simcore.engine.random import derive
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.deck import RANKS
from simcore.games.why_humans_why.in_force import come_into_force
from simcore.games.why_humans_why.state import Rules, State
from simcore.games.why_humans_why.strikes import strike
from simcore.games.why_humans_why.terms import EARLY, EVENT_LUCK, LATE, NO_CARD, NO_SEAT, START


def top_event(state: State, undrawn: Group, turn: int) -> int:
    """The event card for that round: the lowest random rank in its deck. NO_CARD if that is used up."""
    rules = state.view.rules
    deck = rules.event_decks[EARLY if turn <= rules.early_rounds else LATE]
    top, lowest, key = NO_CARD, RANKS, state.luck[EVENT_LUCK]
    if rarely(rules.event_shuffles[turn] > 0):
        key = derive(key, rules.event_shuffles[turn])
    for copy in undrawn & deck:
        rank = scale(derive(key, rules.event_labels[copy]), RANKS)
        if (rank < lowest) & (rules.events[copy].first_round <= turn):
            top, lowest = copy, rank
    return top


def remove_event(rules: Rules, undrawn: Group, copy: int) -> int:
    """It is not drawn again. Returns its row."""
    if copy == NO_CARD:
        return NO_CARD
    leave(undrawn, copy)
    return rules.event_row_of[copy]


def draw_event(state: State) -> None:
    view = state.view
    copy = top_event(state, view.undrawn, view.turn)
    row = remove_event(view.rules, view.undrawn, copy)
    acts = row != NO_CARD and view.turn != state.muted_round
    note(state, log.EVENT, NO_SEAT, row, 0, 1 if acts else 0)
    view.event = row if acts else NO_CARD
    if acts:
        held = view.events[view.event_count]
        view.event_count += 1
        held.row, held.copy = row, copy
        come_into_force(view, held, view.rules.events[row], 0)


def strike_at_start(state: State) -> None:
    for board in state.view.boards[: state.view.players]:
        strike(state, state.view, board, board.life, START)
