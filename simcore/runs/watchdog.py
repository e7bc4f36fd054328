"""Playing in another thread, so that the caller can still be stopped while a strategy or a rule loops.

Compiled code can't be interrupted. A table that moves is halted at its next turn. One that doesn't is left
behind in its thread, and whoever was deciding there is named.
"""

import contextvars
import ctypes
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from simcore.engine.table import NOBODY, Halted
from simcore.errors import InputError, RunError, StrategyError
from simcore.runs.arena import Arena

PATIENCE = "SIMCORE_DECISION_SECONDS"
DECISION_SECONDS = 30.0
LOOK_SECONDS = 0.25
# Once play is called off, a decision that has taken this long is taken for a loop.
AFTER_CTRL_C, AFTER_STOP = 1.0, 5.0
T = TypeVar("T")

_in_play: set["_Sighting"] = set()


def left_playing() -> bool:
    """Whether a thread is still at a table. Python can't end tidily then."""
    return bool(_in_play)


@dataclass(eq=False)
class _Sighting:
    arena: Arena
    thread: int = field(default_factory=threading.get_ident)
    position: tuple[int, ...] = ()
    since: float = 0.0
    since_cpu: float = 0.0

    def still(self) -> tuple[float, float]:
        """For how long nothing has been decided: by the clock, and in the processor's time."""
        table, now, cpu = self.arena.table, time.monotonic(), time.process_time()
        position = (table.game, table.asking, *(line.decisions for line in table.lines))
        if position != self.position:
            self.position, self.since, self.since_cpu = position, now, cpu
        return now - self.since, cpu - self.since_cpu

    @property
    def in_python(self) -> bool:
        player = self.position[1]
        return player != NOBODY and self.arena.code.strategies[player] is None

    def blame(self) -> RunError:
        job, (game, player, *_) = self.arena.job, self.position
        told = f"game {game} of seed {job.seed}, with no decision for {self.still()[0]:.0f} s."
        told += " Look for a loop that never ends."
        if "ipykernel" in sys.modules and not self.in_python:
            told += " Restart the kernel, to free the core that it keeps busy."
        if player == NOBODY:
            return RunError(f"The rules of {job.title} were stuck in {told}")
        fault = StrategyError(f"The strategy '{job.lineup[player].name}' was stuck in {told}")
        fault.game = game
        return fault


class Watchdog:
    """For one piece of work. `look` is called now and then, and may raise to call it off."""

    def __init__(self, look: Callable[[], None] = lambda: None) -> None:
        self._look, self._lock = look, threading.Lock()
        self._sightings: list[_Sighting] = []
        self._called_off = False

    @contextmanager
    def over(self, arena: Arena) -> Iterator[None]:
        """The work calls this, in whichever thread plays at the arena."""
        sighting = _Sighting(arena)
        with self.unless_called_off():
            arena.table.halted = False
            self._sightings.append(sighting)
            _in_play.add(sighting)
        try:
            yield
        finally:
            with self._lock:
                self._sightings.remove(sighting)
                _in_play.remove(sighting)

    @contextmanager
    def unless_called_off(self) -> Iterator[None]:
        """For what must not happen, or be half done, once `attend` has returned."""
        with self._lock:
            if self._called_off:
                raise Halted
            yield

    def attend(self, work: Callable[[], T]) -> T:
        patience, done = _patience(), threading.Event()
        result = Future[T]()

        def do() -> None:
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)
            done.set()

        try:
            threading.Thread(target=contextvars.copy_context().run, args=(do,), daemon=True).start()
            while not done.wait(LOOK_SECONDS):
                # By both clocks: neither a debugger's prompt nor a sleeping laptop is a loop.
                if stuck := next((each for each in self._seen() if min(each.still()) > patience), None):
                    fault = stuck.blame()
                    fault.args = (f"{fault} If it only needs longer, set {PATIENCE}=600.",)
                    raise fault
                self._look()
            return result.result()
        except Exception:
            self._call_off(AFTER_CTRL_C)
            raise
        except KeyboardInterrupt:
            raise self._interruption() from None
        except BaseException:
            if stuck := self._call_off(AFTER_STOP):
                raise stuck.blame() from None
            raise

    def _interruption(self) -> KeyboardInterrupt:
        while True:
            with suppress(KeyboardInterrupt):  # it often comes twice, and this takes a second at most
                stuck = self._call_off(AFTER_CTRL_C)
                return KeyboardInterrupt(str(stuck.blame())) if stuck else KeyboardInterrupt()

    def _seen(self) -> list[_Sighting]:
        with self._lock:
            return list(self._sightings)

    def _call_off(self, seconds: float) -> _Sighting | None:
        """Wait for the tables to halt. Gives one that has not moved in all that time."""
        with self._lock:
            self._called_off = True
            for each in self._sightings:
                each.arena.table.halted = True
        deadline = time.monotonic() + seconds + LOOK_SECONDS
        while (playing := self._seen()) and time.monotonic() < deadline:
            if min(each.still()[0] for each in playing) >= seconds:
                break
            time.sleep(0.002)
        stuck = [each for each in playing if each.still()[0] >= seconds]
        for each in stuck:
            if each.in_python:  # that much can be interrupted
                error = ctypes.py_object(KeyboardInterrupt)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(each.thread), error)
        return next(iter(stuck), None)


def attended(arena: Arena, work: Callable[[], T]) -> T:
    """For work at one arena."""
    watchdog = Watchdog()

    def watched() -> T:
        with watchdog.over(arena):
            return work()

    return watchdog.attend(watched)


def _patience() -> float:
    given = os.environ.get(PATIENCE) or DECISION_SECONDS
    try:
        seconds = float(given)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise InputError(f"{PATIENCE} must be a number of seconds above 0, such as 600, not {given!r}.")
    return seconds
