"""The few operations that compile to machine instructions of their own. These are their Python forms."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from simcore.engine.records import Record, Row, size_of, window

R = TypeVar("R", bound=Record)
F = TypeVar("F", bound=Callable[..., Any])
W = TypeVar("W", bound=Record | Row[Any])

MASK = 2**64 - 1
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
MIX_STEPS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))


def outlined(function: F) -> F:
    """Compile this function once, instead of into each of its callers."""
    vars(function)["outlined"] = True
    return function


def rarely(condition: bool) -> bool:
    """The condition, with a hint to keep the code that it leads to out of the way."""
    return condition


def may_log() -> bool:
    """False in code that is compiled without the log."""
    return True


def splitmix(key: int, count: int) -> int:
    """Output number `count` of splitmix64 seeded with `key`, as a signed 64-bit integer."""
    mixed = (key + count * GOLDEN_GAMMA) & MASK
    for shift, factor in MIX_STEPS:
        mixed = ((mixed ^ (mixed >> shift)) * factor) & MASK
    return ctypes.c_int64(mixed ^ (mixed >> 31)).value


def scale(noise: int, bound: int) -> int:
    """64 random bits as a number from 0 to `bound` - 1, keeping their unsigned order."""
    return ((noise & MASK) * bound) >> 64


def count_bits(members: int) -> int:
    return (members & MASK).bit_count()


def lowest_bit(members: int) -> int:
    """The lowest member of a bit set, or 64 if it is empty."""
    return (members & -members).bit_length() - 1 if members & MASK else 64


def bits(members: int) -> Iterator[int]:
    """The members of a bit set, lowest first."""
    return (bit for bit in range(64) if members >> bit & 1)


def local(kind: type[R]) -> R:
    """A zeroed record on the stack, for working things out.

    It lasts until its function returns or this line runs again. The compiler refuses any later use.
    """
    return kind()


def scratch(kind: type[R]) -> R:
    """Like `local`, but not zeroed when compiled: write each part before reading it."""
    return kind()


def clear(target: Record | Row[Any]) -> None:
    target._need_writable()
    ctypes.memset(target._address, 0, size_of(target))


def copy_record(target: W, source: W) -> None:
    """Copy a record over one of its kind, or a row over the start of another. They may overlap."""
    if size_of(source) > size_of(target):
        raise IndexError("the copy is out of range")
    copy_bytes(target, source, size_of(source))


def copy_bytes(target: Record | Row[Any], source: Record | Row[Any], size: int) -> None:
    """Copy `size` bytes, unchecked: for records whose kind the engine doesn't know."""
    target._need_writable()
    ctypes.memmove(target._address, source._address, size)
    target._kept.update(source._kept)


def clear_bytes(target: Record, size: int) -> None:
    target._need_writable()
    ctypes.memset(target._address, 0, size)


def read_only(record: R) -> R:
    seen: R = window(record._shape, record._address, False, record._kept)
    return seen


def as_record(kind: type[R], record: Record) -> R:
    """The same memory as another kind of record, unchecked: how an experiment sees its game's state."""
    seen: R = window(kind._shape, record._address, record._writable, record._kept)
    return seen
