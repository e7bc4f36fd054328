"""Step 4: breeding, one exchange at a time."""

from simcore.engine.contract import BaseState
from simcore.engine.records import Row
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.life import gain, lose
from simcore.games.why_humans_why.prices import breeding_prices, can_breed
from simcore.games.why_humans_why.state import Board, Life
from simcore.games.why_humans_why.terms import (
    BREED_FIRST,
    BREED_SECOND,
    BREED_SECOND_FROM_FIRST,
    BREED_THIRD,
    DONE,
    FIRST,
    PRODUCER,
    SECOND,
    THIRD,
)


def exchange_terms(board: Board, kind: int) -> tuple[int, int, int, int]:
    """The order that pays and how many of it, then the order that is bred and how many."""
    batch, second_in_producers, second_in_first, third_in_first = breeding_prices(board)
    if kind == BREED_FIRST:
        return PRODUCER, 1, FIRST, batch
    if kind == BREED_SECOND:
        return PRODUCER, second_in_producers, SECOND, 1
    if kind == BREED_SECOND_FROM_FIRST:
        return FIRST, second_in_first, SECOND, 1
    return FIRST, third_in_first, THIRD, 1


def most_exchanges(board: Board, life: Life, kind: int) -> int:
    payer, price, bred, _ = exchange_terms(board, kind)
    return life.species[payer] // price if can_breed(board, bred) else 0


def list_exchanges(board: Board, actions: Row[int]) -> int:
    count = 0
    for kind in range(BREED_FIRST, BREED_THIRD + 1):
        payer, price, bred, _ = exchange_terms(board, kind)
        actions[count] = kind
        count += (board.life.species[payer] >= price) & can_breed(board, bred)
    actions[count] = DONE
    return count + 1


def exchange(state: BaseState, board: Board, life: Life, kind: int, times: int) -> None:
    payer, price, bred, batch = exchange_terms(board, kind)
    lose(state, board, life, payer, price * times, log.SPENT, bred)
    gain(state, board, life, bred, batch * times, log.BRED, payer)
