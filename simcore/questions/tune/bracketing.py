"""A survey for cards whose fair costs are roughly known: it tries only the prices on either side."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from simcore.asking.setup import Setup
from simcore.questions.costs.survey import PriceSurvey
from simcore.stats.crossing import Point, crossing


class Bracketing(PriceSurvey):
    """Each card gets its share of the games. Unless it is `reported`, the intervals may be too wide."""

    first_games = 96

    def __init__(
        self,
        setup: Setup,
        near: Mapping[int, float],
        shares: Mapping[int, float],
        allowance: Callable[[float], float],
        reported: bool,
    ) -> None:
        super().__init__(setup, allowance)
        self._near, self._shares, self._reported = near, shares, reported

    def _next_games(self, card: int, limit: int) -> int:
        return super()._next_games(card, max(round(limit * self._shares.get(card, 1)), 1))

    def _prices(self, card: int, richest: int, limit: int) -> set[int]:
        points = self.curves.get(card, [])
        if not self._tried[card]:
            near = round(self._near[card])
            reach = max(near // 8, 1)
            return {0, max(near - reach, 0), min(near + reach, self.setup.market.highest_cost)}
        found = crossing(points)
        is_last = self._reported and self._next_games(card, limit) == self.games[card]
        # A sharp figure needs prices that are close together, since the curve between them bends.
        gap = max(4 * found.half_width, 1)
        prices = {0} if self._reported or not points else set()
        for mark in found if is_last and points else found[:1] * bool(points):
            prices |= _around(points, mark, gap, richest)
        return prices


def _around(points: Sequence[Point], mark: float | None, gap: float, richest: int) -> set[int]:
    if mark is None:
        top = int(points[-1].price)
        return {top, max(min(top + top // 2 + 2, richest), top)}
    for low, high in pairwise(int(point.price) for point in points):
        if low < mark <= high:
            is_wide = high - low > min(gap, max(low / 3, 2))
            return {low, high, *[(low + high) // 2] * is_wide}
    return {0}
