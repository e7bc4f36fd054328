"""Keeping a folder of what can be made again within a size. What was used longest ago goes first.

A file's or folder's time says when it was last used. Nothing goes within a day of that, so no command,
in this process or another, loses what it is working with.
"""

import logging
import math
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from simcore.errors import RunError
from simcore.files import write_whole

HOUR, DAY = 3600, 86_400
MEGABYTE = 10**6
BLOCK = 4096  # the least that a file takes on disk
STAMP = ".measured"


class Kept(NamedTuple):
    used: float
    size: int
    path: Path


class Bound(NamedTuple):
    variable: str  # of the environment, which sets it
    default: int  # megabytes

    @property
    def size(self) -> float:
        text = os.environ.get(self.variable, "").strip()
        return MEGABYTE * (_megabytes(self.variable, text) if text else self.default)

    def is_due(self, folder: Path) -> bool:
        """Measuring a large folder takes a while. It is done once an hour, or when the bound changes."""
        stamp, size = folder / STAMP, self.size
        if size == math.inf:
            return False
        with suppress(OSError):
            if abs(_age(stamp)) < HOUR and stamp.read_bytes() == str(size).encode():
                return False
        with suppress(RunError):
            write_whole(stamp, str(size))
        return True

    def announce(self, place: str, gone: list[Kept], afterwards: str) -> None:
        if gone:
            logging.getLogger("simcore").warning(
                f"To make room, simcore deleted the oldest {len(gone):,} of {place} "
                f"({sum(each.size for each in gone) / MEGABYTE:,.1f} MB). {afterwards} "
                f"To keep more, set {self.variable} above {self.size / MEGABYTE:g}."
            )


@cache
def _megabytes(variable: str, text: str) -> float:
    with suppress(ValueError):
        if float(text) >= 0:
            return float(text)
    logging.getLogger("simcore").warning(
        f"{variable} must be a number of megabytes, such as 5000, not {text!r}. So nothing is deleted."
    )
    return math.inf


def mark_used(path: Path) -> None:
    with suppress(OSError):  # it may be on a disk that we can only read
        if _age(path) > HOUR:
            os.utime(path)


def is_idle(path: Path) -> bool:
    return _age(path) > DAY + HOUR  # its time may lag its use by an hour


def make_room(kept: Iterable[Kept], most: float, remove: Callable[[Path], object]) -> list[Kept]:
    """Remove the oldest until the rest fit, and return them. One that is in use is passed over."""
    oldest_first, gone = sorted(kept), []
    excess = sum(each.size for each in oldest_first) - most
    for each in oldest_first:
        if excess <= 0:
            break
        with suppress(OSError, RunError):
            if not each.path.exists():  # another simcore is making room too
                excess -= each.size
            elif is_idle(each.path):
                remove(each.path)
                gone.append(each)
                excess -= each.size
    return gone


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
