"""Spreading chunks over threads, processes or a dask cluster, through joblib."""

import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, nullcontext
from typing import Any

import joblib

from simcore.errors import RunError, StrategyError
from simcore.runs.cluster import cluster_backend
from simcore.runs.job import Job
from simcore.runs.plan import Execution
from simcore.runs.worker import Chunk, Worker, play_packed

Bounds = Sequence[tuple[int, int]]
Keep = Callable[[int, int, bytes], None]
Tick = Callable[[int], None]


class _GivenUp(Exception):
    pass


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
            _on_threads(worker, bounds, jobs, keep, tick)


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
    return joblib.Parallel(jobs, backend=backend, return_as="generator_unordered", batch_size=1)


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


def _on_threads(worker: Worker, bounds: Bounds, jobs: int, keep: Keep, tick: Tick) -> None:
    given_up, busy = threading.Event(), threading.Semaphore(jobs)

    def look_up(games: int) -> None:
        if given_up.is_set():
            raise _GivenUp
        tick(games)

    def play(start: int, stop: int) -> Chunk:
        with busy:
            look_up(0)
            return worker.play(start, stop, look_up)

    try:
        for chunk in _parallel("threading", jobs)(joblib.delayed(play)(*each) for each in bounds):
            keep(*chunk)
    finally:
        given_up.set()
        for _ in range(jobs):  # Python must not exit while a thread is in compiled code
            busy.acquire(timeout=1)
        busy.release(jobs)
