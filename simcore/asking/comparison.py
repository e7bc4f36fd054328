"""Versions of the rules on the same seeds, played a little further at each call."""

import logging
import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

import polars as pl

from simcore.asking.experts import learnings
from simcore.asking.sampling import Sampled, open_run, sample
from simcore.asking.setup import Setup
from simcore.asking.tally import tally
from simcore.asking.versions import BASE, Version, Versions, plays_alike, read_versions
from simcore.runs.pace import steps
from simcore.stats.estimate import Estimate
from simcore.stats.measures import RATES, WIN_RATES, Measure, Terms, stacked, tally_terms
from simcore.stats.movement import Shift, across_learnings, judged, least_that_matters
from simcore.stats.ratios import Ratios
from simcore.stats.statistics import wilson

BATCH_CELLS = 1 << 19  # games times measures, in memory at once
MOST_KEPT_WORKERS = 8  # each holds a few megabytes
_LOG = logging.getLogger("simcore")


class _Side:
    """One version's run."""

    def __init__(self, setup: Setup, version: Version, watched: Sequence[str], held: bool) -> None:
        self.name, self._names, self._watched = version.name, setup.strategy_names, watched
        items = setup.game.items(version.rules)
        self.items = list(items if held else ())
        self.run = open_run(replace(setup, rules=version.rules), tally(items, watched))
        self.alike = plays_alike(setup, version.rules)

    def terms(self, start: int, stop: int) -> tuple[Any, dict[Measure, Terms]]:
        frame, blocks = pl.concat(self.run.frames(start, stop)), self.run.job.most_rows
        seating = frame["seating"].to_numpy()[::blocks]
        return seating, tally_terms(frame, self._names, self.items, self._watched, blocks)


class Paired:
    """The base and each version on the same games."""

    def __init__(self, setup: Setup, versions: Sequence[Version], watched: Sequence[str], held: bool) -> None:
        self.games = 0
        self._base = _Side(setup, Version(BASE, setup.rules), watched, held)
        self._others = [_Side(setup, version, watched, held) for version in versions]
        spelling = {name.casefold(): name for name in self._base.items}
        for side in self._others:
            side.items = [spelling.get(name.casefold(), name) for name in side.items]
        self._ratios = [Ratios(len(self._base.run.job.seatings)) for _ in self._others]
        self._measures: list[list[Measure]] = [[] for _ in self._others]

    def play(self, stop: int) -> None:
        sides = [self._base, *self._others]
        for side in steps(sides):
            side.run.play(stop, f"{side.run.job.title}: {side.name}")
            if len(sides) > MOST_KEPT_WORKERS:
                side.run.release()
        size = BATCH_CELLS // (16 + 2 * max(len(side.items) for side in sides))
        while self.games < stop:
            self._gather(min(self.games + size, stop))

    def _gather(self, stop: int) -> None:
        """Into copies, so that an interrupt leaves every version at the same game."""
        seating, base = self._base.terms(self.games, stop)
        ratios = deepcopy(self._ratios)
        measures = [
            _add(each, seating, base, side.terms(self.games, stop)[1])
            for side, each in zip(self._others, ratios, strict=True)
        ]
        self._ratios, self._measures, self.games = ratios, measures, stop

    def shifts(self) -> list[Shift]:
        shifts = []
        for side, ratios, measures in zip(self._others, self._ratios, self._measures, strict=True):
            withheld = side.run.is_broken or self._base.run.is_broken
            columns = [ratios.estimates(weights) for weights in ((1, 0), (0, 1), (-1, 1)) if self.games]
            for measure, base, value, difference in zip(measures, *columns, strict=True):
                if measure.name in RATES:
                    base, value = base.as_rate(), value.as_rate()
                    difference = difference if side.alike else allowing_for_the_unseen(difference)
                matters = least_that_matters(measure, base)
                shifts.append(Shift(side.name, measure, base, value, difference, matters, withheld))
        return shifts


class Comparison:
    """`Comparison(setup, {"dear": {"abilities.Seed Bank.cost": 6}}).play(2000).estimates()`.

    `watched` names up to eight items to follow through the game, for `played_rate` and `played_win_rate`.
    `held=False` leaves out the measures of every item at the game's end. With `expert`, the games are shared
    among several learnings.
    """

    def __init__(
        self,
        setup: Setup,
        versions: Versions | Sequence[Version],
        *,
        watched: Sequence[str] = (),
        held: bool = True,
    ) -> None:
        given: Any = versions
        ready = isinstance(given, list) and all(isinstance(each, Version) for each in given)
        self.versions: list[Version] = given if ready else read_versions(setup, given)
        self.games, self._setup = 0, setup
        setups = learnings(setup, [each.rules for each in self.versions])
        if len(setups) > 1:
            _LOG.info("expert learns the base and each version %s times, unless it has already.", len(setups))
        self._parts = [Paired(each, self.versions, watched, held) for each in setups]

    def play(self, games: int) -> "Comparison":
        """Play so many more games of each version. After an interrupt, call it again."""
        stop, count = self.games + games, len(self._parts)
        for place, part in steps(enumerate(self._parts)):
            part.play((stop + place) // count)
        self.games = stop
        return self

    def shifts(self) -> list[Shift]:
        return across_learnings([part.shifts() for part in self._parts])

    def estimates(self) -> pl.DataFrame:
        """A row for each version and measure: `base`, `value`, `difference`, `low`, `high`, `verdict`..."""
        return judged(self.shifts())

    def sample(self, default: int, main: Callable[[list[Shift]], list[Estimate]] | None = None) -> Sampled:
        """Play the setup's games, or until the estimates that `main` picks are as narrow as it asks."""

        def play(start: int, stop: int) -> None:
            self.play(stop - start)

        def width(games: int) -> float:
            shifts = self.shifts()
            chosen = main(shifts) if main else [each.difference for each in main_shifts(shifts)]
            bounds = [(each.low, each.high) for each in chosen]
            widths = [(high - low) / 2 for low, high in bounds if low is not None and high is not None]
            return max(widths, default=math.inf)

        return sample(self._setup, default, play, width)


def main_shifts(shifts: Sequence[Shift]) -> list[Shift]:
    """The win rates. Solo games have only scores to go by."""
    rates = [each for each in shifts if each.measure.name in WIN_RATES]
    return rates or [each for each in shifts if each.measure.name == "mean_score"]


def _add(ratios: Ratios, seating: Any, *sides: dict[Measure, Terms]) -> list[Measure]:
    """A measure that one side lacks, such as a new card's, has no denominator there."""
    measures = list(sides[0] | sides[1])
    ratios.add(
        seating, *(stacked([side.get(each, (0, 0)) for each in measures], len(seating)) for side in sides)
    )
    return measures


def allowing_for_the_unseen(difference: Estimate) -> Estimate:
    """That no game has differed yet does not show that none can."""
    if difference.error != 0 or difference.value != 0:
        return difference
    reach = wilson(0, difference.games)[1]
    return difference._replace(low=-reach, high=reach)
