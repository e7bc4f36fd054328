"""Whether a finding survives other assumptions and other players."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure
from simcore.stats.movement import least_that_matters, unpaired_difference
from simcore.stats.statistics import p_outside
from simcore.stats.tables import columns, table_of
from simcore.stats.verdicts import FEWEST_GAMES, UNSURE, Case, Words, outside, verdicts

SEAT_TOLERANCE = 0.02
APART = 0.006  # the chance that two like 95% intervals of one figure don't meet


class Reading(NamedTuple):
    estimate: Estimate
    verdict: str = UNSURE


class Condition(NamedTuple):
    name: str  # "rounds=10", "hunter"
    assumption: str  # the rule that it varies, or the strategy
    kind: str  # "base", "rule", "strategy", or "strong" for a strategy that gets fewer games


def seat_verdict(rate: Estimate, players: int) -> str:
    """Fair is surely within the tolerance of an even share; the others are surely outside it."""
    case = outside(rate.bounded, 1 / players - SEAT_TOLERANCE, 1 / players + SEAT_TOLERANCE)
    words = Words("favoured", "handicapped", "fair", UNSURE)
    return verdicts([case], words)[0] if rate.games >= FEWEST_GAMES else UNSURE


def trials(conditions: Sequence[Condition], readings: Mapping[Measure, Sequence[Reading]]) -> pl.DataFrame:
    """A row for each finding under each condition, the base first.

    A condition contradicts a finding only if both verdicts are definite, they are not the same, and the
    figures differ by more than chance, at a false discovery rate of 5% over the whole table.
    `differs` marks a figure that surely differs from the base's by enough to matter, whatever its verdict.
    """
    cells = [
        (measure, condition, reading, own[0], _anchor(own))
        for measure, own in readings.items()
        for condition, reading in zip(conditions, own, strict=True)
    ]
    from_base = _apart((base, each) for _, _, each, base, _ in cells)
    from_anchor = _apart((anchor, each) for _, _, each, _, anchor in cells)
    rows = []
    for (measure, condition, each, base, anchor), moved, apart in zip(
        cells, from_base, from_anchor, strict=True
    ):
        stance = UNSURE
        if UNSURE not in (each.verdict, anchor.verdict):
            stance = (
                "agrees" if each.verdict == anchor.verdict else "contradicts" if apart and moved else UNSURE
            )
        gap = unpaired_difference(base.estimate, each.estimate).value
        differs = moved and abs(gap or 0) >= least_that_matters(measure, base.estimate)
        figure = (*each.estimate.bounded, each.estimate.games)
        rows.append((*measure, *condition, each.verdict, *figure, differs, stance))
    texts = dict.fromkeys(("measure", "subject", "condition", "assumption", "kind", "verdict"), str)
    return table_of(rows, **texts, **columns("value"), games=int, differs=bool, stance=str)


def _anchor(readings: Sequence[Reading]) -> Reading:
    """The base. If that is unsure, the definite reading nearest to it, which others may yet contradict."""
    base = readings[0]
    if base.verdict != UNSURE or (centre := base.estimate.value) is None:
        return base
    definite = [each for each in readings if each.verdict != UNSURE and each.estimate.value is not None]
    return min(definite, key=lambda each: abs((each.estimate.value or 0) - centre), default=base)


def _apart(pairs: Iterable[tuple[Reading, Reading]]) -> list[bool]:
    return list(map(bool, verdicts((Case(_p_alike(*pair), 1) for pair in pairs), Words("apart", ""))))


def _p_alike(first: Reading, second: Reading) -> float | None:
    if first is second or min(first.estimate.games, second.estimate.games) < FEWEST_GAMES:
        return None
    value, error, *_ = unpaired_difference(first.estimate, second.estimate)
    if value is not None and error is not None:
        return p_outside(value, error)
    # A figure out of reach, such as a price that nobody can pay, has a verdict but one bound at most.
    known, beyond = sorted((first.estimate, second.estimate), key=lambda each: each.error is None)
    if UNSURE in (first.verdict, second.verdict) or known.low is None or known.high is None:
        return None
    apart = (beyond.low is None or beyond.low > known.high) and (
        beyond.high is None or beyond.high < known.low
    )
    return APART if apart else None


def conclusions(table: pl.DataFrame) -> pl.DataFrame:
    """A row for each finding: `holds`, `depends` or `unsettled`, and on account of what.

    Strong players get too few games to confirm much, so they can overturn a finding but need not confirm it.
    One whose figure surely differs does leave it open.
    """
    stance, others = pl.col("stance"), pl.col("kind") != "base"
    contradicts = stance == "contradicts"
    open_ = (stance == UNSURE) & ((pl.col("kind") != "strong") | pl.col("differs"))
    full = others & (pl.col("kind") != "strong")
    confirmed = (stance == "agrees") & others
    holds = ~open_.any() & (full.any() | confirmed.any())
    return table.group_by("measure", "subject", maintain_order=True).agg(
        pl.col("verdict", "value", "low", "high").first(),
        status=pl.when(contradicts.any())
        .then(pl.lit("depends"))
        .when(holds)
        .then(pl.lit("holds"))
        .otherwise(pl.lit("unsettled")),
        depends_on=pl.col("assumption").filter(contradicts).unique(maintain_order=True),
        moves_with=pl.col("assumption").filter("differs").unique(maintain_order=True),
        unsettled_by=pl.col("condition").filter(open_),
        agreeing=confirmed.sum().cast(pl.Int64),
        conditions=others.sum().cast(pl.Int64),
        least=pl.col("value").filter(pl.col("kind") != "strong").min(),
        most=pl.col("value").filter(pl.col("kind") != "strong").max(),
    )
