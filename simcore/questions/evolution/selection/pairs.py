"""Pairs of traits that are worth more or less together than apart."""

import polars as pl

from simcore.engine.contract import WHOLE_WIN
from simcore.questions.evolution.traits.estimates import FEWEST_GAMES
from simcore.stats.means import Means, bounded
from simcore.stats.statistics import discoveries, p_outside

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
        claims = [
            p_outside(row["points"], row["points_se"]) if row["games"] >= FEWEST_GAMES else None
            for row in table.to_dicts()
        ]
        sure, points = pl.lit(pl.Series(discoveries(claims), dtype=pl.Boolean)), pl.col("points")
        slight = (pl.col("points_low") > -MATTERS) & (pl.col("points_high") < MATTERS)
        verdict = (
            pl.when(sure & (points >= MATTERS))
            .then(pl.lit("more"))
            .when(sure & (points <= -MATTERS))
            .then(pl.lit("less"))
            .when(slight & (pl.col("games") >= FEWEST_GAMES))
            .then(pl.lit("same"))
            .otherwise(pl.lit("unsure"))
        )
        return table.select(
            "trait",
            "other",
            *bounded("points"),
            "effect",
            low="effect_low",
            high="effect_high",
            verdict=verdict,
            forks="n",
        )
