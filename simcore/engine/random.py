"""Keyed random streams. A key is derived from (seed, game, purpose, turn), never from earlier draws."""

from simcore.engine.primitives import rarely, scale, splitmix
from simcore.engine.records import Record


class Stream(Record):
    """Its fields go together: set them only by `open_stream`."""

    key: int
    drawn: int
    ahead: int  # the next draw, worked out early so that nothing waits for it; 0 if it has yet to be


def derive(key: int, label: int) -> int:
    """An independent key for each label. It also serves as 64 random bits."""
    return splitmix(key, label + 1)


def open_stream(stream: Stream, key: int) -> None:
    stream.key = key
    stream.drawn = 0
    stream.ahead = derive(key, 0)


def draw(stream: Stream) -> int:
    """The stream's next 64 bits."""
    noise = derive(stream.key, stream.drawn) if rarely(stream.ahead == 0) else stream.ahead
    stream.drawn += 1
    stream.ahead = derive(stream.key, stream.drawn)
    return noise


def below(stream: Stream, bound: int) -> int:
    """A whole number from 0 to `bound` - 1, each as likely."""
    return scale(draw(stream), bound)


def uniform(stream: Stream) -> float:
    """A number from 0 up to, but not including, 1."""
    return below(stream, 1 << 53) / (1 << 53)
