"""Pairs of traits that are worth more or less together than apart."""

import polars as pl

from simcore.engine.contract import WHOLE_WIN
from simcore.stats.means import Means
from simcore.stats.tables import estimate_in, with_ends
from simcore.stats.verdicts import UNSURE, Words, away, verdicts

MATTERS = 0.25  # points


class Pairs:
    """Pairs are judged in points: a difference of four win shares is too noisy for any affordable run."""

    def __init__(self) -> None:
        values = {"points": pl.col("points"), "effect": pl.col("share")}
        self._means = Means(values, ["trait", "other"], units={"effect": WHOLE_WIN})

    def add(self, frame: pl.DataFrame) -> None:
        self._means.add(frame)

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        table = self._means.estimates(games, seatings)
        cases = (away(estimate_in(row, "points"), MATTERS) for row in table.to_dicts())
        words = pl.Series(verdicts(cases, Words("more", "less", "same", UNSURE)), dtype=pl.String)
        main = {"low": "effect_low", "high": "effect_high"}
        return table.select(
            "trait", "other", *with_ends("points"), "effect", **main, verdict=words, forks="n"
        )
