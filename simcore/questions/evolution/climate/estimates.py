"""What each extreme of Evolution's climate does to the table, and to each trait."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import polars as pl

from simcore.stats.means import Means
from simcore.stats.tables import as_main, columns, estimate_in, table_of, with_ends
from simcore.stats.totals import Sums, Totals
from simcore.stats.verdicts import FEWEST_GAMES, UNSURE, Case, Words, away, verdicts

NOTICEABLE = 0.25  # points of each player's final score
GAIN = 0.03  # the least relative change in a trait's share of the survivors that matters


def with_verdicts(subjects: pl.DataFrame, effects: pl.DataFrame, key: str) -> pl.DataFrame:
    """The subjects, which `key` numbers, judged by their effect on scores. One never forked has nulls."""
    table = subjects.with_row_index(key).join(effects, on=key, how="left", maintain_order="left").drop(key)
    found = (estimate_in(row, "score_effect", "error", "forked_games") for row in table.to_dicts())
    words = verdicts((away(each, NOTICEABLE) for each in found), Words("helps", "harms", "slight", UNSURE))
    counts = pl.col("forks", "forked_games").fill_null(0)
    return table.with_columns(counts, verdict=pl.Series(words, dtype=pl.String))


class TableEffects(Means):
    """Paired differences for the whole table, in groups: the final score, the winner, and these counts."""

    def __init__(
        self, by: Sequence[str], counts: Sequence[str], players: int, where: pl.Expr | bool = True
    ) -> None:
        self._others = [*counts, "winner_changes"]
        values = {"score_effect": pl.col("points"), "winner_changes": pl.col("winner_changed")}
        values |= {name: pl.col(name) for name in counts}
        super().__init__(values, by, units={"score_effect": players}, rates=["winner_changes"], where=where)

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        return self.estimates(games, seatings).select(
            pl.col(self._by).cast(pl.Int64),
            *as_main("score_effect"),
            pl.col("score_effect_se").alias("error"),
            *(column for name in self._others for column in with_ends(name)),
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
        """Rows about the whole table are numbered beyond every trait."""
        for (event,), rows in frame.filter(pl.col("trait") < self._traits).group_by("event"):
            self._totals[event].add(rows)

    def table(self) -> pl.DataFrame:
        rows, cases = [], []
        for event, totals in enumerate(self._totals):
            for trait in range(self._traits):
                if holders := totals.total("holders", trait):
                    gain = totals.estimate(partial(_gain, trait), cell=trait)
                    rates = [
                        totals.estimate(partial(_survival, name, trait), rate=True, cell=trait).bounded
                        for name in ("usual", "survivors")
                    ]
                    rows.append((trait, event, *gain.bounded, *rates[0], *rates[1], holders))
                    cases.append(away(gain, GAIN) if totals.total("usual", trait) >= FEWEST_GAMES else Case())
        schema = columns("gain", "usual_survival", "survival")
        words = verdicts(cases, Words("gains", "loses", "neither", "neither"))
        table = table_of(rows, trait=int, event=int, **schema, species=int)
        return table.with_columns(verdict=pl.Series(words, dtype=pl.String))


def _survival(name: str, trait: int, sums: Sums) -> Any:
    return sums[name][trait] / sums["holders"][trait]


def _gain(trait: int, sums: Sums) -> Any:
    usual, survivors = sums["usual"], sums["survivors"]
    return (survivors[trait] / survivors.sum(axis=0)) / (usual[trait] / usual.sum(axis=0)) - 1
