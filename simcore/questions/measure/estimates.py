"""Estimates of a user's own measures, with the game as the unit, alone or paired between versions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from simcore.asking.comparison import allowing_for_the_unseen
from simcore.asking.experts import learnings
from simcore.asking.frames import Recorder
from simcore.asking.setup import Setup
from simcore.asking.versions import BASE, Version, plays_alike
from simcore.engine.contract import WHOLE_WIN
from simcore.errors import InputError
from simcore.questions.measure.definitions import Definition, Values, explained
from simcore.runs.pace import steps
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure
from simcore.stats.movement import Shift, across_learnings, least_that_matters
from simcore.stats.ratios import Ratios

UNIT = WHOLE_WIN << 14  # values are summed as whole numbers of these parts of 1, about a millionth
LARGEST = 1e12  # of one game's total, so that it fits in 64 bits
MOST_GROUPS = 200
BATCH = 2048  # games
RECORD_EFFORT = 4  # what a recorded game costs, in plain games
Group = tuple[tuple[str, Any], ...]  # each grouping column with its value


class Side:
    """One version's games."""

    def __init__(self, setup: Setup, definitions: Sequence[Definition]) -> None:
        self._definitions = definitions
        self.recorder = Recorder(setup, [name for each in definitions for name in each.frames])
        self.seatings = len(self.recorder.run.job.seatings)

    def values(self, start: int, stop: int) -> list[Values]:
        found: list[list[Values]] = [[] for _ in self._definitions]
        for batch in self.recorder.batches(start, stop):
            for definition, own in zip(self._definitions, found, strict=True):
                with explained(definition.name):
                    own.append(definition.values(batch))
        return [
            Values(pl.concat([each.rows for each in own], how="diagonal_relaxed"), own[0].absent)
            for own in found
        ]


class Gatherer:
    """One measure, for each of its groups, on one side or two."""

    def __init__(self, name: str, seatings: int) -> None:
        self._name, self._seatings = name, seatings
        self._groups: dict[Group, Ratios] = {}
        self.is_rate = True  # until a value outside 0 to 1 is seen

    def add(self, start: int, stop: int, *sides: Values) -> None:
        with explained(self._name):
            totals = [self._totals(side.rows) for side in sides]
        absent = [_absent(side.absent) for side in sides]
        self.is_rate &= all(0 <= over <= under for over, under in absent)
        for group in (group for side in totals for group in side if group not in self._groups):
            if len(self._groups) == MOST_GROUPS:
                raise InputError(f"The measure {self._name} has over {MOST_GROUPS} groups. Use coarser ones.")
            self._groups[group] = ratios = Ratios(self._seatings)
            for first in range(0, start, BATCH):  # the earlier games had none of it
                self._add(ratios, first, min(first + BATCH, start), absent, [None] * len(sides))
        for group, ratios in self._groups.items():
            self._add(ratios, start, stop, absent, [side.get(group) for side in totals])

    def _totals(self, rows: pl.DataFrame) -> dict[Group, pl.DataFrame]:
        keys = [name for name in rows.columns if name not in ("game", "value")]
        value = pl.col("value").cast(pl.Float64).fill_nan(None)
        size, is_rate = rows.select(
            value.abs().sum().over("game").max().alias("size"), value.is_between(0, 1).all()
        ).row(0)
        if (size or 0) > LARGEST:
            raise InputError("it is infinite or huge in some game. Look for a division by 0.")
        self.is_rate &= is_rate
        over = (value * UNIT).round().cast(pl.Int64).sum()
        games = rows.group_by(*keys, "game").agg(_over=over, _under=value.count().cast(pl.Int64) * UNIT)
        parts = games.partition_by(keys, as_dict=True) if keys else {(): games}
        return {tuple(zip(keys, values, strict=True)): part for values, part in parts.items()}

    def _add(self, ratios: Ratios, start: int, stop: int, absent: list[Any], totals: list[Any]) -> None:
        sides = []
        for terms, games in zip(absent, totals, strict=True):
            sides.append(np.repeat(np.array(terms, np.int64), stop - start).reshape(1, 2, -1))
            if games is not None:
                sides[-1][0][:, games["game"].to_numpy() - start] = games["_over", "_under"].to_numpy().T
        ratios.add(np.arange(start, stop) % self._seatings, *sides)

    def estimates(self, *weights: tuple[int, ...]) -> Iterator[tuple[Measure, list[Estimate]]]:
        """For each group in order, each weighted sum of the sides."""
        for group in sorted(self._groups, key=lambda group: [(each is None, each) for _, each in group]):
            subject = ", ".join(
                each if isinstance(each, str) else f"{key} {str(each).lower()}" for key, each in group
            )
            found = [self._groups[group].estimates(each)[0] for each in weights]
            levels = [self.is_rate and min(each) >= 0 for each in weights]
            found = [each.as_rate() if level else each for each, level in zip(found, levels, strict=True)]
            yield Measure(self._name, subject), found


def _absent(value: float | None) -> tuple[int, int]:
    return (0, 0) if value is None or not abs(value) <= LARGEST else (round(value * UNIT), UNIT)


def own_shifts(
    setup: Setup, versions: Sequence[Version], definitions: Sequence[Definition], games: int
) -> list[Shift]:
    """Each measure under each version, paired game by game with the base."""
    if not definitions:
        return []
    setups = learnings(setup, [each.rules for each in versions])
    shares = [(games + place) // len(setups) for place in range(len(setups))]
    return across_learnings(
        [
            _shifts(each, versions, definitions, share)
            for each, share in steps(zip(setups, shares, strict=True))
            if share
        ]
    )


def _shifts(
    setup: Setup, versions: Sequence[Version], definitions: Sequence[Definition], games: int
) -> list[Shift]:
    sides = []
    for version in steps([Version(BASE, setup.rules), *versions]):
        sides.append(Side(replace(setup, rules=version.rules), definitions))
        sides[-1].recorder.run.play(games, f"Recording {version.name}").release()
    base, *others = sides
    gatherers = [[Gatherer(each.name, base.seatings) for each in definitions] for _ in others]
    for start in range(0, games, BATCH):
        stop = min(start + BATCH, games)
        before = base.values(start, stop)
        for side, own in zip(others, gatherers, strict=True):
            for gatherer, *pair in zip(own, before, side.values(start, stop), strict=True):
                gatherer.add(start, stop, *pair)
    shifts = []
    for version, side, own in zip(versions, others, gatherers, strict=True):
        alike = plays_alike(setup, version.rules)
        withheld = base.recorder.run.is_broken or side.recorder.run.is_broken
        for gatherer in own:
            for measure, (old, new, difference) in gatherer.estimates((1, 0), (0, 1), (-1, 1)):
                if gatherer.is_rate and not alike:
                    difference = allowing_for_the_unseen(difference)
                matters = least_that_matters(measure, old)
                shifts.append(Shift(version.name, measure, old, new, difference, matters, withheld))
    return shifts
