"""Step 4: breeding, one exchange at a time."""

from simcore.engine.contract import BaseState
from simcore.engine.records import Row
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.life import count_lately, gain, lose
from simcore.games.why_humans_why.prices import breeding_prices, can_breed
from simcore.games.why_humans_why.state import Board, Exchange, Life
from simcore.games.why_humans_why.terms import (
    BREED_FIRST,
    BREED_SECOND,
    BREED_SECOND_FROM_FIRST,
    DONE,
    FIRST,
    MOST_COUNT,
    PRODUCER,
    SECOND,
    THIRD,
)

OUT_OF_REACH = MOST_COUNT + 1  # the price of an exchange that a card forbids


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


def post_exchanges(board: Board) -> None:
    """Work the terms out when a card changes them, rather than for every list."""
    for place in range(len(board.exchanges)):
        terms = board.exchanges[place]
        terms.payer, price, terms.bred, terms.batch = exchange_terms(board, BREED_FIRST + place)
        terms.price = price if can_breed(board, terms.bred) else OUT_OF_REACH


def list_exchanges(board: Board, actions: Row[int]) -> int:
    # All is read before the list is written, as a read that follows a write may have to wait for it.
    life, (first, second, second_from_first, third) = board.life, board.exchanges
    affordable = (
        life.species[PRODUCER] >= first.price,
        life.species[PRODUCER] >= second.price,
        life.species[FIRST] >= second_from_first.price,
        life.species[FIRST] >= third.price,
    )
    count = 0
    for place in range(4):
        actions[count] = BREED_FIRST + place
        count += affordable[place]
    actions[count] = DONE
    return count + 1


def exchange(state: BaseState, board: Board, life: Life, terms: Exchange, times: int) -> None:
    lose(state, board, life, terms.payer, terms.price * times, log.SPENT, terms.bred)
    gain(state, board, life, terms.bred, terms.batch * times, log.BRED, terms.payer)
    count_lately(life.lately.bred, terms.bred, terms.batch * times)
