"""Saying how long the whole of a piece of work will take: early, and then seldom enough for a log."""

import logging
import math

from simcore.reporting.text import counted
from simcore.runs.pace import Clock

FIRST_SECONDS = 3.0  # of play, before the pace is worth anything
WORTH_SAYING = 15.0  # seconds left
LEAST_GAP, MOST_GAP = 15.0, 1800.0  # between messages
_LOG = logging.getLogger("simcore")


class Forecaster:
    """It speaks again when half of the time has gone, or when it turns out to have been wrong by half."""

    def __init__(self) -> None:
        self._said_at, self._said = -math.inf, math.inf

    def __call__(self, clock: Clock) -> None:
        now, left = clock.seconds, clock.seconds_left
        gap = now - self._said_at
        if left is None or left < WORTH_SAYING or now < FIRST_SECONDS or gap < LEAST_GAP:
            return
        is_due = gap >= min(self._said / 2, MOST_GAP)
        if is_due or not 2 / 3 < left / (self._said - gap) < 3 / 2:
            self._said_at, self._said = now, left
            _LOG.info("About %s left in all.", duration(left))


def duration(seconds: float) -> str:
    if seconds < 55:
        return counted(5 * round(seconds / 5), "second")
    unit, size = (
        ("minute", 60) if seconds < 6_000 else ("hour", 3_600) if seconds < 172_800 else ("day", 86_400)
    )
    return counted(round(seconds / size), unit)
