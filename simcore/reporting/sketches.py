"""The shared charts laid out for a page, where `charts.html` draws them. Places are in percent.

Their text is the page's own, so it keeps its size on a phone, follows the theme and can hold links.
"""

import math
from collections.abc import Iterable, Sequence
from functools import singledispatch
from itertools import chain, groupby
from typing import Any

from simcore.reporting.charts import (
    BESIDE,
    COLOURS,
    MOST_CURVES,
    Bars,
    Curves,
    Dots,
    HeatMap,
    breadth,
    short,
    with_unit,
)
from simcore.reporting.text import bare, estimate, exists, in_points, number

Sketch = dict[str, Any]
MARGIN = 0.04  # of an axis, at each end


class Scale:
    def __init__(
        self, values: Iterable[float | None], spec: str = "", ticks: int = 5, whole: bool = False
    ) -> None:
        from matplotlib.ticker import MaxNLocator

        known = [value for value in values if value is not None and exists(value)] or [0]
        least, most = min(known), max(known)
        margin = MARGIN * (most - least) or abs(most) / 10 or 1
        self.least, self.most = least - margin, most + margin
        locator = MaxNLocator(ticks, steps=[1, 2, 5, 10], min_n_ticks=1 if whole else 3, integer=whole)
        factor, unit = (100, "%" * (not in_points(spec))) if spec.endswith("%") else (1, "")
        self.ticks = [
            (self(value), f"{round(value * factor, 9) + 0:,.10g}{unit}")
            for value in locator.tick_values(self.least, self.most)
            if self.least <= value <= self.most
        ]

    def __call__(self, value: float | None) -> float | None:
        if value is None or not exists(value):
            return None
        return round(100 * (value - self.least) / (self.most - self.least), 1)

    def held(self, value: float) -> float | None:
        """A line to what is off the scale stops at the edge."""
        place = self(value)
        return place and min(max(place, 0), 100)


@singledispatch
def sketch(chart: object) -> Sketch | None:
    """None for a plot that only matplotlib can draw."""
    return None


def _look(index: int, tone: str = "") -> Sketch:
    return {"colour": tone or f"c{index % len(COLOURS)}", "shape": index}


@sketch.register
def _dots(chart: Dots) -> Sketch:
    reach, notes = chart.reach, list(chart.off_scale())
    scale = Scale([*reach.kept(chain(*chart.figures)), chart.reference, *chart.band], chart.format)
    series = chart.groups(chart.series)
    looks = {name: _look(index, chart.tone(name)) for index, name in enumerate(series)}
    marks = {}
    for name, rows in series.items():
        for row in rows:
            value, low, high, beside = (column[row] for column in chart.figures)
            places = [scale.held(each if exists(each) else value) for each in (value, low, high)]
            told = estimate(value, low, high, chart.format)
            marks[row] = looks[name] | {"places": places, "beside": scale.held(beside), "told": told}
            marks[row] |= {"is_off": reach.side(value), "beside_is_off": reach.side(beside)}
            marks[row]["notes"] = {side: text for noted, side, text in notes if noted == row}
    return {
        "kind": "dots",
        "lines": [
            (number(name), [marks[row] for row in rows]) for name, rows in chart.groups(chart.label).items()
        ],
        "ticks": scale.ticks,
        "reference": scale(chart.reference),
        "band": [scale(each) for each in chart.band],
        "axis": with_unit(chart.axis, chart.format),
        "legend": [(number(name), look) for name, look in looks.items() if chart.series],
        "beside": chart.beside and chart.beside[1],
        "sides": {side for _, side, _ in notes},
        "notes": [BESIDE] * bool(notes),
    }


