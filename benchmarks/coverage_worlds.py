"""Real games with known true values, from which to draw many small studies."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from simcore.asking.sampling import sample
from simcore.asking.setup import Setup
from simcore.runs.run import Run

Intervals = dict[tuple[str, str], tuple[Any, Any, Any]]  # value, low and high, by kind and subject


class Pool:
    """The rows of one large run, cut into studies or drawn from."""

    def __init__(
        self, run: Run, games: int, keep: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    ) -> None:
        self.rows = pl.concat(map(keep or (lambda frame: frame), run.play(games).frames()), rechunk=True)
        self.games, self.seatings = games, len(run.job.seatings)
        self._starts = np.searchsorted(self.rows["game"].to_numpy(), np.arange(games + 1))

    def slice(self, study: int, size: int) -> pl.DataFrame:
        """Games that no other study has. `size` is a multiple of the seatings."""
        return self.rows[int(self._starts[study * size]) : int(self._starts[(study + 1) * size])]

    def draw(self, rng: np.random.Generator, start: int, stop: int) -> pl.DataFrame:
        """Whole games drawn with replacement, seating by seating, so the pool's figures are the truth."""
        games = np.arange(start, stop)
        drawn = (
            rng.integers(self.games // self.seatings, size=len(games)) * self.seatings + games % self.seatings
        )
        first, counts = self._starts[drawn], self._starts[drawn + 1] - self._starts[drawn]
        rows = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        return self.rows[rows].with_columns(game=pl.Series(np.repeat(games, counts)))


def to_precision(
    setup: Setup,
    pool: Pool,
    rng: np.random.Generator,
    add: Callable[[pl.DataFrame], object],
    read: Callable[[int], Intervals],
) -> tuple[Intervals, int]:
    """A study that stops by the product's own rule, at `setup.precision`."""
    found: Intervals = {}

    def play(start: int, stop: int) -> None:
        add(pool.draw(rng, start, stop))

    def width(games: int) -> float:
        found.update(read(games))
        return max(high - low for _, low, high in found.values()) / 2

    return found, sample(setup, pool.games, play, width).games


@dataclass(frozen=True)
class Coverage:
    kind: str
    games: int  # in a study, on average
    studies: int
    subjects: int
    rate: float
    least: float  # of any one subject
    most: float


def coverages(truth: Intervals, studies: Iterable[tuple[Intervals, int]]) -> list[Coverage]:
    """A study that gives no interval counts as a miss."""
    found, games = zip(*studies, strict=True)
    rates: dict[str, list[float]] = {}
    for key, (value, _, _) in truth.items():
        bounds = [each.get(key, (None, None, None))[1:] for each in found]
        hits = [low is not None and high is not None and low <= value <= high for low, high in bounds]
        rates.setdefault(key[0], []).append(float(np.mean(hits)))
    size = round(float(np.mean(games)))
    return [
        Coverage(kind, size, len(found), len(each), float(np.mean(each)), min(each), max(each))
        for kind, each in rates.items()
    ]
