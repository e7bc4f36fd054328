"""How far the whole of a piece of work has come, and so how long is left.

A run takes all that is left of the portion that it is played in. So work of several runs shares itself out
among them, with `steps` or `Portion`. The shares need only be rough.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self, TypeVar

T = TypeVar("T")


class Clock:
    """`moved` is called after each piece of progress, in any thread."""

    def __init__(self, moved: Callable[["Clock"], None] = lambda clock: None) -> None:
        self._moved = moved
        self.done = 0.0  # of the whole
        self.portions: list[Portion] = []
        self._skipped = 0.0  # what was done already, or not needed
        self._began: float | None = None

    @property
    def end(self) -> float:
        return self.portions[-1].end if self.portions else 1.0

    @property
    def seconds(self) -> float:
        """Since the first game, without compiling."""
        return 0.0 if self._began is None else time.monotonic() - self._began

    @property
    def seconds_left(self) -> float | None:
        earned = self.done - self._skipped
        return self.seconds * (1 - self.done) / earned if earned > 1e-12 else None

    def skip(self, share: float) -> None:
        """Of what is left of this portion."""
        gain = max(share, 0) * (self.end - self.done)
        self.done, self._skipped = self.done + gain, self._skipped + gain

    def meter(self, total: float) -> Callable[[float], None]:
        """Spreads what is left of this portion over so many games, and gives what to tell of them."""
        self._began = self._began or time.monotonic()
        each = (self.end - self.done) / total

        def advance(games: float) -> None:
            self.done += each * games
            self._moved(self)

        return advance

    @contextmanager
    def paused(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._began = self._began and self._began + time.monotonic() - began

    @contextmanager
    def timing(self) -> Iterator[Self]:
        """Makes this the clock of all the work in the block."""
        token = _clock.set(self)
        try:
            yield self
        finally:
            _clock.reset(token)


_clock: ContextVar[Clock] = ContextVar("clock")


def clock() -> Clock:
    return _clock.get(None) or Clock()


def is_timed() -> bool:
    return _clock.get(None) is not None


class Portion:
    """The block gets this share of what is left of the portion around it."""

    def __init__(self, share: float) -> None:
        self._clock = timer = clock()
        self.end = timer.done + min(share, 1) * (timer.end - timer.done)
        timer.portions.append(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        portions = self._clock.portions
        if self in portions:
            del portions[portions.index(self) :]
            self._clock.done = max(self._clock.done, self.end)


class Steps:
    """Portions that follow each other, by their weights."""

    def __init__(self, weights: Sequence[float]) -> None:
        self._weights = weights
        self._portion: Portion | None = None

    def begin(self, step: int) -> None:
        """Steps that are passed over give their shares to the later ones."""
        self.close()
        self._portion = Portion(self._weights[step] / (sum(self._weights[step:]) or 1))

    def close(self) -> None:
        if self._portion:
            self._portion.close()


def steps(items: Iterable[T], weight: Callable[[T], float] = lambda item: 1) -> Iterator[T]:
    """Each turn of the loop gets its share."""
    items = list(items)
    shares = Steps(list(map(weight, items)))
    try:
        for place, item in enumerate(items):
            shares.begin(place)
            yield item
    finally:
        shares.close()
