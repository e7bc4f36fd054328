"""A board's numbers as the cards in force leave them. Like effects add up before any floor applies."""

from simcore.games.lean import extra
from simcore.games.why_humans_why.effects import (
    BREEDING_COST,
    CARD_COST,
    DIET,
    FREE_MEALS,
    INCOME,
    NO_BREEDING,
    OFFER,
    RATION,
    REFUND,
    SCORE,
    SLOTS,
    WHOLE_BOARD,
)
from simcore.games.why_humans_why.state import Board, Prices
from simcore.games.why_humans_why.terms import FIRST, MOST_OFFER, SECOND, SECOND_IN_PRODUCERS, THIRD


def changed_prices(board: Board, printed: Prices, effect: int) -> tuple[int, int, int, int]:
    """A positive change always hurts, and each price stays at least 1."""
    change = board.totals[effect]
    return (
        max(1, printed.first_per_producer - change[FIRST]),
        max(1, printed.second_in_producers + change[SECOND]),
        max(1, printed.second_in_first + board.numbers.second_in_first_step * change[SECOND]),
        max(1, printed.third_in_first + change[THIRD]),
    )


def rations(board: Board) -> tuple[int, int, int, int]:
    """First-order animals that a producer feeds; a second's ration in producers, and in first; a third's."""
    return changed_prices(board, board.numbers.rations, RATION)


def breeding_prices(board: Board) -> tuple[int, int, int, int]:
    """First-order animals that a producer makes; a second's price in producers, and in first; a third's."""
    return changed_prices(board, board.numbers.breeding, BREEDING_COST)


def can_breed(board: Board, order: int) -> bool:
    return board.totals[NO_BREEDING][order] == 0


def income(board: Board, order: int) -> int:
    return max(0, board.numbers.income[order] + board.totals[INCOME][order])


def points(board: Board, order: int) -> int:
    """What each survivor of the order scores."""
    return board.numbers.points[order] + board.totals[SCORE][order]


def free_meals(board: Board, order: int) -> int:
    return board.totals[FREE_MEALS][order]


@extra
def diet(board: Board) -> int:
    """The producers that a third-order animal may eat in place of its ration; 0 if it may not."""
    return board.totals[DIET][THIRD]


def refund(board: Board) -> int:
    """The producers that a second-order animal returns when it has eaten."""
    return max(0, rations(board)[SECOND_IN_PRODUCERS] + board.totals[REFUND][WHOLE_BOARD])


def active_limit(board: Board) -> int:
    return max(0, board.numbers.active_limit + board.totals[SLOTS][WHOLE_BOARD])


def offer_size(board: Board) -> int:
    return min(board.numbers.dealt + board.totals[OFFER][WHOLE_BOARD], MOST_OFFER)


def price_of(board: Board, cost: int) -> int:
    """What this board pays for an ability with that printed cost."""
    return max(0, cost + board.totals[CARD_COST][WHOLE_BOARD])


def dearest_affordable(board: Board) -> int:
    """The highest printed cost whose price the board's score covers. A score below 0 covers none."""
    return board.score - board.totals[CARD_COST][WHOLE_BOARD] if board.score >= 0 else -(1 << 62)
