"""How many lines of play reached a limit that only keeps a game finite. Each chunk carries its own count."""

import base64
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from io import BytesIO
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simcore.games.contract import RuleSet
from simcore.runs.plan import Plan

BROKEN = 0.05  # the share at a limit from which figures describe the limit, and not the game
_KEY = "simcore.endings"


class Reached(NamedTuple):
    endings: int = 0  # of games and of their forks
    capped: int = 0

    def plus(self, other: "Reached") -> "Reached":
        return Reached(self.endings + other.endings, self.capped + other.capped)


def is_broken(rules: RuleSet, reached: Reached) -> bool:
    return reached.capped >= max(BROKEN * reached.endings, 1) and not rules.game.limit(rules).is_rule


def as_metadata(trials: Any) -> dict[str, str]:
    """Game by game, so that the count doesn't depend on where the chunks end."""
    counts = np.stack([trials["endings"], trials["capped"]]).astype("<i4")
    return {_KEY: base64.b64encode(zlib.compress(counts.tobytes(), 1)).decode()}


def reached_in(chunk: bytes, games: int | None = None) -> Reached:
    """In all its games, or in the first so many."""
    packed = base64.b64decode(pl.read_parquet_metadata(BytesIO(chunk))[_KEY])
    counts = np.frombuffer(zlib.decompress(packed), "<i4").reshape(2, -1)
    return Reached(*counts[:, :games].sum(axis=1, dtype=np.int64).tolist())


Ledger = dict[object, tuple[Plan, Reached]]  # by run
_ledgers: ContextVar[tuple[Ledger, ...]] = ContextVar("ledgers", default=())


@contextmanager
def counting() -> Iterator[Ledger]:
    """Hears of every run that is played in the block."""
    token = _ledgers.set((*_ledgers.get(), {}))
    try:
        yield ledger()
    finally:
        _ledgers.reset(token)


def ledger() -> Ledger:
    """The innermost."""
    return _ledgers.get()[-1] if _ledgers.get() else {}


def enter(run: object, plan: Plan, reached: Reached) -> None:
    for each in _ledgers.get():
        each[run] = plan, reached
