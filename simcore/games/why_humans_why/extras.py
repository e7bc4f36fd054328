"""What clauses add to a board's totals. It lasts until the round ends, or until it is worked out again."""

from simcore.engine.groups import join
from simcore.engine.primitives import bits, clear, outlined
from simcore.engine.records import Row
from simcore.games.lean import extra
from simcore.games.why_humans_why.breeding import post_exchanges
from simcore.games.why_humans_why.clauses import (
    DOES_NOT_HOLD,
    NO_LUCK,
    amount_on,
    clauses_of,
    luck_of,
    targets_of,
)
from simcore.games.why_humans_why.effects import BREEDING_COST, DIET, NO_BREEDING
from simcore.games.why_humans_why.moments import BREEDING_BEGINS, MEAL
from simcore.games.why_humans_why.state import Board, ByOrder, Card, Clause, Held, State, View
from simcore.games.why_humans_why.terms import MOST_COUNT, NO_SEAT, ORDERS

BREEDS = 1 << BREEDING_COST | 1 << NO_BREEDING


@outlined
def add_extra(view: View, seat: int, extras: Row[ByOrder], clause: Clause, amount: int) -> None:
    """`extras` is the seat's `standing` or `passing`."""
    board, kind = view.boards[seat], clause.kind
    view.extra_kinds |= 1 << kind
    for order in bits(clause.orders):
        total, before = board.totals[kind][order], extras[kind][order]
        # Of two diets, the cheaper is the one that counts.
        change = min(amount - total, 0) if kind == DIET and total and amount else amount
        extras[kind][order] = min(max(before + change, -MOST_COUNT), MOST_COUNT)
        board.totals[kind][order] += extras[kind][order] - before
    if BREEDS >> kind & 1:
        post_exchanges(board)


def take_off(board: Board, extras: Row[ByOrder], kinds: int) -> None:
    for kind in bits(kinds):
        for order in range(ORDERS):
            board.totals[kind][order] -= extras[kind][order]


@outlined
def _withdraw(board: Board, extras: Row[ByOrder], kinds: int) -> None:
    take_off(board, extras, kinds)
    for kind in bits(kinds):
        clear(extras[kind])
    if kinds & BREEDS:
        post_exchanges(board)


@extra
@outlined
def clear_extras(view: View) -> None:
    for board in view.boards[: view.players]:
        _withdraw(board, view.standing[board.seat], view.extra_kinds)
        _withdraw(board, view.passing[board.seat], view.extra_kinds)
    view.extra_kinds = 0


@extra
@outlined
def work_out_standing(state: State, moment: int) -> None:
    """Every clause that stands all round, and whose effect is about to matter."""
    view, rules = state.view, state.view.rules
    kinds = rules.kinds_at[moment] & view.extra_kinds
    if kinds:
        for board in view.boards[: view.players]:
            _withdraw(board, view.standing[board.seat], kinds)
    for held in view.events[: view.event_count]:
        if rules.events[held.row].due >> moment & 1:
            for actor in bits((1 << view.players) - 1 & ~view.event_marks[held.since].ignored):
                _stand(state, held, rules.events[held.row], NO_SEAT, actor, moment)
    for board in view.boards[: view.players]:
        for held in board.active[: board.active_count]:
            if rules.abilities[held.row].due >> moment & 1:
                _stand(state, held, rules.abilities[held.row], board.seat, board.seat, moment)


@outlined
def _stand(state: State, held: Held, card: Card, owner: int, actor: int, moment: int) -> None:
    view = state.view
    for clause in clauses_of(view, card):
        if clause.stands and clause.moments >> moment & 1:
            is_guess = moment == BREEDING_BEGINS and clause.moments >> MEAL & 1
            luck = NO_LUCK if is_guess or not clause.rolls else luck_of(state, held, owner)
            for seat in bits(targets_of(view, clause, actor)):
                amount = amount_on(view, clause, held, seat, luck)
                if amount != DOES_NOT_HOLD and amount != 0:
                    add_extra(view, seat, view.standing[seat], clause, amount)
                    mark_acting(view, held, owner)


def mark_acting(view: View, held: Held, owner: int) -> None:
    if owner != NO_SEAT:
        join(view.acted[view.turn & 1][owner], held.row)
