"""The goals of a search of Evolution, and how a rule set is measured against them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.games.evolution.cards import traits_in_play
from simcore.questions.evolution.traits.estimates import Effects
from simcore.questions.evolution.traits.forks import trait_plays
from simcore.questions.evolution.traits.runs import open_forks, read_band, read_range
from simcore.stats.estimate import Estimate
from simcore.stats.outcomes import Outcomes
from simcore.stats.statistics import Z
from simcore.stats.tables import bounded
from simcore.stats.verdicts import UNSURE, Words, outside, verdicts

UNITS = {"band": 0.01, "seats": 0.01, "turns": 0.05}  # the miss that weighs as much as one more change
NOISE = 2.5  # or so many standard errors, if that is more: luck must not pay for a change
PLAIN_GAMES = 16  # games that aren't forked are cheap: so many for each one that is


class Reading(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @property
    def error(self) -> float:
        return 0.0 if self.low is None or self.high is None else (self.high - self.low) / 2 / Z

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.error, self.low, self.high)


@dataclass(frozen=True)
class Target:
    """One figure, and where the designer wants it."""

    goal: str  # band, seats or turns
    subject: str
    row: int  # the trait's or the seat's number
    low: float
    high: float

    def miss(self, reading: Reading, errors: float = 0.0) -> float:
        """How far outside it lies, in units, once the limits are drawn in by so many standard errors."""
        if reading.value is None:
            return math.inf
        margin = min(errors * reading.error, (self.high - self.low) / 4)
        unit = max(UNITS[self.goal], NOISE * reading.error)
        return max(reading.value - self.high + margin, self.low + margin - reading.value, 0) / unit

    def is_high(self, reading: Reading) -> bool:
        """Whether it is nearer to the upper limit. A trait that has no lower one is never too low."""
        return self.high - (reading.value or 0) < (reading.value or 0) - self.low

    def status(self, reading: Reading) -> str:
        return verdicts([outside(reading, self.low, self.high)], Words("missed", "missed", "met", UNSURE))[0]


def read_targets(
    setup: Setup, band: float | str, seats: float | None, turns: Sequence[float] | str | None
) -> list[Target]:
    targets = []
    if band != "none":
        limits = read_band(band)
        targets += [
            Target("band", card.name, row, limits.floor(card.negative), limits.high)
            for row, card in enumerate(traits_in_play(setup.rules))
            if card.copies and card.modelled
        ]
    if seats is not None:
        even = 1 / setup.players
        targets += [
            Target("seats", f"seat {seat}", seat, even - seats, even + seats) for seat in range(setup.players)
        ]
    if turns is not None:
        ends = read_range(turns)
        if ends is None or ends[1] < 1:
            raise InputError(f"turns must be LOW:HIGH, such as 5:6.5, with HIGH at least 1, not {turns!r}.")
        targets.append(Target("turns", "mean turns", 0, *ends))
    if not targets:
        why = "With band none" if band == "none" else "With every trait unmodelled"
        raise InputError(f"{why} there is no goal to tune toward. Give --seats or --turns.")
    return targets


def read_goals(setup: Setup, targets: Sequence[Target], games: int, chance: float) -> dict[Target, Reading]:
    """Only these targets' traits are forked, which is what makes a trial cheap."""
    readings = dict.fromkeys(targets, Reading())
    if of_traits := {target.row: target for target in targets if target.goal == "band"}:
        run, effects = open_forks(setup, trait_plays(sorted(of_traits), chance)), Effects()
        for frame in run.play(games).frames():
            effects.add(frame)
        for row in effects.table(games, len(run.job.seatings)).to_dicts():
            readings[of_traits[row["trait"]]] = Reading(*bounded(row, "effect"))
    if of_game := [target for target in targets if target.goal != "band"]:
        games *= PLAIN_GAMES if any(target.goal == "seats" for target in of_game) else 2
        run = open_run(setup)
        outcomes = Outcomes(setup.strategy_names, run.job.seatings[0])
        for frame in run.play(games).frames():
            outcomes.add(frame)
        outcomes.conclude(games, len(run.job.seatings))
        for target in of_game:
            key = "turns" if target.goal == "turns" else f"seat{target.row}_win"
            readings[target] = Reading(*bounded(outcomes.means, key))
    return readings
