"""A board as a small economy: its prices, and what a round leaves of it."""

from typing import Annotated

from simcore.kit import Record, Row, Weights, outlined
from simcore.kit.why_humans_why import (
    CULL,
    CULL_PERCENT,
    FIRST,
    INVADER,
    ORDERS,
    POINTS,
    PRODUCER,
    REPEL,
    SECOND,
    SHIELD,
    THIRD,
    WHOLE_BOARD,
    Board,
    breeding_prices,
    can_breed,
    free_meals,
    income,
    points,
    rations,
    refund,
)

Counts = Annotated[Row[int], ORDERS]
Values = Annotated[Row[float], ORDERS]
Herds = tuple[int, int, int, int]  # by order
AS_NEEDED = -1  # as a number of hunters
NEVER = 1 << 20  # the price of what can't be bred


class Economy(Record):
    batch: int  # first-order animals that a producer makes; 0 if they can't be bred
    second_price: int
    second_price_in_first: int
    third_price: int
    first_fed: int  # by one producer
    second_ration: int
    second_ration_in_first: int
    third_ration: int
    refund: int
    bonus: int
    ceiling: int
    income: Counts
    free: Counts
    toll: Counts  # units lost in each round
    points: Values  # with the player's tastes
    spared: Values  # the share that percentage culls leave


@outlined
def read_economy(board: Board, weights: Weights, economy: Economy) -> None:
    batch, second_price, second_price_in_first, third_price = breeding_prices(board)
    economy.batch = batch if can_breed(board, FIRST) else 0
    economy.second_price = second_price if can_breed(board, SECOND) else NEVER
    economy.second_price_in_first = second_price_in_first if can_breed(board, SECOND) else NEVER
    economy.third_price = third_price if can_breed(board, THIRD) else NEVER
    economy.first_fed, economy.second_ration, economy.second_ration_in_first, economy.third_ration = rations(
        board
    )
    economy.refund = refund(board)
    economy.ceiling = board.numbers.ceiling
    totals = board.totals
    economy.bonus = totals[POINTS][WHOLE_BOARD]
    for order in range(ORDERS):
        economy.income[order] = income(board, order)
        economy.free[order] = free_meals(board, order)
        economy.toll[order] = max(0, totals[CULL][order] - totals[SHIELD][order])
        economy.points[order] = points(board, order)
        economy.spared[order] = max(0, 100 - totals[CULL_PERCENT][order]) * 0.01
    economy.toll[PRODUCER] += max(0, totals[INVADER][SECOND] - totals[REPEL][SECOND]) * economy.second_ration
    economy.toll[FIRST] += max(0, totals[INVADER][THIRD] - totals[REPEL][THIRD]) * economy.third_ration
    economy.points[FIRST] *= weights.first
    economy.points[SECOND] *= weights.second
    economy.points[THIRD] *= weights.third


def fits(amount: int, each: int) -> int:
    """How many whole times `each` goes into `amount`. Ruling out negatives makes the division quicker."""
    return max(amount, 0) // max(each, 1)


def four_of(row: Row[int]) -> tuple[int, int, int, int]:
    """A row as a tuple, which the compiler keeps in registers."""
    return row[0], row[1], row[2], row[3]


def set_four(row: Row[int], four: tuple[int, int, int, int]) -> None:
    row[0], row[1], row[2], row[3] = four


def herds_of(board: Board) -> Herds:
    return four_of(board.life.species)


def arrive(economy: Economy, herds: Herds) -> Herds:
    """What a round starts breeding with. Its culls are all counted here, whenever they really come."""
    return (
        after_income(economy, PRODUCER, herds[PRODUCER]),
        after_income(economy, FIRST, herds[FIRST]),
        after_income(economy, SECOND, herds[SECOND]),
        after_income(economy, THIRD, herds[THIRD]),
    )


def after_income(economy: Economy, order: int, count: int) -> int:
    spared = int((count + economy.income[order]) * economy.spared[order] + 0.5)
    return max(0, min(spared - economy.toll[order], economy.ceiling))


def meal(economy: Economy, herds: Herds, hunt: int) -> Herds:
    """What feeding leaves, if so many of the second order hunt, or AS_NEEDED: those that would starve."""
    producers, first, second, third = herds
    free = economy.free
    if third > free[THIRD]:
        fed = min(third - free[THIRD], fits(first, economy.third_ration))
        third = free[THIRD] + fed
        first -= fed * economy.third_ration
    if second > free[SECOND]:
        hungry, hunters = second - free[SECOND], 0
        if hunt > 0 or hungry * economy.second_ration > producers:
            grazers = fits(producers, economy.second_ration)
            wanted = hungry - grazers if hunt == AS_NEEDED else min(hunt, hungry)
            hunters = min(wanted, fits(first, economy.second_ration_in_first))
            hungry = min(hungry, hunters + grazers)
        second = free[SECOND] + hungry
        first -= hunters * economy.second_ration_in_first
        producers += hungry * economy.refund - (hungry - hunters) * economy.second_ration
        producers = min(producers, economy.ceiling)
    if first > free[FIRST]:
        fed = min(first - free[FIRST], producers * economy.first_fed)
        first = free[FIRST] + fed
        producers -= fits(fed + economy.first_fed - 1, economy.first_fed)
    return producers, first, second, third


def value_of(values: Row[float], herds: Herds) -> float:
    lower = herds[PRODUCER] * values[PRODUCER] + herds[FIRST] * values[FIRST]
    return lower + herds[SECOND] * values[SECOND] + herds[THIRD] * values[THIRD]
