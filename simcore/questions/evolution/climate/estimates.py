"""What each extreme of Evolution's climate does to the table, and to each trait."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import polars as pl

from simcore.questions.evolution.traits.estimates import FEWEST_GAMES
from simcore.stats.means import Means, bounded
from simcore.stats.statistics import discoveries, p_outside
from simcore.stats.totals import Sums, Totals

NOTICEABLE = 0.25  # points of each player's final score
GAIN = 0.03  # the least relative change in a trait's share of the survivors that matters


def score_verdicts(table: pl.DataFrame, down: str, up: str) -> pl.Series:
    """By the effect on scores: surely one way and noticeable, surely slight, or unsure."""
    rows = table.to_dicts()
    claims = [
        p_outside(row["score_effect"], row["error"]) if (row["forked_games"] or 0) >= FEWEST_GAMES else None
        for row in rows
    ]
    words = []
    for row, claim, sure in zip(rows, claims, discoveries(claims), strict=True):
        if sure and abs(row["score_effect"]) >= NOTICEABLE:
            words.append(up if row["score_effect"] > 0 else down)
        else:
            slight = claim is not None and max(-row["low"], row["high"]) < NOTICEABLE
            words.append("slight" if slight else "unsure")
    return pl.Series("verdict", words, pl.String)


class TableEffects:
    """Paired differences for the whole table, in groups: the final score, the winner, and these counts."""

    def __init__(self, by: Sequence[str], counts: Sequence[str], players: int) -> None:
        self._by, self._others = by, [*counts, "winner_changes"]
        values = {"score_effect": pl.col("points"), "winner_changes": pl.col("winner_changed")}
        values |= {name: pl.col(name) for name in counts}
        self._means = Means(values, by, units={"score_effect": players}, rates=["winner_changes"])

    def add(self, frame: pl.DataFrame) -> None:
        self._means.add(frame)

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        return self._means.estimates(games, seatings).select(
            pl.col(self._by).cast(pl.Int64),
            "score_effect",
            pl.col("score_effect_low").alias("low"),
            pl.col("score_effect_high").alias("high"),
            pl.col("score_effect_se").alias("error"),
            *(column for name in self._others for column in bounded(name)),
            forks="n",
            forked_games="games",
        )


class TraitFortunes:
    """A trait gains from an event if its share of all the traits that survive the turn rises.

    A plain difference in survival would flatter the traits that die anyway, and have little to lose.
    """

    def __init__(self, events: int, traits: int) -> None:
        self._traits = traits
        values = {name: pl.col(name) for name in ("holders", "usual", "survivors")}
        self._totals = [Totals(values, pl.col("trait"), traits) for _ in range(events)]

    def add(self, frame: pl.DataFrame) -> None:
        for (event,), rows in frame.group_by("event"):
            self._totals[event].add(rows)

    def table(self) -> pl.DataFrame:
        rows, claims = [], []
        for event, totals in enumerate(self._totals):
            for trait in range(self._traits):
                if holders := totals.total("holders", trait):
                    gain = totals.estimate(partial(_gain, trait), cell=trait)
                    rates = [
                        totals.estimate(partial(_survival, name, trait), rate=True, cell=trait).bounded
                        for name in ("usual", "survivors")
                    ]
                    rows.append((trait, event, *gain.bounded, *rates[0], *rates[1], holders))
                    enough = min(gain.games, totals.total("usual", trait)) >= FEWEST_GAMES
                    known = enough and gain.value is not None and gain.error is not None
                    claims.append(p_outside(gain.value or 0, gain.error or 0) if known else None)
        rates_of = [
            f"{name}{end}" for name in ("usual_survival", "survival") for end in ("", "_low", "_high")
        ]
        numbers = dict.fromkeys(["gain", "low", "high", *rates_of], pl.Float64)
        table = pl.DataFrame(
            rows, {"trait": pl.Int64, "event": pl.Int64, **numbers, "species": pl.Int64}, orient="row"
        )
        words = [
            "neither" if not sure or abs(gain) < GAIN else "gains" if gain > 0 else "loses"
            for gain, sure in zip(table["gain"], discoveries(claims), strict=True)
        ]
        return table.with_columns(pl.Series("verdict", words, pl.String))


def _survival(name: str, trait: int, sums: Sums) -> Any:
    return sums[name][trait] / sums["holders"][trait]


def _gain(trait: int, sums: Sums) -> Any:
    usual, survivors = sums["usual"], sums["survivors"]
    return (survivors[trait] / survivors.sum(axis=0)) / (usual[trait] / usual.sum(axis=0)) - 1