@sketch.register
def _curves(chart: Curves) -> Sketch:
    series, places = chart.groups(chart.series), chart.places_across
    apart = len(series) > MOST_CURVES
    most = 3 if apart else 6

    def spaced(place: float) -> float:
        return math.log10(max(place, 1)) if chart.log else place

    spots = [spaced(place) for place in places.values()]
    across = Scale(spots, ticks=most + 2, whole=all(float(each).is_integer() for each in spots))
    if chart.is_uneven or chart.log:
        across.ticks = [
            (across(spaced(places[cell])), short(cell, 12, 1)) for cell in chart.ticks_across(most - 2)
        ]
    up = Scale([*chart.reach.kept(chain(*chart.figures)), chart.reference], chart.format, 3 if apart else 4)
    lines = []
    for index, (name, rows) in enumerate(series.items()):
        drawn = [
            [(across(spaced(x)), *map(up, figures)) for x, *figures in each] for each in chart.stretches(rows)
        ]
        lines.append(_look(0 if apart else index) | {"name": number(name), **_strokes(drawn)})
    return {
        "kind": "curves",
        "panels": [(line["name"], [line]) for line in lines] if apart else [("", lines)],
        "across": across.ticks,
        "ticks": up.ticks,
        "reference": up(chart.reference),
        "axis": with_unit(chart.axis, chart.format),
        "across_axis": chart.across_axis,
        "legend": [(line["name"], line) for line in lines if chart.series and not apart],
        "notes": chart.off_scale(),
    }


def _strokes(stretches: Sequence[Sequence[tuple[Any, ...]]]) -> Sketch:
    """From (across, value, low, high). A missing figure breaks the line, and a missing bound the band."""

    def runs(*places: int) -> list[list[tuple[Any, ...]]]:
        def is_whole(point: tuple[Any, ...]) -> bool:
            return all(point[place] is not None for place in places)

        return [list(run) for points in stretches for known, run in groupby(points, is_whole) if known]

    def path(corners: Iterable[tuple[float, float]]) -> str:
        return "M" + "L".join(f"{x:g} {100 - y:.1f}" for x, y in corners)

    bands = (
        [*((x, low) for x, _, low, _ in run), *((x, high) for x, *_, high in run[::-1])] for run in runs(2, 3)
    )
    points = [point[:2] for run in runs(1) for point in run if 0 <= point[1] <= 100]
    return {
        "line": "".join(path(point[:2] for point in run) for run in runs(1)),
        "band": "".join(f"{path(band)}z" for band in bands),
        "points": points if sum(map(len, stretches)) <= 30 else [],
    }


@sketch.register
def _heat(chart: HeatMap) -> Sketch:
    rows, columns, frame = chart.places(chart.row), chart.places(chart.column), chart.frame
    cells = zip(frame[chart.row], frame[chart.column], frame[chart.value], strict=True)
    values = {(row, column): value for row, column, value in cells if exists(value)}
    least, most = chart.span
    neutral = least if chart.reference is None else chart.reference

    def cell(value: float | None) -> tuple[str, int | None]:
        """Its text, and its depth of colour from -100 to 100, or None if it is off the scale."""
        if value is None:
            return "", 0
        depth = round(100 * (value - neutral) / (most - neutral or 1))
        return bare(value, chart.format), None if chart.reach.side(value) else depth

    names = [short(name, 24, 1) for name in columns]
    return {
        "kind": "heat",
        "columns": names,
        "upright": max(map(breadth, names), default=0) > 5,
        "lines": [(number(row), [cell(values.get((row, column))) for column in columns]) for row in rows],
        "axis": with_unit(chart.axis, chart.format),
        "row_axis": chart.row_axis,
        "column_axis": chart.column_axis,
        "legend": [],
        "notes": chart.off_scale(),
    }


@sketch.register
def _bars(chart: Bars) -> Sketch:
    series, lines = chart.groups(chart.series), chart.groups(chart.label)
    looks = {row: _look(index) for index, rows in enumerate(series.values()) for row in rows}
    spans = {}
    for rows in lines.values():
        ends = {True: 0.0, False: 0.0}
        for row, value in zip(rows, chart.numbers(chart.value, rows), strict=True):
            if exists(value):
                spans[row] = sorted((ends[value < 0], ends[value < 0] + value)), number(value, chart.format)
                ends[value < 0] += value
    scale = Scale((end for ends, _ in spans.values() for end in ends), chart.format)
    marks = {
        row: looks[row] | {"span": list(map(scale, ends)), "told": told}
        for row, (ends, told) in spans.items()
    }
    return {
        "kind": "bars",
        "lines": [
            (number(name), [marks[row] for row in rows if row in marks]) for name, rows in lines.items()
        ],
        "ticks": scale.ticks,
        "reference": None,
        "band": [],
        "sides": set(),
        "notes": [],
        "axis": with_unit(chart.axis, chart.format),
        "legend": [
            (number(name), looks[rows[0]] | {"shape": 1}) for name, rows in series.items() if chart.series
        ],
    }
