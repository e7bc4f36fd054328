"""Playing one chunk of a job, and handing it back as Parquet."""

import ctypes
import io
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
import polars as pl

from simcore.engine.experiment import Batch, Trial, play_batch
from simcore.engine.native.build import compiled
from simcore.engine.primitives import clear
from simcore.engine.records import Row, to_numpy
from simcore.engine.shapes import U8
from simcore.runs.arena import Arena, Code
from simcore.runs.job import Job
from simcore.runs.limits import as_metadata
from simcore.runs.watchdog import Watchdog

SLICE_SECONDS = 0.1  # how long compiled code runs between moves of the progress bar
MOST_IN_SLICE = 1 << 13
ROWS_BYTES = 1 << 19

Tick = Callable[[int], None]
Chunk = tuple[int, int, bytes]  # start, stop, Parquet


class Worker:
    """A job's code, with an arena for each thread that is playing it."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._code = Code.of(job)
        self._trial = compiled(job.trial, label="the experiment")
        self._play_batch = compiled(play_batch)
        self._idle: SimpleQueue[_Bench] = SimpleQueue()
        self._whole = hasattr(job.row, "_whole")  # then a game has one row, with the bytes of all its own

    def play(
        self, start: int, stop: int, watchdog: Watchdog | None = None, tick: Tick = lambda games: None
    ) -> Chunk:
        """`tick` hears of the games as they finish. Without a watchdog, it is played under its own."""
        if watchdog is None:
            own = Watchdog()
            return own.attend(lambda: self.play(start, stop, own, tick))
        parts, tallies, first = [], [], start
        for trials, rows in self.slices(start, stop, watchdog):
            counts = trials["rows"]
            tallies.append(trials.copy())
            parts.append(self._columns(np.arange(first, first + len(counts)), counts, rows))
            first += len(counts)
            tick(len(counts))
        frame = pl.DataFrame({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
        content = io.BytesIO()
        # Packed bytes would take longer to compress than their games take to play.
        frame.write_parquet(
            content,
            compression="uncompressed" if self._whole else "lz4",
            statistics=False,
            metadata=as_metadata(np.concatenate(tallies)),
        )
        return start, stop, content.getvalue()

    def slices(self, start: int, stop: int, watchdog: Watchdog) -> Iterator[tuple[Any, Any]]:
        """A few games at a time: each one's `Trial`, and the rows' bytes. The next overwrite them."""
        try:
            bench = self._idle.get_nowait()
        except Empty:
            bench = _Bench(self)
        while start < stop:
            with watchdog.over(bench.arena):
                trials, rows = bench.play_slice(start, stop)
            start += len(trials)
            yield trials, rows
        self._idle.put(bench)

    def _columns(self, games: Any, counts: Any, raw: Any) -> dict[str, Any]:
        rows = raw.view(self.job.row._shape.dtype)
        if self._whole:
            content, stops = raw.tobytes(), pairwise([0, *(counts.cumsum() * rows.itemsize).tolist()])
            return {"game": games, "rows": np.array([content[start:stop] for start, stop in stops], object)}
        games = np.repeat(games, counts)
        columns = {"game": games, "seating": (games % len(self.job.seatings)).astype(np.int16)}
        for name in rows.dtype.names:
            if rows[name].ndim == 1:
                columns[name] = rows[name]
            else:
                columns |= {f"{name}_{seat}": rows[name][:, seat] for seat in range(len(self.job.lineup))}
        return {name: column.copy() for name, column in columns.items()}


class _Bench:
    """One thread's arena and buffers."""

    def __init__(self, worker: Worker) -> None:
        job = worker.job
        self._play_batch = worker._play_batch
        self.arena = Arena(job, worker._code)
        design: Row[int] = Row(U8, len(job.design))
        ctypes.memmove(design._address, job.design, len(job.design))
        self._batch = batch = Batch()
        batch.trial, batch.design = worker._trial, design  # type: ignore[assignment]
        batch.row_size, batch.most_rows = job.row._shape.dtype.itemsize, job.most_rows
        self._trials: Row[Trial] = Row(Trial, MOST_IN_SLICE)
        self._rows: Row[int] = Row(U8, ROWS_BYTES + batch.row_size * batch.most_rows)
        self._size, self._written = 1, 0

    def _run(self, first: int, games: int = 1) -> int:
        return int(self._play_batch(self.arena.table, self._batch, first, self._trials[:games], self._rows))

    def play_slice(self, first: int, stop: int) -> tuple[Any, Any]:
        clear(self._rows[: self._written])
        self._written = len(self._rows)  # should the slice fail
        began = time.perf_counter()
        with self.arena.watching(self._run):
            played = self._run(first, min(self._size, stop - first))
        pace = played / max(time.perf_counter() - began, 1e-6)
        self._size = max(1, min(int(pace * SLICE_SECONDS), 8 * self._size, MOST_IN_SLICE))
        trials = to_numpy(self._trials[:played])
        used = int(trials["rows"].sum()) * self._batch.row_size
        self._written = min(used + self._batch.most_rows * self._batch.row_size, len(self._rows))
        return trials, to_numpy(self._rows[:used])


@lru_cache(maxsize=4)
def _worker_for(job: bytes) -> Worker:
    return Worker(Job.unpacked(job))


def play_packed(job: bytes, start: int, stop: int) -> Chunk:
    """What another process or machine is asked to do."""
    return _worker_for(job).play(start, stop)
