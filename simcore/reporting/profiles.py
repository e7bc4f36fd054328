"""What one answer says of single cards, traits and events. A question's `panel.py` gives these."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from simcore.reporting.charts import Curves
from simcore.reporting.presentation import Plot, Table
from simcore.reporting.text import POINTS, bare, exists, number
from simcore.reporting.verdict_words import WORDS
from simcore.stats.estimate import Bounded
from simcore.stats.tables import bounded

MOST_PARTNERS = 3
FEWEST_TESTS = 10  # behind a round's figure, or it would only show noise


class Worth(NamedTuple):
    """The one figure that a verdict rests on."""

    label: str
    spec: str
    found: Bounded

    @property
    def value(self) -> str:
        return number(self.found[0], self.spec) if exists(self.found[0]) else "none"

    @property
    def bare(self) -> str:
        return self.value.removesuffix(f" {POINTS}")

    @property
    def range(self) -> str:
        low, high = (bare(each, self.spec) for each in self.found[1:])
        return f"(likely {low} to {high})" if all(map(exists, self.found)) else ""


@dataclass(frozen=True)
class Profile:
    name: str
    worth: Worth | None = None
    verdict: str = ""
    warnings: Sequence[str] = ()  # verdicts that stand beside it
    cost: int | None = None  # as printed
    facts: Sequence[tuple[str, str]] = ()  # other figures, each with its label
    by_round: Plot | None = None
    partners: Sequence[tuple[str, str]] | None = None  # each with what it adds. None: not asked
    text: str = ""  # for what is in no table


@dataclass(frozen=True)
class Appraisal:
    group: str  # the key of their table, if they have one
    profiles: Sequence[Profile]  # the most wrong first
    picture: Plot | None = None  # of them all
    table: Table | None = None


def in_words(table: pl.DataFrame) -> pl.DataFrame:
    """With its verdicts and warnings as readers see them."""
    table = table.with_columns(pl.col("verdict").replace(WORDS))
    if "warnings" in table.columns:
        return table.with_columns(pl.col("warnings").list.eval(pl.element().replace(WORDS)))
    return table


def round_chart(
    rows: Iterable[Mapping[str, Any]], keys: tuple[str, str, str], word: str, axis: str, spec: str = ""
) -> Plot | None:
    """`keys` are the columns of the round, the figure and its count of tests."""
    turn, value, tests = keys
    points = [(row[turn], *bounded(row, value)) for row in rows if row[tests] >= FEWEST_TESTS]
    if not (points := [point for point in points if exists(point[1])]):
        return None
    frame = dict(zip(("turn", "value", "low", "high"), map(list, zip(*points, strict=True)), strict=True))
    curve = Curves(frame, "turn", "value", across_axis=word.capitalize(), axis=axis, format=spec, reference=0)
    return Plot("rounds", f"Worth by {word}", curve)


def partners_of(pairs: pl.DataFrame, name: str, key: str) -> list[tuple[str, str]]:
    """Only those that are worth more together by more than chance."""
    own = pairs.filter((pl.col("name") == name) | (pl.col("other") == name), verdict="more")
    return [
        (
            row["other"] if row["name"] == name else row["name"],
            f"{row[key]:+.1f} points more together than apart",
        )
        for row in own.sort(key, descending=True).head(MOST_PARTNERS).to_dicts()
    ]
