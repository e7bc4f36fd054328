"""Spreading chunks over threads, processes or a dask cluster, through joblib."""

import os
import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

import joblib

from simcore.errors import RunError, StrategyError
from simcore.runs.cluster import cluster_backend
from simcore.runs.job import Job
from simcore.runs.plan import Execution
from simcore.runs.watchdog import Watchdog
from simcore.runs.worker import Tick, Worker, play_packed

Bounds = Sequence[tuple[int, int]]
Keep = Callable[[int, int, bytes], None]


def play_chunks(
    job: Job, worker: Worker, bounds: Bounds, execution: Execution, keep: Keep, tick: Tick
) -> None:
    """Play every chunk and pass it to `keep`, in any order."""
    jobs = min(execution.jobs or joblib.cpu_count(), len(bounds))
    with warnings.catch_warnings(), _faults_seen_here(worker):
        # joblib remarks on the chunks that an error or Ctrl-C leaves unplayed.
        warnings.filterwarnings("ignore", message=r".*adjusting the input task iterator")
        if execution.backend == "dask" or (execution.backend == "processes" and jobs > 1):
            # As bytes: joblib would scatter an array to one worker, and lose the run with it.
            _elsewhere(job.packed(), bounds, execution, jobs, keep, tick)
        else:
            _on_threads(worker, bounds, execution, jobs, keep, tick)


@contextmanager
def _faults_seen_here(worker: Worker) -> Iterator[None]:
    """Code that has travelled has lost its file names, so the game that failed is played again here."""
    try:
        yield
    except StrategyError as fault:
        if "<dynamic-code>" in str(fault):
            worker.play(fault.game, fault.game + 1)
        raise


def _parallel(backend: Any, jobs: int) -> Any:
    own = {"initializer": _end_with, "initargs": (os.getpid(),)} if backend == "loky" else {}
    return joblib.Parallel(jobs, backend=backend, return_as="generator_unordered", batch_size=1, **own)


def _elsewhere(job: bytes, bounds: Bounds, execution: Execution, jobs: int, keep: Keep, tick: Tick) -> None:
    tasks = (joblib.delayed(play_packed)(job, *each) for each in bounds)
    try:
        with cluster_backend(execution) if execution.backend == "dask" else nullcontext("loky") as backend:
            for start, stop, content in _parallel(backend, jobs)(tasks):
                keep(start, stop, content)
                tick(stop - start)
    except BrokenExecutor as error:
        raise RunError(
            "A worker process died, perhaps for want of memory. Run the same command again to resume."
        ) from error


def _end_with(parent: int) -> None:
    """A worker process would otherwise play on, or idle for minutes, after its parent was killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(RunError.exit_status)

    threading.Thread(target=watch, daemon=True).start()


def _on_threads(
    worker: Worker, bounds: Bounds, execution: Execution, jobs: int, keep: Keep, tick: Tick
) -> None:
    watchdog, keeping, is_over = Watchdog(execution.look), threading.Lock(), False

    def tell(games: int) -> None:
        with watchdog.unless_called_off():
            tick(games)

    def play() -> None:
        tasks = (joblib.delayed(worker.play)(*each, watchdog, tell) for each in bounds)
        for chunk in _parallel("threading", jobs)(tasks):
            with keeping:
                if is_over:
                    return
                keep(*chunk)

    try:
        watchdog.attend(play)
    finally:
        with keeping:  # the store is the caller's again
            is_over = True
