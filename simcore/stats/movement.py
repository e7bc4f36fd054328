"""Whether a figure moved between two versions: by more than chance, and by enough to matter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean, stdev

import polars as pl

from simcore.stats.estimate import Estimate
from simcore.stats.measures import OF_ITEMS, RATES, Measure
from simcore.stats.statistics import Z, critical_value
from simcore.stats.verdicts import UNSURE, WITHHELD, Case, Words, away, verdicts

FEWEST_BATCHES = 5
# The least change that matters: of a rate, or as a share of any other figure.
RATE_MATTERS, SHARE_MATTERS = 0.02, 0.02
_MATTERS = {"ties": 0.01, "wiped_out": 0.01, "trait_effect": 0.01, "score_effect": 0.5}
_MATTERS |= dict.fromkeys(("fair_cost", "cost_error"), 1.0)
_SHARE_MATTERS = {"margin": 0.05, "fair_cost": 0.05}
_SIDES = ("base", "value", "difference")
MOVED = ("up", "down")
_NUMBERS = "base base_low base_high value value_low value_high difference low high matters pairing"
SCHEMA = {
    **dict.fromkeys(("version", "measure", "subject", "verdict"), pl.String),
    **dict.fromkeys(_NUMBERS.split(), pl.Float64),
    "games": pl.Int64,
    "observed": pl.Boolean,
}


@dataclass(frozen=True)
class Shift:
    version: str
    measure: Measure
    base: Estimate
    value: Estimate
    difference: Estimate
    matters: float  # the least difference that is worth a flag
    withheld: bool = False  # too many games of either side reached a limit

    @property
    def pairing(self) -> float | None:
        """How many times as many games the same interval would need on separate seeds."""
        if self.base.error is None or self.value.error is None or not self.difference.error:
            return None
        return (self.base.error**2 + self.value.error**2) / self.difference.error**2


def least_that_matters(measure: Measure, base: Estimate) -> float:
    if measure.name in RATES:
        return _MATTERS.get(measure.name, RATE_MATTERS)
    share = _SHARE_MATTERS.get(measure.name, SHARE_MATTERS)
    return max(_MATTERS.get(measure.name, 0), share * abs(base.value or 0))


def judged(shifts: Sequence[Shift]) -> pl.DataFrame:
    """A row for each shift. At most 5% of those said to have moved are chance."""
    cases = [Case() if shift.withheld else away(shift.difference, shift.matters) for shift in shifts]
    words = verdicts(cases, Words(*MOVED, "same", UNSURE, "slight"), [shift.measure.name for shift in shifts])
    rows = [
        (
            shift.version,
            *shift.measure,
            WITHHELD if shift.withheld else _presence(shift) or word,
            *(number for each in (shift.base, shift.value, shift.difference) for number in each.bounded),
            shift.matters,
            shift.pairing,
            shift.difference.games or max(shift.base.games, shift.value.games),
            shift.measure.name in OF_ITEMS,
        )
        for shift, word in zip(shifts, words, strict=True)
    ]
    return pl.DataFrame(rows, schema=SCHEMA, orient="row")


def across_learnings(learnings: Sequence[Sequence[Shift]]) -> list[Shift]:
    """Each learning played its own games, so their scatter holds the luck of both games and learning."""
    if len(learnings) == 1:
        return list(learnings[0])
    groups: dict[tuple[str, Measure], list[Shift]] = {}
    for shift in chain(*learnings):
        groups.setdefault((shift.version, shift.measure), []).append(shift)
    shifts = []
    for (version, measure), group in groups.items():
        base, value, difference = (_pooled([getattr(each, side) for each in group]) for side in _SIDES)
        base, value = (_within_bounds(each._replace(error=None), measure) for each in (base, value))
        matters, withheld = least_that_matters(measure, base), any(each.withheld for each in group)
        shifts.append(Shift(version, measure, base, value, difference, matters, withheld))
    return shifts


def _pooled(parts: Sequence[Estimate]) -> Estimate:
    from scipy.special import ndtri, stdtr

    values, games = (
        [each.value for each in parts if each.value is not None],
        sum(each.games for each in parts),
    )
    if len(values) < len(parts) or any(each.low is None or each.high is None for each in parts):
        return Estimate(fmean(values) if values else None, games=games)
    mean, error = fmean(values), stdev(values) / math.sqrt(len(values))
    if error == 0:  # then the games alone must say how sure it is
        widest = max(parts, key=lambda each: each.bounded[2] - each.bounded[1])
        return widest._replace(games=games)
    # A verdict reads the error on the normal curve: give it the one that has Student's chance of being luck.
    sureness = -ndtri(max(stdtr(len(values) - 1, -abs(mean) / error), 1e-300))
    found = Estimate.around(mean, error, len(values))
    return found._replace(error=float(abs(mean) / sureness) if sureness > 0 else error, games=games)


def _within_bounds(found: Estimate, measure: Measure) -> Estimate:
    if measure.name not in RATES or found.low is None or found.high is None:
        return found
    return found._replace(low=max(found.low, 0.0), high=min(found.high, 1.0))


def _presence(shift: Shift) -> str:
    before, after = shift.base.value is not None, shift.value.value is not None
    return "" if before == after else "new" if after else "gone"


def from_interval(value: float | None, low: float | None, high: float | None, games: int) -> Estimate:
    """The estimate behind a 95% interval. Its error is read from the longer arm, to be safe."""
    if value is None or low is None or high is None:
        return Estimate(value, None, low, high, games)
    return Estimate(value, max(high - value, value - low) / Z, low, high, games)


def unpaired_difference(base: Estimate, other: Estimate) -> Estimate:
    """As if on separate seeds. Shared luck makes the true error smaller, so this errs on the wide side."""
    if base.value is None or other.value is None:
        return Estimate()
    value, games = other.value - base.value, min(base.games, other.games)
    if base.error is None or other.error is None:
        return Estimate(value, games=games)
    error = math.hypot(base.error, other.error)
    return Estimate(value, error, value - Z * error, value + Z * error, games)


def batched_difference(running: Sequence[tuple[int, float]]) -> Estimate | None:
    """From the difference as it stood after more and more games. None if there are too few steps.

    What each batch adds to games times difference is independent of the others, and their scatter gives the
    paired error. The estimate itself is that of all the games, so small batches do not bias it.
    """
    if len(running) < FEWEST_BATCHES:
        return None
    (games, value), freedom = running[-1], len(running) - 1
    scatter = sum(
        (stop * (after - value) - start * (before - value)) ** 2 / (stop - start)
        for (start, before), (stop, after) in zip([(0, 0.0), *running], running, strict=False)
    )
    reach = critical_value(len(running)) * math.sqrt(scatter / freedom / games)
    return Estimate(value, reach / Z, value - reach, value + reach, games)  # the error allows for few batches
