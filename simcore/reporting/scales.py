"""Which numbers are so far out that a plot leaves them off its scale, lest they flatten the rest."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from simcore.reporting.text import bare, exists, in_points

FAR = 4  # times the room that the rest takes, with zero
MOST_OFF = 1 / 3  # of the numbers


@dataclass(frozen=True)
class Reach:
    """The least and the most that are on the scale."""

    least: float = -math.inf
    most: float = math.inf

    @property
    def is_cut(self) -> bool:
        return exists(self.most)

    def side(self, value: float) -> int:
        """-1 below the scale, 1 above it, and 0 on it or for a figure that doesn't exist."""
        return (value > self.most) - (value < self.least)

    def kept(self, values: Iterable[float]) -> list[float]:
        return [value for value in values if not self.side(value)]


def reach_of(values: Iterable[float], spec: str = "", marked: Iterable[float | None] = ()) -> Reach:
    """A few numbers are far out if a leap parts them from the rest. What is `marked` is always on the scale.

    The leap must outdo the one from the middle of the rest to its largest, so 1, 10, 100, 1000 is only a
    wide spread. Numbers that are written as zero have no shape to flatten, and no share is far out.
    """
    known, fixed = sorted(filter(exists, values), key=abs), [each for each in marked if each is not None]
    zero, is_share = bare(0.0, spec), spec.endswith("%") and not in_points(spec)
    sized = [value for value in known if bare(value, spec) != zero]
    for count in range(max(math.ceil(len(sized) * (1 - MOST_OFF) - 1e-9), 2), len(sized)):
        middle, largest, nearest = (abs(sized[place]) for place in ((count - 1) // 2, count - 1, count))
        if nearest > FAR * largest and nearest / largest > largest / middle and nearest > is_share:
            rest = [*(value for value in known if abs(value) <= largest), *fixed]
            if nearest > FAR * (max(*rest, 0) - min(*rest, 0)):
                return Reach(min(rest), max(rest))
    return Reach()
