"""A board as a small economy: its prices, and what each thing on it is worth by the end of the game."""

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
NEVER = 1 << 20  # the price of what can't be bred
HORIZON = 16  # rounds further off than this don't change a choice
TIE_BREAK = 0.001  # what an individual is worth when the game ends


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
    income: Counts
    free: Counts
    toll: Counts  # units lost in each round
    points: Values  # with the player's tastes
    spared: Values  # the share that percentage culls leave


class Outlook(Record):
    """Points to come: from one more of each order as breeding begins, and from all that is yet to arrive."""

    worth: Values
    arriving: float
    rounds: int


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


def at_the_end(outlook: Outlook) -> None:
    for order in range(ORDERS):
        outlook.worth[order] = TIE_BREAK
    outlook.arriving = 0.0
    outlook.rounds = 0


@outlined
def look_back(economy: Economy, rounds: int, patience: float, outlook: Outlook) -> None:
    """Move an outlook so many rounds earlier, all of them in this economy.

    A producer is worth its best use, and an animal its points less its meals at that price.
    """
    if rounds <= 0:
        return
    batch, returned, gains, spared = max(economy.batch, 0.01), economy.refund, economy.points, economy.spared
    per_first, first_meal = 1 / batch, 1 / economy.first_fed
    second_cost = min(economy.second_price, economy.second_price_in_first * per_first)
    second_meal = min(economy.second_ration, economy.second_ration_in_first * per_first)
    third_meal = economy.third_ration * per_first
    per_second = 1 / (second_cost + second_meal)
    per_third = batch / (economy.third_price + economy.third_ration)
    alone = 1 / (1 + batch * first_meal)
    shared = 1 / (returned * per_second + batch * first_meal)
    as_prey = min(0.8 * returned / economy.second_ration_in_first, per_first)

    worth = outlook.worth
    producer, first, second, third = worth[PRODUCER], worth[FIRST], worth[SECOND], worth[THIRD]
    producers, firsts, seconds, thirds = 0.0, 0.0, 0.0, 0.0
    for _ in range(rounds):
        fed_first = (gains[FIRST] + patience * first) * spared[FIRST]
        fed_second = (gains[SECOND] + patience * second) * spared[SECOND]
        fed_third = (gains[THIRD] + patience * third) * spared[THIRD]
        # A producer that is left when the second order has eaten can be kept, or feed the first order.
        as_food = min(batch * fed_first * alone, (batch * fed_first - fed_second * per_second) * shared)
        left = max((gains[PRODUCER] + patience * producer) * spared[PRODUCER], as_food)
        in_second = (fed_second + returned * left) * per_second
        producer = max(max(left, fed_third * per_third), in_second)
        first = max(fed_first - left * first_meal, left * as_prey)
        second = max(0.0, fed_second + returned * left - second_meal * producer)
        third = max(0.0, fed_third - third_meal * producer)
        producers += producer
        firsts += first
        seconds += second
        thirds += third

    arriving = outlook.arriving + rounds * economy.bonus
    arriving += producers * (economy.income[PRODUCER] - economy.toll[PRODUCER])
    arriving += firsts * (economy.income[FIRST] - economy.toll[FIRST])
    arriving += seconds * (economy.income[SECOND] - economy.toll[SECOND])
    arriving += thirds * (economy.income[THIRD] - economy.toll[THIRD])
    # A free meal's place is filled once, and then scores in every round.
    third_cost = third if economy.income[THIRD] else economy.third_price * per_first * producer
    arriving += economy.free[FIRST] * max(0.0, rounds * gains[FIRST] + worth[FIRST] - per_first * producer)
    arriving += economy.free[SECOND] * max(0.0, rounds * gains[SECOND] + worth[SECOND] - second)
    arriving += economy.free[THIRD] * max(0.0, rounds * gains[THIRD] + worth[THIRD] - third_cost)
    outlook.arriving = arriving
    outlook.rounds += rounds
    worth[PRODUCER], worth[FIRST], worth[SECOND], worth[THIRD] = producer, first, second, third
