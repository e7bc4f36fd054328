"""Trials that play on in the background. Each gives way to the next one that is asked for."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from simcore.asking.setup import Setup
from simcore.errors import SimcoreError
from simcore.runs.plan import Execution, Stopped
from simcore.workbench.trial import Base, Reading, Trial


class LiveComparison:
    """One trial for each game, on one thread, which lives only while there is work.

    `tell` hears each game's name and readings, but never those of a trial that was replaced.
    """

    def __init__(self, tell: Callable[[str, Reading], None]) -> None:
        self.readings: dict[str, Reading] = {}
        self._tell = tell
        self._lock = threading.RLock()
        self._trials: dict[str, Trial] = {}  # those with work to do, the latest last
        self._playing, self._free = False, threading.Event()
        self._free.set()
        self._thread: threading.Thread | None = None

    def base(self, setup: Setup) -> Base:
        """An edit doesn't stop the expert from learning the base, which the next edit needs too."""
        return Base(replace(setup, execution=_stopping(setup.execution, self._is_playing)))

    def start(self, trial: Trial) -> None:
        game = trial.rules.game.name
        with self._lock:
            self._trials.pop(game, None)
            self._trials[game] = trial
            self._read(game, trial.reading())
            self.resume()

    def refuse(self, game: str, problem: str) -> None:
        with self._lock:
            self._trials.pop(game, None)
            self._read(game, Reading("failed", problem))

    def stop(self) -> None:
        self._turn(False)

    def resume(self) -> None:
        self._turn(True)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Give up the present step, and begin no other, while the next trial is made ready."""
        self._free.clear()
        try:
            yield
        finally:
            self._free.set()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the work has ended."""
        if thread := self._thread:
            thread.join(seconds)
        return self._thread is None

    def _turn(self, playing: bool) -> None:
        with self._lock:
            self._playing, stage = playing, "playing" if playing else "stopped"
            for game in self._trials:
                if self.readings[game].stage != stage:
                    self._read(game, replace(self.readings[game], stage=stage))  # type: ignore[arg-type]
            if playing and self._trials and self._thread is None:
                # Not a daemon: Python must not exit while a thread is in compiled code.
                self._thread = threading.Thread(target=self._work, name="simcore workbench", daemon=False)
                self._thread.start()

    def _read(self, game: str, reading: Reading) -> None:
        self.readings[game] = reading
        self._tell(game, reading)

    def _is_playing(self) -> bool:
        return self._playing and threading.main_thread().is_alive()

    def _next(self) -> Trial | None:
        """The latest edit; but before any other, a game whose code has yet to be compiled."""
        with self._lock:
            trials = list(self._trials.values())[::-1] if self._is_playing() else []
        if trials and trials[0].edits:
            return trials[0]
        return min(trials, key=lambda each: each.warm, default=None)

    def _work(self) -> None:
        while self._free.wait():
            with self._lock:
                if (trial := self._next()) is None:
                    self._thread = None
                    return
            self._step(trial)

    def _step(self, trial: Trial) -> None:
        game = trial.rules.game.name
        try:
            trial.step(
                _stopping(trial.base.setup.execution, lambda: self._free.is_set() and self._next() is trial)
            )
            reading = trial.reading()
        except Stopped:
            return
        except Exception as error:  # nobody would see a thread's traceback
            reading = Reading("failed", explained(error))
        with self._lock:
            if self._trials.get(game) is trial and (self._playing or reading.stage != "playing"):
                if reading.stage != "playing":
                    del self._trials[game]
                self._read(game, reading)


def explained(error: Exception) -> str:
    return str(error) if isinstance(error, SimcoreError) else f"simcore failed unexpectedly ({error!r})."


def _stopping(execution: Execution, wanted: Callable[[], bool]) -> Execution:
    return replace(execution, progress=None, wanted=wanted)
