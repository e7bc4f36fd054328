"""Ratios of sums over games, and their paired differences, gathered batch by batch in flat memory.

This is `Means` with the covariance between two versions of the same games. The game is the unit of sampling,
seatings are strata, and the arithmetic is exact, so a version differs from itself by exactly 0.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from simcore.stats.estimate import Estimate

FEWEST_CASES = 20  # a ratio that rests on fewer games has no interval
_SMALL = 1 << 20  # below this, a batch's products fit in 64 bits


class Ratios:
    def __init__(self, seatings: int = 1) -> None:
        self._seatings = seatings
        self._moments: dict[int, Any] = {}  # by seating: for each measure, the sums of its terms' products
        self._cases: Any = 0
        self.games = 0

    def add(self, seating: Any, *sides: Any) -> "Ratios":
        """Each side is an array of whole numbers: measures, by numerator and denominator, by games."""
        ones = np.ones((len(sides[0]), 1, len(seating)), np.int64)
        terms = np.concatenate([ones, *sides], axis=1)
        self._cases = self._cases + np.count_nonzero(terms[:, 2::2], axis=2)
        if len(seating) > 4 * _SMALL or (terms.size and max(terms.max(), -terms.min()) >= _SMALL):
            terms = terms.astype(object)
        for each in np.unique(seating).tolist():
            part = terms if self._seatings == 1 else np.compress(seating == each, terms, axis=2)
            self._moments[each] = self._moments.get(each, 0) + (part @ part.swapaxes(1, 2)).astype(object)
        self.games += len(seating)
        return self

    def estimates(self, weights: Sequence[int] = (1,)) -> list[Estimate]:
        """For each measure, the weighted sum of the sides' ratios: (-1, 1) is the second less the first."""
        strata = [self._moments[each] for each in sorted(self._moments)]
        if self.games < 10 * self._seatings:  # too few to tell seatings apart
            strata = [sum(strata)]
        used = [side for side, weight in enumerate(weights) if weight]
        return [
            self._estimate(moments, weights, int(cases[used].min()))
            for moments, cases in zip(np.stack(strata, axis=1), self._cases, strict=True)
        ]

    def _estimate(self, strata: Any, weights: Sequence[int], cases: int) -> Estimate:
        totals = strata[:, 0].sum(axis=0)
        sides = [(side * 2 + 1, side * 2 + 2, weight) for side, weight in enumerate(weights) if weight]
        if any(totals[under] == 0 for _, under, _ in sides):
            return Estimate()
        value = float(sum(weight * Fraction(totals[over], totals[under]) for over, under, weight in sides))
        if cases < 2 or cases < min(self.games, FEWEST_CASES):
            return Estimate(value, games=cases)
        # The delta method: the variance of each game's pull on the value, over a common denominator.
        common = math.prod(totals[under] ** 2 for _, under, _ in sides)
        slopes = np.zeros(len(totals), object)
        for over, under, weight in sides:
            slopes[over] = weight * common // totals[under]
            slopes[under] = -weight * totals[over] * common // totals[under] ** 2
        variance = 0.0
        for moments in strata:
            games, pulls = moments[0, 0], moments @ slopes
            variance += (games * (slopes @ pulls) - pulls[0] ** 2) / (max(games - 1, 1) * common**2)
        return Estimate.around(value, math.sqrt(variance), cases)
