"""What a run is: the plan that decides its games, and the execution that only decides how they are played."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from simcore.engine.contract import NO_ITEM
from simcore.engine.experiment import GAMES, Experiment
from simcore.engine.strategy import Strategy
from simcore.games.contract import RuleSet

SMALLEST_CHUNK = 32


class Progress(Protocol):
    def advance(self, games: int) -> None: ...
    def close(self) -> None: ...


class Stopped(BaseException):
    """Ends a run as Ctrl-C would."""


@dataclass(frozen=True)
class Entrant:
    """One player of a lineup, perhaps restricted."""

    strategy: Strategy
    barred_item: int = NO_ITEM
    barred_kinds: int = 0  # a bit for each kind of action, taken only when nothing else is legal
    label: str = ""

    @property
    def name(self) -> str:
        return self.label or self.strategy.name


@dataclass(frozen=True)
class Plan:
    """All that decides a run's games."""

    rules: RuleSet
    lineup: tuple[Entrant, ...]
    seed: int = 0
    experiment: Experiment = GAMES


@dataclass(frozen=True)
class Execution:
    jobs: int | None = None  # None: all cores
    backend: str = "threads"
    scheduler: str | None = None
    chunk_size: int | None = None
    out: Path | None = None
    progress: Callable[[str, int], Progress] | None = None
    wanted: Callable[[], bool] | None = None  # asked several times a second, to end the work early

    def look(self) -> None:
        if self.wanted and not self.wanted():
            raise Stopped


def chunk_bounds(
    games: int, largest: int, size: int | None = None, alone: bool = False
) -> Iterator[tuple[int, int]]:
    """Chunks grow with the index, so that short runs and slow players still share out among workers.

    A worker that is `alone` shares with nobody, so all its chunks are as large as the last.
    """
    start = 0
    smallest = min(max(1 << games.bit_length() >> 5, SMALLEST_CHUNK), 512)  # each costs some milliseconds
    while start < games:
        index = games - 1 if alone else start
        step = size or min(max(1 << index.bit_length() >> 3, smallest), largest)
        yield start, min(start + step, games)
        start += step
