"""Changing the counts on a board. `state` is here only for its log."""

from simcore.engine.contract import BaseState
from simcore.engine.records import Row
from simcore.games.lean import extra
from simcore.games.why_humans_why.log import tally
from simcore.games.why_humans_why.state import Board, Life
from simcore.games.why_humans_why.terms import FIRST, MOST_COUNT, PRODUCER, SECOND, THIRD


def add_up_to_ceiling(board: Board, life: Life, counts: Row[int], order: int, amount: int) -> int:
    """Add to `life.species` or `life.invaders`, and return how many there was room for."""
    if counts[order] + amount >= board.numbers.ceiling:
        amount = board.numbers.ceiling - counts[order]
        life.capped = True
    counts[order] += amount
    return amount


def gain(state: BaseState, board: Board, life: Life, order: int, amount: int, why: int, by: int = 0) -> None:
    tally(state, why, board.seat, order, add_up_to_ceiling(board, life, life.species, order, amount), by)


def lose(state: BaseState, board: Board, life: Life, order: int, amount: int, why: int, by: int = 0) -> None:
    life.species[order] -= amount
    tally(state, why, board.seat, order, amount, by)


def lose_invaders(
    state: BaseState, board: Board, life: Life, order: int, amount: int, why: int, fed: int = 0
) -> None:
    life.invaders[order] -= amount
    tally(state, why, board.seat, order, amount, fed)


@extra
def count_starved(life: Life, order: int) -> None:
    life.lately.starved[order] = life.hungry


@extra
def count_lately(counts: Row[int], order: int, amount: int) -> None:
    counts[order] = min(counts[order] + amount, MOST_COUNT)


def individuals(life: Life) -> int:
    """Producers count, and invaders don't."""
    return life.species[PRODUCER] + life.species[FIRST] + life.species[SECOND] + life.species[THIRD]
