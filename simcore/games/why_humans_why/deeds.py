"""What a clause does to a board when its moment comes."""

from simcore.engine.contract import note
from simcore.engine.primitives import bits, outlined
from simcore.games.why_humans_why import effects, log
from simcore.games.why_humans_why.deck import draw_card
from simcore.games.why_humans_why.effects import MOST_CARDS_GAINED
from simcore.games.why_humans_why.extras import add_extra
from simcore.games.why_humans_why.in_force import set_reach
from simcore.games.why_humans_why.life import add_up_to_ceiling, gain, lose
from simcore.games.why_humans_why.log import tally
from simcore.games.why_humans_why.moments import GAME_ENDS, REACTIONS
from simcore.games.why_humans_why.state import Board, Clause, State, View
from simcore.games.why_humans_why.strikes import cull, invade
from simcore.games.why_humans_why.terms import (
    FIRST,
    FULLEST_HAND,
    MOST_ACTIVE,
    NO_CARD,
    OF_SCORE,
    SECOND,
    THIRD,
)

# When another effect with a phase of its own is used, it lasts for the rest of the round.
AT_ONCE = 1 << effects.INCOME | 1 << effects.POINTS | 1 << effects.STEAL | 1 << effects.PAY
AT_ONCE |= 1 << effects.CULL | 1 << effects.CULL_PERCENT | 1 << effects.INVADER


def acts_at_once(kind: int) -> bool:
    return AT_ONCE >> kind & 1 != 0


def has_of(board: Board, goods: int) -> int:
    """How many of an order, or how many points, it could give up."""
    return max(board.score, 0) if goods == OF_SCORE else board.life.species[goods]


@outlined
def _change(state: State, board: Board, goods: int, amount: int, source: int) -> None:
    if goods == OF_SCORE:
        before, board.score = board.score, max(board.score + amount, board.numbers.lowest_score)
        tally(state, log.SCORE_CHANGED, board.seat, 0, board.score - before, source)
    elif amount > 0:
        gain(state, board, board.life, goods, amount, log.GAINED, source)
    else:
        lose(state, board, board.life, goods, min(-amount, has_of(board, goods)), log.GAVE_UP, source)


@outlined
def do_deed(state: State, clause: Clause, amount: int, actor: int, seat: int, source: int) -> None:
    view, kind = state.view, clause.kind
    board = view.boards[seat]
    if kind == effects.DRAW:
        _draw(state, board, amount)
    elif kind == effects.RECOVER:
        view.to_recover[seat] = min(view.to_recover[seat] + amount, MOST_CARDS_GAINED)
    elif kind == effects.DISCARD:
        view.to_discard[seat] = min(view.to_discard[seat] + amount, MOST_ACTIVE)
    elif kind == effects.RESCUE:
        _rescue(state, board, clause.orders & clause.watched, amount, source)
    elif kind == effects.IGNORE_EVENT:
        _ignore_event(state, seat)
    elif acts_at_once(kind) or view.moment == GAME_ENDS:
        for order in bits(clause.orders):
            _on_order(state, kind, order, amount, view.boards[actor], board, source)
    elif kind != effects.NOTHING:
        add_extra(view, seat, view.passing[seat], clause, amount)


def _on_order(
    state: State, kind: int, order: int, amount: int, actor: Board, board: Board, source: int
) -> None:
    life, change = board.life, 0
    if kind == effects.CULL:
        cull(state, board, life, order, amount, source)
    elif kind == effects.CULL_PERCENT:
        cull(state, board, life, order, life.species[order] * min(amount, 100) // 100, source)
    elif kind == effects.INVADER:
        before = life.lately.invaded[order]
        invade(state, board, life, order, amount, source)
        if REACTIONS >> state.view.moment & 1:  # one reaction never sets off another
            life.lately.invaded[order] = before
    elif kind in (effects.STEAL, effects.PAY):
        change = -min(amount, has_of(board, order))
    elif kind == effects.SCORE:
        order, change = OF_SCORE, amount * life.species[order]
    elif kind != effects.NOTHING:
        order, change = OF_SCORE if kind == effects.POINTS else order, amount
    for side in range(1 + (kind == effects.STEAL) if change else 0):
        _change(state, actor if side else board, order, -change if side else change, source)


def can_gain_card(view: View, board: Board) -> bool:
    return view.cards_gained[board.seat] < MOST_CARDS_GAINED and board.hand_count < FULLEST_HAND


def add_to_hand(state: State, board: Board, copy: int, why: int) -> None:
    held = board.hand[board.hand_count]
    held.copy, held.row = copy, state.view.rules.row_of[copy]
    board.hand_count += 1
    state.view.cards_gained[board.seat] += 1
    note(state, why, board.seat, held.row)


def _draw(state: State, board: Board, cards: int) -> None:
    for _ in range(cards):
        copy = draw_card(state) if can_gain_card(state.view, board) else NO_CARD
        if copy == NO_CARD:
            return
        add_to_hand(state, board, copy, log.DREW)


def _rescue(state: State, board: Board, orders: int, most: int, source: int) -> None:
    starved = board.life.lately.starved
    for order in (THIRD, SECOND, FIRST):
        saved = min(most, starved[order] * (orders >> order & 1))
        most, starved[order] = most - saved, starved[order] - saved
        saved = add_up_to_ceiling(board, board.life, board.life.species, order, saved)
        tally(state, log.RESCUED, board.seat, order, saved, source)


def _ignore_event(state: State, seat: int) -> None:
    view = state.view
    if view.struck >> seat & 1:
        view.struck ^= 1 << seat
        held = view.events[view.event_count - 1]
        view.event_marks[held.since].ignored |= 1 << seat
        set_reach(view, held, view.rules.events[held.row], held.reach & ~(1 << seat))
        note(state, log.IGNORED, seat, held.row)
