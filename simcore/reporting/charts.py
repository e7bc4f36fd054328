"""The shared kinds of plot. Each takes a long frame and the names of its columns, and is a Plot's `draw`.

Rows are drawn in the frame's order. `drawing` draws them with matplotlib and `sketches` in HTML, and
what the two must agree on is settled here.
"""

import math
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import chain, groupby
from typing import Any

from simcore.reporting.scales import Reach, reach_of
from simcore.reporting.text import BOUNDS, POINTS, bare, exists, in_points, number, plain
from simcore.reporting.verdict_words import tone_of

# Red is what is wrong, green what is sound and grey what isn't known. No series takes those.
COLOURS = ("#0072b2", "#a457b8", "#333333", "#56b4e9", "#8c6d46", "#cc79a7")
MOST_CURVES = 6
MOST_SET_APART = 3  # far-out places across, each of which takes room from the rest
OFF = "off the scale"
BESIDE = f"A number after an arrow is {OFF}."


@dataclass
class Chart:
    frame: Any  # a polars frame, or a dict of lists

    def __post_init__(self) -> None:
        # Plain lists can go to another process to be drawn.
        if not isinstance(self.frame, dict):
            self.frame = self.frame.to_dict(as_series=False)
        value = vars(self).get("value")
        if vars(self).get("interval") == BOUNDS and f"{value}_low" in self.frame:  # it has bounds of its own
            self.interval: tuple[str, str] | None = f"{value}_low", f"{value}_high"

    def numbers(self, key: str | None, rows: Iterable[int]) -> list[float]:
        cells = self.frame[key] if key else None
        return [float(cells[row]) if cells and exists(cells[row]) else math.nan for row in rows]

    def groups(self, key: str | None) -> dict[Any, list[int]]:
        """The rows that have each value of a column, in order of appearance."""
        groups: dict[Any, list[int]] = {}
        for row, cell in enumerate(self.frame[key] if key else [None] * len(next(iter(self.frame.values())))):
            groups.setdefault(cell, []).append(row)
        return groups

    def places(self, key: str) -> dict[Any, int]:
        return {cell: place for place, cell in enumerate(self.groups(key))}

    def columns(self, *keys: str | None) -> list[list[float]]:
        return [self.numbers(key, range(len(next(iter(self.frame.values()))))) for key in keys]


@dataclass
class Dots(Chart):
    """An estimate and its interval for each label."""

    label: str
    value: str
    _: KW_ONLY
    interval: tuple[str, str] | None = BOUNDS
    axis: str = ""
    format: str = ""  # a format spec; one that ends in % makes an axis of percentages
    reference: float | None = None  # a line to judge against, such as 0 or an even share
    series: str | None = None  # a column that sets shape and colour: a verdict, a strategy
    beside: tuple[str, str] | None = None  # a column drawn as a hollow mark, and its name in the legend
    band: Sequence[float] = ()  # shaded

    def tone(self, name: object) -> str:
        """Verdicts have the same colours everywhere."""
        return tone_of(str(name)) if self.series == "verdict" else ""

    @cached_property
    def figures(self) -> list[list[float]]:
        """The values, their two bounds, and the hollow marks."""
        return self.columns(self.value, *(self.interval or (None, None)), self.beside and self.beside[0])

    @cached_property
    def reach(self) -> Reach:
        return reach_of(chain(*self.figures), self.format, (self.reference, *self.band))

    def off_scale(self) -> Iterator[tuple[int, int, str]]:
        """What to write beside the plot: for which row, on which side, and the words."""
        lines, (values, lows, highs, hollow) = self.groups(self.label), self.figures
        for row, label in enumerate(self.frame[self.label]):
            value, low, high, other = (bare(each[row], self.format) for each in self.figures)
            whose = ""
            if self.series and len(lines[label]) > 1:
                whose = f"{short(self.frame[self.series][row], 12, 1)}: "
            for side, ends, end in ((-1, lows, f"from {low}"), (1, highs, f"up to {high}")):
                said = [value] if self.reach.side(values[row]) == side else []
                said += [end] * (not said and self.reach.side(ends[row]) == side)
                if self.beside and self.reach.side(hollow[row]) == side:
                    said.append(f"{self.beside[1]} {other}")
                if words := "; ".join(said):
                    yield row, side, f"{'← ' if side < 0 else '→ '}{whose}{words}"


