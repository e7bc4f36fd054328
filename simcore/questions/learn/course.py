"""A learning that is saved as it goes, with snapshots for its curve."""

import logging
import math
import time
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.games.expert import Learned
from simcore.inputs.networks import SUFFIX, read_arrays, write_arrays
from simcore.learning import shelf
from simcore.learning.school import School
from simcore.runs.pace import clock

SAVE_SECONDS = 5
FIRST_SNAPSHOT = 4  # lessons. They are taken at each doubling
_LOG = logging.getLogger("simcore")


class Learning:
    def __init__(self, setup: Setup, course: shelf.Course, folder: Path) -> None:
        self._setup, self._course = setup, course
        self.school = School(setup.rules, setup.players, course.seed, setup.execution.jobs, course.start)
        self.snapshots = {0: self.school.learned()} if course.start else {}  # by games
        self.resumed = 0  # games
        self._path = folder / f"learning-{shelf.key_of(setup.rules, setup.players, course)}{SUFFIX}"

    def _resume(self, most_games: float) -> None:
        """One that is damaged, or has gone too far, is learned again."""
        with suppress(InputError):
            about, arrays = read_arrays(self._path)
            if about["counts"]["games"] <= most_games:
                self.school.resume(about["counts"], arrays)
                self.resumed, now = self.school.counts.games, self.school.learned()
                for games in about["snapshots"]:
                    self.snapshots[games] = replace(now, weights=arrays[f"at_{games}"].tobytes())
                _LOG.info("Going on from %s games.", f"{self.resumed:,}")

    def _save(self) -> None:
        snapshots = {
            f"at_{games}": np.frombuffer(each.weights, "u1") for games, each in self.snapshots.items()
        }
        about = {"counts": self.school.progress, "snapshots": list(self.snapshots)}
        write_arrays(self._path, about, self.school.arrays | snapshots, packed=False)

    def run(self, games: int | None, seconds: float | None) -> Learned:
        """Until the first of the two is reached. With neither, as long as new rules get."""
        most_games = games or math.inf
        self._resume(most_games)
        school, began = self.school, time.monotonic()
        lessons = (
            math.inf
            if games or seconds
            else shelf.lessons_of(self._setup.game, self._course._replace(long=True))
        )

        def done() -> float:
            spent = (time.monotonic() - began) / (seconds or math.inf)
            return max(school.counts.games / most_games, school.counts.lessons / lessons, spent)

        open_bar, shown, saved = self._setup.execution.progress, 0, began
        advance = clock().meter(100)
        with closing(open_bar("Learning, in percent", 100)) if open_bar else nullcontext() as bar, school:
            while done() < 1 and school.counts.games + school.next_games <= most_games:
                self._setup.execution.look()
                school.give_lesson()
                count = school.counts.lessons
                if count >= FIRST_SNAPSHOT and count & count - 1 == 0:
                    self.snapshots[school.counts.games] = school.learned()
                if time.monotonic() - saved > SAVE_SECONDS:
                    self._save()
                    saved = time.monotonic()
                before, shown = shown, min(int(100 * done()), 100)
                advance(shown - before)
                if bar:
                    bar.advance(shown - before)
            # Before the last, short lesson, so that a longer learning goes on as if it had never stopped.
            self._save()
            if games and done() < 1:
                school.give_lesson(games - school.counts.games)
        self.snapshots[school.counts.games] = learned = school.learned()
        return learned
