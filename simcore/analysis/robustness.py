"""Whether a finding survives other assumptions and other players."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import polars as pl

from simcore.analysis.measures import Measure
from simcore.analysis.movement import FEWEST_GAMES, unpaired_difference
from simcore.analysis.ratios import Estimate
from simcore.analysis.statistics import discoveries, p_outside

UNSURE = "unsure"
SEAT_TOLERANCE = 0.02


class Reading(NamedTuple):
    estimate: Estimate
    verdict: str = UNSURE


class Condition(NamedTuple):
    name: str  # "rounds=10", "hunter"
    assumption: str  # the rule that it varies, or the strategy
    kind: str  # "base", "rule", "strategy", or "strong" for a strategy that gets fewer games


_TRIALS = {
    **dict.fromkeys(("measure", "subject", "condition", "assumption", "kind", "verdict"), pl.String),
    **dict.fromkeys(("value", "low", "high"), pl.Float64),
    "games": pl.Int64,
    "differs": pl.Boolean,
    "stance": pl.String,
}


def seat_verdict(rate: Estimate, players: int) -> str:
    """Fair is surely within the tolerance of an even share; the others are surely outside it."""
    if rate.low is None or rate.high is None or rate.games < FEWEST_GAMES:
        return UNSURE
    low, high = rate.low - 1 / players, rate.high - 1 / players
    if max(-low, high) <= SEAT_TOLERANCE:
        return "fair"
    return "favoured" if low > SEAT_TOLERANCE else "handicapped" if high < -SEAT_TOLERANCE else UNSURE


def trials(conditions: Sequence[Condition], readings: Mapping[Measure, Sequence[Reading]]) -> pl.DataFrame:
    """A row for each finding under each condition, the base first.

    A condition contradicts a finding only if both verdicts are definite, they are not the same, and the
    figures differ by more than chance, at a false discovery rate of 5% over the whole table.
    """
    pairs = [
        (measure, condition, reading, _anchor(own))
        for measure, own in readings.items()
        for condition, reading in zip(conditions, own, strict=True)
    ]
    claims = [
        None if each is anchor else _p_alike(anchor.estimate, each.estimate) for *_, each, anchor in pairs
    ]
    rows = []
    for (measure, condition, each, anchor), differs in zip(pairs, discoveries(claims), strict=True):
        if UNSURE in (each.verdict, anchor.verdict):
            stance = UNSURE
        else:
            stance = "agrees" if each.verdict == anchor.verdict else "contradicts" if differs else UNSURE
        rows.append(
            (*measure, *condition, each.verdict, *each.estimate.bounded, each.estimate.games, differs, stance)
        )
    return pl.DataFrame(rows, schema=_TRIALS, orient="row")


def _anchor(readings: Sequence[Reading]) -> Reading:
    """The base. If that is unsure, the definite reading nearest to it, which others may yet contradict."""
    base = readings[0]
    if base.verdict != UNSURE or (centre := base.estimate.value) is None:
        return base
    definite = [each for each in readings if each.verdict != UNSURE and each.estimate.value is not None]
    return min(definite, key=lambda each: abs((each.estimate.value or 0) - centre), default=base)


def _p_alike(first: Estimate, second: Estimate) -> float | None:
    if min(first.games, second.games) < FEWEST_GAMES:
        return None
    value, error, *_ = unpaired_difference(first, second)
    if value is not None and error is not None:
        return p_outside(value, error)
    # A figure beyond reach, such as a price that nobody can pay, has a bound at most. Two 95% intervals
    # that don't meet are at least as far apart as a p-value of 0.006 needs.
    lows = [-math.inf if each.low is None else each.low for each in (first, second)]
    highs = [math.inf if each.high is None else each.high for each in (first, second)]
    return 0.006 if max(lows) > min(highs) else None


def conclusions(table: pl.DataFrame) -> pl.DataFrame:
    """A row for each finding: `holds`, `depends` or `unsettled`, and on account of what.

    Strong players get too few games to confirm much, so they can overturn a finding but need not confirm it.
    """
    stance, others = pl.col("stance"), pl.col("kind") != "base"
    contradicts, open_ = stance == "contradicts", (stance == UNSURE) & (pl.col("kind") != "strong")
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
        unsettled_by=pl.col("condition").filter(open_),
        agreeing=confirmed.sum().cast(pl.Int64),
        conditions=others.sum().cast(pl.Int64),
        least=pl.col("value").filter(pl.col("kind") != "strong").min(),
        most=pl.col("value").filter(pl.col("kind") != "strong").max(),
    )
