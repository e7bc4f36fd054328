"""Pairs of traits that are worth more or less together than apart."""

import polars as pl

from simcore.engine.contract import WHOLE_WIN
from simcore.stats.means import Means
from simcore.stats.tables import as_main, estimate_in, with_ends
from simcore.stats.verdicts import UNSURE, Words, away, verdicts

MATTERS = 0.25  # points


class Pairs(Means):
    """Pairs are judged in points: a difference of four win shares is too noisy for any affordable run."""

    def __init__(self) -> None:
        values = {"points": pl.col("points"), "effect": pl.col("share")}
        super().__init__(values, ["trait", "other"], units={"effect": WHOLE_WIN})

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        table = self.estimates(games, seatings)
        cases = (away(estimate_in(row, "points"), MATTERS) for row in table.to_dicts())
        words = pl.Series(verdicts(cases, Words("more", "less", "same", UNSURE)), dtype=pl.String)
        return table.select(
            "trait", "other", *with_ends("points"), *as_main("effect"), verdict=words, forks="n"
        )