@dataclass
class Curves(Chart):
    """A line with its band for each series. Many series get a small panel each."""

    across: str  # numbers, or words that are spaced evenly
    value: str
    _: KW_ONLY
    interval: tuple[str, str] | None = BOUNDS
    across_axis: str = ""
    axis: str = ""
    format: str = ""
    reference: float | None = None
    series: str | None = None
    log: bool = False  # a logarithmic scale across

    @cached_property
    def figures(self) -> list[list[float]]:
        """The values, and their two bounds."""
        return self.columns(self.value, *(self.interval or (None, None)))

    @cached_property
    def reach(self) -> Reach:
        return reach_of(chain(*self.figures), self.format, [self.reference])

    @property
    def is_worded(self) -> bool:
        return any(isinstance(cell, str | bool) or cell is None for cell in self.frame[self.across])

    @property
    def is_uneven(self) -> bool:
        """Then only its own cells can be marked across."""
        return self.is_worded or bool(self.far_across)

    @cached_property
    def far_across(self) -> list[Any]:
        """The nearest first."""
        cells = [] if self.is_worded or self.log else list(self.groups(self.across))
        far = sorted(filter(reach_of(cells).side, cells), key=abs)
        return far if len(far) <= MOST_SET_APART else []

    @cached_property
    def places_across(self) -> dict[Any, Any]:
        """Where each cell lies. One that is far out lies a step beyond the rest."""
        if self.is_worded:
            return self.places(self.across)
        places = {cell: cell for cell in self.frame[self.across] if cell not in self.far_across}
        step = (max(places, default=0) - min(places, default=0)) / 3
        for cell in self.far_across:
            places[cell] = max(places.values()) + step if cell > 0 else min(places.values()) - step
        return places

    def ticks_across(self, most: int) -> list[Any]:
        near = [cell for cell in self.places_across if cell not in self.far_across]
        return near[:: math.ceil(len(near) / most) or 1] + self.far_across

    def stretches(self, rows: Iterable[int]) -> list[list[tuple[float, ...]]]:
        """A series as (place, value, low, high). No line leads to a point that is not to scale across."""
        cells, places = self.frame[self.across], self.places_across
        ordered = sorted(rows, key=lambda row: places[cells[row]])
        return [
            [(places[cells[row]], *(column[row] for column in self.figures)) for row in stretch]
            for _, stretch in groupby(ordered, lambda row: cells[row] in self.far_across and cells[row])
        ]

    def off_scale(self) -> list[str]:
        """What to write under the plot."""
        notes = [f"Across, {number(cell)} is {OFF}." for cell in self.far_across]
        for name, rows in self.groups(self.series).items():
            far = {row: self._far_in(row) for row in rows if self._far_in(row)}
            where = [f"at {short(self.frame[self.across][row], 12, 1)}" for row in far if len(far) == 1]
            where += [f"for {short(name, 24, 1)}"] * bool(self.series)
            notes += _note([*chain(*far.values())], self.format, " ".join(where))
        return notes

    def _far_in(self, row: int) -> list[float]:
        value, low, high = (column[row] for column in self.figures)
        return [value] if self.reach.side(value) else [*filter(self.reach.side, (low, high))]


@dataclass
class HeatMap(Chart):
    """A value for each pair of a row and a column. Missing pairs are hatched."""

    row: str
    column: str
    value: str
    _: KW_ONLY
    row_axis: str = ""
    column_axis: str = ""
    axis: str = ""
    format: str = ""
    reference: float | None = None  # the neutral value, with a colour for each side of it
    spanning: tuple[float, ...] = ()  # more values that the colours cover, so that maps can share a scale

    @cached_property
    def known(self) -> list[float]:
        return [*filter(exists, *self.columns(self.value))]

    @cached_property
    def reach(self) -> Reach:
        return reach_of([*self.known, *self.spanning], self.format, [self.reference])

    @property
    def span(self) -> tuple[float, float]:
        """The values at the two ends of the colours."""
        kept = self.reach.kept([*self.known, *self.spanning]) or [0]
        least, most = min(kept), max(kept)
        if self.reference is None:
            return least, most
        half = max(most - self.reference, self.reference - least) or 1
        return self.reference - half, self.reference + half

    def off_scale(self) -> list[str]:
        """What to write under the plot."""
        notes = []
        for name, rows in self.groups(self.row).items():
            far = [*filter(self.reach.side, self.numbers(self.value, rows))]
            notes += _note(far, self.format, f"for {short(name, 24, 1)}")
        return notes


@dataclass
class Bars(Chart):
    """A bar for each label, stacked from its parts."""

    label: str
    value: str
    _: KW_ONLY
    series: str | None = None  # the column that names the part
    axis: str = ""
    format: str = ""


def _note(far: Sequence[float], spec: str, where: str) -> list[str]:
    """The name comes last, since one written from right to left would reorder the numbers after it."""
    ends = " to ".join(dict.fromkeys(bare(end(far), spec) for end in (min, max) if far))
    return [f"{OFF.capitalize()}: {ends} {where}".strip()] if far else []


def breadth(text: str) -> int:
    """In Latin letters. Those of Chinese, Japanese and Korean are twice as broad."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def short(name: object, width: int = 26, lines: int = 2) -> str:
    """A name as a label. A long one loses its middle, since names often differ only at their ends."""
    text = plain(number(name))
    width = width * len(text) // breadth(text) if text else width
    room = width * lines
    while True:
        cut = (
            text
            if len(text) <= room
            else f"{text[: room * 2 // 3]}…{text[len(text) - max(room // 3 - 1, 0) :]}"
        )
        wrapped = textwrap.wrap(cut, width)
        if len(wrapped) <= lines:
            return "\n".join(wrapped)
        room -= 3


def with_unit(label: str, spec: str) -> str:
    return f"{label}, in {POINTS}" if label and in_points(spec) else label
