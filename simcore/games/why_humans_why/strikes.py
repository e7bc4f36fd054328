"""Culls and invasions: the effects that act one by one, at their card's `when`."""

from simcore.engine.contract import BaseState
from simcore.engine.primitives import bits, outlined
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.effects import CULL, CULL_PERCENT, INVADER, SHIELD
from simcore.games.why_humans_why.life import add_up_to_ceiling, count_lately, lose
from simcore.games.why_humans_why.log import source_of, tally
from simcore.games.why_humans_why.state import Board, Card, Life, View
from simcore.games.why_humans_why.terms import NO_SEAT


def strike(state: BaseState, view: View, board: Board, life: Life, when: int) -> None:
    if board.strikes[when]:
        strike_in_order(state, view, board, life, when)


@outlined
def strike_in_order(state: BaseState, view: View, board: Board, life: Life, when: int) -> None:
    """Events first, then abilities by seat, each oldest first."""
    rules, left = view.rules, board.strikes[when]
    for held in view.events[: view.event_count]:
        card = rules.events[held.row]
        if card.strikes & (card.when == when) & held.reach >> board.seat & 1:
            card_strikes(state, board, life, card, source_of(NO_SEAT, held.row))
            left -= 1
    for owner in view.boards[: view.players]:
        if left == 0:
            return
        for held in owner.active[: owner.active_count]:
            card = rules.abilities[held.row]
            if card.strikes & (card.when == when) & held.reach >> board.seat & 1:
                card_strikes(state, board, life, card, source_of(owner.seat, held.row))
                left -= 1


def card_strikes(state: BaseState, board: Board, life: Life, card: Card, source: int) -> None:
    for effect in card.effects[: card.effect_count]:
        for order in bits(effect.orders):
            if effect.kind == CULL:
                cull(state, board, life, order, effect.amount, source)
            elif effect.kind == CULL_PERCENT:
                cull(state, board, life, order, life.species[order] * effect.amount // 100, source)
            elif effect.kind == INVADER:
                invade(state, board, life, order, effect.amount, source)


def invade(state: BaseState, board: Board, life: Life, order: int, invaders: int, source: int) -> None:
    arrived = add_up_to_ceiling(board, life, life.invaders, order, invaders)
    count_lately(life.lately.invaded, order, arrived)
    tally(state, log.INVADED, board.seat, order, arrived, source)


def cull(state: BaseState, board: Board, life: Life, order: int, units: int, source: int) -> None:
    present = life.species[order]
    lost = min(present, max(0, units - board.totals[SHIELD][order]))
    tally(state, log.SHIELDED, board.seat, order, min(present, units) - lost, source)
    lose(state, board, life, order, lost, log.CULLED, source)
