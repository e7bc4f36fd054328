"""What each thing on a board will have scored by the end, worked out backwards from the last round.

A producer is worth its best use, and an animal its points less its meals at that price. This treats
animals as if they could be split, so it is quick, and a little too hopeful.
"""

from typing import Annotated

from simcore.kit import Record, Row, Weights, outlined
from simcore.kit.why_humans_why import (
    FIRST,
    ORDERS,
    PRODUCER,
    SECOND,
    THIRD,
    Board,
    View,
    foresee,
    rounds_left,
)

from ._economy import Economy, Values, read_economy

HORIZON = 12  # rounds further off than this seldom change a choice
PREY = 0.9  # the share of the first order that can be hunted, in whole rations
TIE_BREAK = 0.001  # what an individual is worth when the game ends


class Outlook(Record):
    worth: Values  # of one more of each order, as a round's breeding begins
    summed: Values  # of one more in this round and in each later one


class Forecast(Record):
    """A board under only the effects that last to the end. It stands until those change."""

    revision: int  # one more than the board's, so that 0 is none yet
    board: Board
    economy: Economy
    outlooks: Annotated[Row[Outlook], HORIZON + 1]  # by the number of rounds left


def higher(one: float, other: float) -> float:
    """Quicker than `max`, which also looks out for NaN."""
    return one if one > other else other


def lower(one: float, other: float) -> float:
    return one if one < other else other


def rounds_ahead(view: View) -> int:
    return min(rounds_left(view), HORIZON)


def at_the_end(outlook: Outlook) -> None:
    for order in range(ORDERS):
        outlook.worth[order] = TIE_BREAK
        outlook.summed[order] = 0.0


@outlined
def look_back(economy: Economy, patience: float, later: Outlook, earlier: Row[Outlook]) -> None:
    """Fill in the outlook of each round before `later`, the nearest to it first."""
    batch, returned, gains, spared = (
        higher(economy.batch * 1.0, 0.01),
        economy.refund,
        economy.points,
        economy.spared,
    )
    per_first, first_meal = 1 / batch, 1 / economy.first_fed
    second_cost = lower(economy.second_price * 1.0, economy.second_price_in_first * per_first)
    second_meal = lower(economy.second_ration * 1.0, economy.second_ration_in_first * per_first)
    third_meal = economy.third_ration * per_first
    per_second = 1 / (second_cost + second_meal)
    per_third = batch / (economy.third_price + economy.third_ration)
    alone = batch / (1 + batch * first_meal)
    shared = 1 / (returned * per_second + batch * first_meal)
    as_prey = PREY * second_meal / economy.second_ration_in_first

    for outlook in earlier:
        worth = later.worth
        kept = (gains[PRODUCER] + patience * worth[PRODUCER]) * spared[PRODUCER]
        first = (gains[FIRST] + patience * worth[FIRST]) * spared[FIRST]
        second = (gains[SECOND] + patience * worth[SECOND]) * spared[SECOND]
        third = (gains[THIRD] + patience * worth[THIRD]) * spared[THIRD]
        # A producer that is left when the second order has eaten can be kept, or feed the first order.
        left = higher(kept, lower(first * alone, (batch * first - second * per_second) * shared))
        second += returned * left
        producer = higher(higher(left, third * per_third), second * per_second)
        outlook.worth[PRODUCER] = producer
        # Hunted, the first order stands in for the producers that the second would need.
        hunted = producer * as_prey if second > second_meal * producer else 0.0
        outlook.worth[FIRST] = higher(first - left * first_meal, hunted)
        outlook.worth[SECOND] = higher(second - second_meal * producer, 0.0)
        outlook.worth[THIRD] = higher(third - third_meal * producer, 0.0)
        for order in range(ORDERS):
            outlook.summed[order] = later.summed[order] + outlook.worth[order]
        later = outlook


def arrivals(economy: Economy, rounds: int, now: Outlook, later: Outlook) -> float:
    """The worth of the income, bonuses and free meals of so many rounds, less their culls."""
    total = rounds * economy.bonus * 1.0
    for order in range(ORDERS):
        total += (now.summed[order] - later.summed[order]) * (economy.income[order] - economy.toll[order])
    if economy.free[FIRST] | economy.free[SECOND] | economy.free[THIRD]:
        # A free meal's place is filled once, and then scores in every round.
        per_first = now.worth[PRODUCER] / higher(economy.batch * 1.0, 0.01)
        third = now.worth[THIRD] if economy.income[THIRD] else economy.third_price * per_first
        for order, cost in ((FIRST, per_first), (SECOND, now.worth[SECOND]), (THIRD, third)):
            total += economy.free[order] * higher(
                rounds * economy.points[order] + later.worth[order] - cost, 0.0
            )
    return total


def update_forecast(view: View, seat: int, weights: Weights, forecast: Forecast) -> None:
    if forecast.revision != view.boards[seat].revision + 1:
        make_forecast(view, seat, weights, forecast)


@outlined
def make_forecast(view: View, seat: int, weights: Weights, forecast: Forecast) -> None:
    forecast.revision = view.boards[seat].revision + 1
    foresee(view, seat, view.rules.rounds, forecast.board)
    read_economy(forecast.board, weights, forecast.economy)
    outlooks = forecast.outlooks
    at_the_end(outlooks[0])
    look_back(forecast.economy, weights.patience, outlooks[0], outlooks[1 : rounds_ahead(view) + 1])
