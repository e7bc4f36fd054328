"""Intervals for any smooth function of totals, such as a difference of ratios or a survival curve.

It is the delta method, with the game as the unit of sampling. Sums are whole numbers, so batching changes
nothing.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import polars as pl

from simcore.stats.estimate import Estimate

_STEP = 1e-30  # a complex step gives exact slopes, with no rounding from a subtraction
Sums = Mapping[str, Any]  # each value's totals, indexed by cell


class Totals:
    """Totals of whole-number values in cells from 0 to `cells` - 1. A game's rows must come in one frame."""

    def __init__(self, values: Mapping[str, pl.Expr], cell: pl.Expr, cells: int) -> None:
        self._values, self._cell, self._cells = values, cell, cells
        size = len(values) * cells
        self._sums, self._products = np.zeros(size), np.zeros((size, size))
        self.games = 0  # with any rows
        self._games_by_cell = np.zeros(cells, np.int64)

    def add(self, frame: pl.DataFrame) -> None:
        rows = frame.with_columns(_cell=self._cell, **self._values)
        games, place = np.unique(rows["game"].to_numpy(), return_inverse=True)
        slots = place * self._cells + rows["_cell"].cast(pl.Int64).to_numpy()
        parts = [
            np.bincount(slots, rows[name].cast(pl.Float64).to_numpy(), len(games) * self._cells)
            for name in self._values
        ]
        by_game = np.hstack([part.reshape(-1, self._cells) for part in parts]).astype(np.float64)
        self._sums += by_game.sum(axis=0)
        self._products += by_game.T @ by_game
        self.games += len(games)
        self._games_by_cell += np.bincount(np.unique(slots) % self._cells, minlength=self._cells)

    def total(self, name: str, cell: int) -> int:
        return int(self._sums[list(self._values).index(name) * self._cells + cell])

    def estimate(
        self, function: Callable[[Sums], Any], *, rate: bool = False, cell: int | None = None
    ) -> Estimate:
        """`function` is arithmetic on the totals, and must not change when all are scaled alike, as ratios
        don't. So games without rows need no counting. A division by zero gives no estimate.

        A figure about one `cell` rests only on the games with rows in that cell.
        """
        games = self.games if cell is None else int(self._games_by_cell[cell])
        size = len(self._sums)
        stepped = (self._sums[:, None] + 1j * _STEP * np.eye(size, size + 1)).reshape(
            -1, self._cells, size + 1
        )
        with np.errstate(all="ignore"):
            results = function(dict(zip(self._values, stepped, strict=True)))
        if not np.isfinite(results).all():
            return Estimate()
        value, slopes = float(results[-1].real), results[:-1].imag / _STEP
        if games < 2:
            return Estimate(value, games=games)
        spread, size_of_terms = (
            slopes @ self._products @ slopes,
            abs(slopes) @ abs(self._products) @ abs(slopes),
        )
        spread = spread if spread > 1e-12 * size_of_terms else 0.0  # rounding, not noise
        error = float(spread * games / (games - 1)) ** 0.5
        if rate:
            return Estimate(min(max(round(value, 14), 0.0), 1.0), error, games=games).as_rate()
        return Estimate.around(value, error, games)
