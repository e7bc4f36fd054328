"""Where a noisy curve first falls to 0, and how sure that is."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simcore.stats.statistics import LEVEL, critical_value, p_above

MANY_GAMES = 1_000


def p_mean_above(mean: float, error: float, games: int, bound: float) -> float:
    """One-sided, by Student's t: a flag rests on the far tail, where few games matter most."""
    if error == 0 or games > MANY_GAMES:
        return p_above(mean, error, bound)
    from scipy.special import stdtr

    return float(stdtr(max(games - 1, 1), (bound - mean) / error))


class Point(NamedTuple):
    price: float
    mean: float
    error: float  # infinite if it comes from one game
    games: int

    def bound(self, side: int, level: float = LEVEL) -> float:
        """The low (-1) or high (1) end of its interval."""
        return self.mean + side * critical_value(self.games, level) * self.error

    def p_beyond(self, side: int, bound: float = 0.0) -> float:
        """The p-value for the claim that `side` (1 or -1) times its mean is above the bound."""
        return p_mean_above(side * self.mean, self.error, self.games, bound)


class Crossing(NamedTuple):
    """None is beyond every price."""

    value: float | None
    low: float | None
    high: float | None

    @property
    def half_width(self) -> float:
        return math.inf if self.low is None or self.high is None else (self.high - self.low) / 2


def first_zero(curve: Iterable[tuple[float, float]]) -> float | None:
    """Where the straight lines between these (price, height) points first reach 0."""
    before = None
    for price, height in curve:
        if height <= 0:
            if before is None or math.isinf(before[1]):
                return float(price)
            return before[0] + (price - before[0]) * before[1] / (before[1] - height)
        before = price, height
    return None


def crossing(points: Sequence[Point]) -> Crossing:
    """The interval runs from where the curve's lower band first reaches 0 to where its upper band does.

    So it is wide where the curve is flat, and lopsided where it bends, as no standard error could be.
    """
    low, high = (first_zero((point.price, point.bound(side)) for point in points) for side in (-1, 1))
    return Crossing(first_zero((point.price, point.mean) for point in points), low, high)


def p_crosses_above(points: Sequence[Point], price: float) -> float:
    """The one-sided p-value for the claim that the curve stays above 0 as far as this price."""
    return max((point.p_beyond(1) for point in _as_far_as(points, price)), default=1.0)


def p_crosses_below(points: Sequence[Point], price: float) -> float:
    """The same for the claim that it has reached 0 by this price."""
    chances = (
        point.p_beyond(-1) if point.error else float(point.mean > 0) for point in _as_far_as(points, price)
    )
    return min(chances, default=1.0)


def _as_far_as(points: Sequence[Point], price: float) -> list[Point]:
    count = bisect_right(points, price, key=lambda point: point.price)
    if count in (0, len(points)) or points[count - 1].price == price:
        return list(points[:count])
    before, after = points[count - 1], points[count]
    part = (price - before.price) / (after.price - before.price)
    mean = (1 - part) * before.mean + part * after.mean
    error = (1 - part) * before.error + part * after.error
    return [*points[:count], Point(price, mean, error, after.games)]
