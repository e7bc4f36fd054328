"""Saying what a faulty strategy did, where, and how to see it again."""

import sys
import time
import traceback
from collections.abc import Callable
from typing import Any

from simcore.engine.actions import kind_of, subject_of, target_of, times_of
from simcore.engine.primitives import copy_record
from simcore.engine.random import Stream
from simcore.engine.strategy import Strategy
from simcore.engine.table import IllegalAction
from simcore.errors import StrategyError
from simcore.runs.job import Job
from simcore.runs.players import is_ours

TRACING_SECONDS = 5  # a search that is quick when compiled could take hours in Python


class _TooSlow(BaseException):
    pass


def tracing(function: Callable[..., int], strategy: Strategy) -> Callable[..., int]:
    """The compiled strategy; but the call that fails is made again in Python, whose errors have lines."""

    def choose(view: Any, actions: Any, weights: Any, rng: Stream, memory: Any) -> int:
        rng_before, memory_before = Stream(), strategy.memory()
        copy_record(rng_before, rng)
        copy_record(memory_before, memory)
        try:
            return function(view, actions, weights, rng, memory)
        except Exception:
            deadline, profiler = time.monotonic() + TRACING_SECONDS, sys.getprofile()

            def watch(*_: Any) -> None:
                if time.monotonic() > deadline:
                    raise _TooSlow

            sys.setprofile(watch)
            try:
                strategy.function(view, actions, weights, rng_before, memory_before)
            except _TooSlow:
                pass
            finally:
                sys.setprofile(profiler)
            raise

    return choose


def strategy_fault(job: Job, player: int, game: int, error: BaseException, answer: int) -> StrategyError:
    if isinstance(error, IllegalAction):
        what = f"it chose {_name(job, answer)}, which is not legal there. It must return one of `actions`"
    else:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if not is_ours(frame.filename)]
        frames = [frame for frame in frames if not frame.filename.endswith("contextlib.py")]
        place = f"{frames[-1].filename}, line {frames[-1].lineno}: " if frames else ""
        what = f"{place}{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, SystemExit):
            what = f"{place}it tried to end the program. It must return one of `actions`"
    fault = StrategyError(
        f"The strategy '{job.lineup[player].name}' failed in game {game} of seed {job.seed}: "
        f"{what.rstrip('.')}. `simcore replay {job.game} --seed {job.seed} --index {game}`, "
        "with the same rules and strategies, plays that game alone."
    )
    fault.game = game
    return fault


def _name(job: Job, action: int) -> str:
    kinds = job.machine.action_kinds
    if action < 0 or kind_of(action) >= len(kinds):
        return str(action)
    times = f" {times_of(action)} times" if times_of(action) > 1 else ""
    return f"{action}, that is {kinds[kind_of(action)]}({subject_of(action)}, {target_of(action)}){times}"
