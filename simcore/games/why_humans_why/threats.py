"""Whom the round's event would strike, for the cards that react to it."""

from simcore.engine.primitives import bits, outlined
from simcore.games.why_humans_why.clauses import DOES_NOT_HOLD, NO_LUCK, amount_on, clauses_of, targets_of
from simcore.games.why_humans_why.effects import CULL, CULL_PERCENT, SHIELD
from simcore.games.why_humans_why.state import Board, View
from simcore.games.why_humans_why.terms import NO_CARD, PRODUCER


@outlined
def size_up_event(view: View) -> None:
    """Its dice are not rolled yet, and count as their average."""
    view.struck = 0
    if view.event == NO_CARD:
        return
    held, card = view.events[view.event_count - 1], view.rules.events[view.event]
    for board in view.boards[: view.players]:
        seat, lost = board.seat, 0
        for effect in card.effects[: card.effect_count * (held.reach >> seat & 1)]:
            view.struck |= 1 << seat
            lost += _animals_lost(board, effect.kind, effect.orders, effect.amount)
        for clause in clauses_of(view, card):
            amount = amount_on(view, clause, held, seat, NO_LUCK)
            if targets_of(view, clause, seat) and amount != DOES_NOT_HOLD:
                view.struck |= 1 << seat
                lost += _animals_lost(board, clause.kind, clause.orders, amount)
        view.threatened[seat] = lost


def _animals_lost(board: Board, kind: int, orders: int, amount: int) -> int:
    lost = 0
    for order in bits(orders & ~(1 << PRODUCER) if kind in (CULL, CULL_PERCENT) else 0):
        present = board.life.species[order]
        units = amount if kind == CULL else present * amount // 100
        lost += min(present, max(0, units - board.totals[SHIELD][order]))
    return lost
