"""A run: the games of a plan, played in chunks as far as they are asked for, and read back in batches."""

import hashlib
import json
import time
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import polars as pl

from simcore.inputs.rules import rules_to_json
from simcore.runs import limits
from simcore.runs.job import Job, playing_code, strategy_code
from simcore.runs.manifest import FORMAT, KIND
from simcore.runs.pace import clock
from simcore.runs.plan import Execution, Plan, Progress, chunk_bounds
from simcore.runs.store import FolderStore, Span, TemporaryStore
from simcore.version import __version__

if TYPE_CHECKING:
    from simcore.runs.worker import Worker

BATCH_ROWS = 1 << 17
RUNS_FOLDER = "runs"


class Run:
    def __init__(self, plan: Plan, execution: Execution | None = None) -> None:
        self.plan = plan
        self.execution = execution or Execution()
        self.job = Job.of(plan)
        self.games = 0  # how many have been asked for
        self.played = 0  # how many of those were played now, not found stored
        self.seconds = 0.0  # spent on playing those
        self.reached = limits.Reached()  # in the games that have been asked for
        self._reached: dict[Span, limits.Reached] = {}
        self._name = object()  # in a ledger, which must not keep the run itself alive

    @cached_property
    def store(self) -> FolderStore | TemporaryStore:
        if self.execution.out is None:
            return TemporaryStore()
        manifest = _manifest(self.plan, self.job)
        name = f"{manifest['game'][:14]}-{self.plan.experiment.name[:10]}-{manifest['key'][:12]}"
        if folder := self.plan.rules.game.folder:  # it is no part of the key, so a game may be moved
            manifest["folder"] = folder.as_posix()
        return FolderStore(self.execution.out / RUNS_FOLDER / name, manifest)

    @cached_property
    def worker(self) -> "Worker":
        from simcore.runs.worker import Worker  # numba is slow to import, and a finished run needs none

        return Worker(self.job)

    def release(self) -> None:
        """Free the worker's buffers. They are made again if more games are asked for."""
        vars(self).pop("worker", None)

    def play(self, games: int, label: str = "") -> "Run":
        """See that the first `games` games are there, playing those that aren't."""
        largest, size = self.plan.experiment.largest_chunk, self.execution.chunk_size
        alone = self.execution.jobs == 1 and self.execution.backend != "dask"
        with self.store.writing(games):
            missing = _missing(chunk_bounds(games, largest, size, alone), sorted(self.store.chunks))
            clock().skip(1 - sum(stop - start for start, stop in missing) / max(games - self.games, 1))
            if missing:
                self._play(missing, label or f"{self.job.title}: {self.plan.experiment.name}")
        self.games, self.reached = games, self._reached_in(games)
        limits.enter(self._name, self.plan, self.reached)
        return self

    @property
    def is_broken(self) -> bool:
        return limits.is_broken(self.plan.rules, self.reached)

    def _reached_in(self, games: int) -> limits.Reached:
        total = limits.Reached()
        for span in self.store.chunks:
            if span[1] <= games:
                if span not in self._reached:
                    self._reached[span] = limits.reached_in(self.store.read(span))
                total = total.plus(self._reached[span])
            elif span[0] < games:
                total = total.plus(limits.reached_in(self.store.read(span), games - span[0]))
        return total

    def _play(self, missing: list[Span], label: str) -> None:
        from simcore.runs.backends import play_chunks

        with clock().paused():
            worker = self.worker  # compiled, and in the cache, before any other process needs it
        total = sum(stop - start for start, stop in missing)
        bar: Progress | None = self.execution.progress(label, total) if self.execution.progress else None
        advance = clock().meter(total)

        def keep(start: int, stop: int, content: bytes) -> None:
            self.store.keep(start, stop, content)
            self._reached[start, stop] = limits.reached_in(content)

        def tick(games: int) -> None:
            advance(games)
            self.execution.look()
            if bar:
                bar.advance(games)

        # Large chunks first: the small ones then keep every worker busy to the end.
        missing.sort(key=lambda span: span[0] - span[1])
        began = time.perf_counter()
        try:
            play_chunks(self.job, worker, missing, self.execution, keep, tick)
        finally:
            if bar:
                bar.close()
        self.seconds += time.perf_counter() - began
        self.played += total

    def frames(self, start: int = 0, stop: int | None = None) -> Iterator[pl.DataFrame]:
        """The rows of these games (by default all), in order, in batches of whole games and bounded size."""
        return read_frames(self.store, start, self.games if stop is None else stop)

    def frame(self) -> pl.DataFrame:
        """All the rows at once: for runs known to be small."""
        return pl.concat(self.frames())


def read_frames(store: FolderStore | TemporaryStore, start: int, stop: int) -> Iterator[pl.DataFrame]:
    batch: list[pl.DataFrame] = []
    for span in sorted(store.chunks):
        if span[1] <= start or span[0] >= stop:
            continue
        frame = pl.read_parquet(store.read(span))
        if span[0] < start or span[1] > stop:
            frame = frame.filter(pl.col("game").is_between(start, stop, closed="left"))
        batch.append(frame)
        if sum(each.height for each in batch) >= BATCH_ROWS:
            yield pl.concat(batch, rechunk=True)
            batch = []
    if batch:
        yield pl.concat(batch, rechunk=True)


def _missing(wanted: Iterable[Span], stored: list[Span]) -> list[Span]:
    """The parts of the wanted chunks that no stored chunk covers."""
    stops, missing = [stop for _, stop in stored], []
    for start, stop in wanted:
        for first, last in stored[bisect_right(stops, start) : bisect_left(stored, (stop, 0))]:
            if start < first:
                missing.append((start, first))
            start = last
        if start < stop:
            missing.append((start, stop))
    return missing


def _manifest(plan: Plan, job: Job) -> dict[str, Any]:
    distinct = {id(entrant.strategy): entrant.strategy for entrant in plan.lineup}
    codes = {key: strategy_code(strategy) for key, strategy in distinct.items()}
    strategies = [
        {
            "name": entrant.name,
            "source": entrant.strategy.source,
            "code": codes[id(entrant.strategy)],
            "weights": {name: weight.value for name, weight in entrant.strategy.weights.items()},
            "barred_item": entrant.barred_item,
            "barred_kinds": entrant.barred_kinds,
        }
        for entrant in plan.lineup
    ]
    deciding = {
        "game": plan.rules.game.name,
        "experiment": plan.experiment.name,
        "design": hashlib.sha256(job.design + job.rules).hexdigest()[:20],
        "code": job.code,
        "engine": playing_code(),
        "seed": plan.seed,
        "players": len(plan.lineup),
        "strategies": strategies,
        "rules": rules_to_json(plan.rules),
    }
    key = hashlib.sha256(json.dumps(deciding, sort_keys=True).encode()).hexdigest()
    return {"kind": KIND, "format": FORMAT, "version": __version__, "key": key, **deciding}
