"""A comparison that plays on in the background, and gives way to the next one that is asked for."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

from simcore.asking.comparison import Comparison, main_shifts
from simcore.asking.sampling import PILOT_GAMES
from simcore.asking.setup import Setup
from simcore.asking.versions import Version
from simcore.errors import SimcoreError
from simcore.games.contract import RuleSet
from simcore.runs.plan import Lookout, Stopped
from simcore.stats.movement import judged

DEFAULT_GAMES = 50_000
FIRST_BATCH, MOST_GROWTH = 6, 8  # so small, since a searching player takes a second for that many
BATCH_SECONDS = 0.5
FEWEST_SHOWN = 200  # unless the players are slow: fewer games would only flash noise

Stage = Literal["idle", "playing", "stopped", "finished", "failed"]


@dataclass(frozen=True, eq=False)
class Reading:
    """How a comparison stands."""

    stage: Stage = "idle"
    games: int = 0  # of each version
    estimates: pl.DataFrame | None = None
    problem: str = ""


@dataclass
class _Request:
    rules: RuleSet
    item: str
    shown: bool
    comparison: Comparison | None = None


class LiveComparison:
    """One thread, which lives only while there is work. `tell` never hears of a request that was replaced."""

    def __init__(self, setup: Setup, tell: Callable[[Reading], None]) -> None:
        self.limit = setup.games or DEFAULT_GAMES
        self.reading = Reading()
        self._setup, self._tell = setup, tell
        self._lock = threading.RLock()
        self._request: _Request | None = None
        self._playing = False
        self._thread: threading.Thread | None = None

    def start(self, rules: RuleSet, item: str) -> None:
        """Set these rules against the base, following one item through the games."""
        self._replace(_Request(rules, item, shown=True), Reading("playing"))

    def warm_up(self, item: str) -> None:
        """Show nothing, but load the compiled code, so that the first real request needn't wait for it."""
        self._replace(_Request(self._setup.rules, item, shown=False), Reading())

    def refuse(self, problem: str) -> None:
        self._replace(None, Reading("failed", problem=problem))

    def stop(self) -> None:
        with self._lock:
            self._playing = False
            if self.reading.stage == "playing":
                self._read(replace(self.reading, stage="stopped"))

    def resume(self) -> None:
        with self._lock:
            if self.reading.stage == "stopped":
                self._replace(self._request, replace(self.reading, stage="playing"))

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the work has ended."""
        if thread := self._thread:
            thread.join(seconds)
        return self._thread is None

    def _replace(self, request: _Request | None, reading: Reading) -> None:
        with self._lock:
            self._request, self._playing = request, request is not None
            self._read(reading)
            if self._playing and self._thread is None:
                # Not a daemon: Python must not exit while a thread is in compiled code.
                self._thread = threading.Thread(target=self._work, name="simcore workbench", daemon=False)
                self._thread.start()

    def _read(self, reading: Reading) -> None:
        self._tell(reading)
        self.reading = reading

    def _wanted(self, request: _Request) -> bool:
        return self._playing and self._request is request and threading.main_thread().is_alive()

    def _work(self) -> None:
        while True:
            with self._lock:
                request = self._request
                if request is None or not self._wanted(request):
                    self._thread = None
                    return
            try:
                self._play(request)
            except Stopped:
                pass
            except Exception as error:  # nobody would see a thread's traceback
                known = isinstance(error, SimcoreError)
                problem = str(error) if known else f"simcore failed unexpectedly ({error!r})."
                self._report(request, Reading("failed", problem=problem))

    def _play(self, request: _Request) -> None:
        if request.comparison is None:
            lookout = Lookout(lambda: self._wanted(request))
            execution = replace(self._setup.execution, progress=lambda label, total: lookout)
            setup, versions = replace(self._setup, execution=execution), [Version("changed", request.rules)]
            request.comparison = Comparison(setup, versions, watched=[request.item], held=False)
        comparison, size, began = request.comparison, FIRST_BATCH, time.monotonic()
        while self._wanted(request):
            before = time.monotonic()
            shifts = comparison.play(min(size, self.limit - comparison.games)).shifts()
            now, games = time.monotonic(), comparison.games
            if not request.shown:
                return self._report(request, Reading())
            bounds = [each.difference.bounded[1:] for each in main_shifts(shifts)]
            done = games == self.limit or (games >= PILOT_GAMES and self._narrow(bounds))
            if done or games >= FEWEST_SHOWN or now - began > BATCH_SECONDS:
                self._report(request, Reading("finished" if done else "playing", games, judged(shifts)))
            size = max(FIRST_BATCH, int(size * min(BATCH_SECONDS / max(now - before, 1e-3), MOST_GROWTH)))

    def _narrow(self, bounds: list[tuple[float | None, float | None]]) -> bool:
        precision = self._setup.precision
        return precision is not None and all(
            low is not None and high is not None and high - low <= 2 * precision for low, high in bounds
        )

    def _report(self, request: _Request, reading: Reading) -> None:
        with self._lock:
            if self._wanted(request):
                self._playing = reading.stage == "playing"
                self._read(reading)
