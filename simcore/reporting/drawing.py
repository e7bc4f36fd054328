"""The shared charts, drawn by matplotlib.

Series differ in shape as well as colour, so that they read in colour-blind vision and in print.
"""

import math
from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from simcore.reporting.charts import (
    BESIDE,
    COLOURS,
    MOST_CURVES,
    OFF,
    Bars,
    Curves,
    Dots,
    HeatMap,
    breadth,
    short,
    with_unit,
)
from simcore.reporting.scales import Reach
from simcore.reporting.text import MISSING, bare, exists, in_points, one_line

TONES = {"wrong": "#c8401a", "sound": "#00875f", "open": "#7d8792", "plain": "#0072b2"}
LESS, MORE = COLOURS[4], COLOURS[0]
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":")
HATCHES = ("", "///", "||", "\\\\\\", "xx")
INK, MUTED = "#1d2733", "#66717e"
WIDTH = 6.2  # inches
NOTE_SIZE = 8.5


@singledispatch
def draw(chart: Any, figure: Figure) -> None:
    """What is no shared chart is a function of an empty figure."""
    chart(figure)


@draw.register
def _dots(chart: Dots, figure: Figure) -> None:
    lines, places = chart.groups(chart.label), chart.places(chart.label)
    deepest = max(map(len, lines.values()), default=1)
    axes = _rows_axes(figure, list(lines), 0.13 * (deepest - 1))
    height = {
        row: places[label] + (index - (len(rows) - 1) / 2) * 0.7 / deepest
        for label, rows in lines.items()
        for index, row in enumerate(rows)
    }
    legend, colours = [], dict[int, str]()
    for index, (name, rows) in enumerate(chart.groups(chart.series).items()):
        colour, heights = TONES.get(chart.tone(name), _pick(COLOURS, index)), [height[row] for row in rows]
        values = chart.numbers(chart.value, rows)
        colours |= dict.fromkeys(rows, colour)
        if chart.interval:
            lows, highs = (chart.numbers(key, rows) for key in chart.interval)
            for ends in (lows, highs):  # each half alone, since one bound may not exist
                axes.hlines(heights, values, ends, color=colour, linewidth=2)
        (mark,) = axes.plot(values, heights, _pick(MARKERS, index), color=colour, markersize=6, zorder=3)
        if chart.series:
            legend.append((mark, name))
    for label, rows in lines.items():
        if all(map(math.isnan, chart.numbers(chart.value, rows))):
            edge = axes.get_yaxis_transform()
            axes.text(0.99, places[label], MISSING, transform=edge, ha="right", va="center", color=MUTED)
    if chart.beside:
        others = chart.numbers(chart.beside[0], height)
        (mark,) = axes.plot(others, list(height.values()), "o", color=INK, fillstyle="none", markersize=9)
        legend.append((mark, chart.beside[1]))
    if chart.reference is not None:
        axes.axvline(chart.reference, color=INK, linewidth=1, linestyle="--")
    if chart.band:
        axes.axvspan(*chart.band, color="#e9eef4", zorder=0)
    axes.grid(axis="y", color="#f0f2f5")
    _scale(axes.xaxis, chart.axis, chart.format)
    if chart.reach.is_cut:
        axes.set_xlim(_limits(chart.reach))
        _write_beside(
            axes, [(side, height[row], colours[row], text) for row, side, text in chart.off_scale()]
        )
    _add_legend(figure, legend, [BESIDE] * chart.reach.is_cut)


def _write_beside(axes: Any, notes: Sequence[tuple[int, float, str, str]]) -> None:
    """Outside the axes, each on its side and at its height. The names make way for those on the left."""
    room = 0.0
    for side, height, colour, text in notes:
        look = {"ha": "left" if side > 0 else "right", "va": "center", "color": colour, "size": NOTE_SIZE}
        edge = {"xycoords": axes.get_yaxis_transform(), "textcoords": "offset points"}
        note = axes.annotate(text, (side > 0, height), (3 * side, 0), **edge, **look)
        room = max(room, (side < 0) * 0.6 * NOTE_SIZE * len(note.get_text()))
    axes.tick_params(axis="y", pad=3.5 + room)


@draw.register
def _curves(chart: Curves, figure: Figure) -> None:
    groups = chart.groups(chart.series)
    apart = len(groups) > MOST_CURVES
    lines = math.ceil(len(groups) / 3) if apart else 1
    figure.set_size_inches(WIDTH, 1 + 1.35 * lines if apart else 3.8)
    panels = list(figure.subplots(lines, 3 if apart else 1, squeeze=False, sharey=True).flat)
    legend = []
    for index, (name, rows) in enumerate(groups.items()):
        axes, look = (panels[index], 0) if apart else (panels[0], index)
        stretches, colour = chart.stretches(rows), _pick(COLOURS, look)
        marker = _pick(MARKERS, look) if len(rows) <= 30 else ""
        style = {"color": colour, "linestyle": _pick(DASHES, look), "markersize": 3 if apart else 5}
        for across, values, lows, highs in (zip(*points, strict=True) for points in stretches):
            if chart.interval:
                axes.fill_between(across, lows, highs, color=colour, alpha=0.16, linewidth=0)
                if len(across) == 1:
                    axes.vlines(across, lows, highs, color=colour)
            (line,) = axes.plot(across, values, marker=marker, **style)
        if apart:
            axes.set_title(short(name, 20), fontsize=9)
            axes.tick_params(labelsize=8)
        elif chart.series:
            legend.append((line, name))
    used = max(len(groups), 1) if apart else 1
    for axes in panels[used:]:
        axes.remove()
    for axes in panels[:used]:
        if chart.reference is not None:
            axes.axhline(chart.reference, color=INK, linewidth=1, linestyle="--")
        _scale(axes.yaxis, "" if apart else chart.axis, chart.format)
        _mark_across(chart, axes, 2 if apart else 6)
        if chart.reach.is_cut:
            axes.set_ylim(_limits(chart.reach))
    if apart:
        figure.supxlabel(one_line(chart.across_axis), fontsize=10)
        figure.supylabel(one_line(with_unit(chart.axis, chart.format)), fontsize=10)
    else:
        panels[0].set_xlabel(short(chart.across_axis, 60))
    _add_legend(figure, legend, chart.off_scale())


def _mark_across(chart: Curves, axes: Any, most: int) -> None:
    places = chart.places_across
    if chart.log:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:,g}")
        axes.xaxis.set_minor_formatter("")
    elif chart.is_uneven:
        cells = chart.ticks_across(most)
        axes.set_xticks([places[cell] for cell in cells], [short(cell, 12) for cell in cells])
    else:
        whole = all(float(cell).is_integer() for cell in places)
        axes.locator_params(axis="x", integer=whole, nbins=most + 2, min_n_ticks=1)
    if not chart.log and len(places) > 1:
        axes.update_datalim([(place, 0) for place in places.values()], updatey=False)


@draw.register
def _heat(chart: HeatMap, figure: Figure) -> None:
    rows, columns = chart.places(chart.row), chart.places(chart.column)
    grid = [[math.nan] * len(columns) for _ in rows]
    values = chart.numbers(chart.value, range(len(chart.frame[chart.value])))
    for row, column, value in zip(chart.frame[chart.row], chart.frame[chart.column], values, strict=True):
        grid[rows[row]][columns[column]] = value
    axes = _rows_axes(figure, list(rows), 0.06)
    axes.grid(False)
    known = [value for value in values if exists(value)]
    if not known:
        return
    least, most = chart.span
    edges = [[place - 0.5 for place in range(len(side) + 1)] for side in (columns, rows)]
    shades = LinearSegmentedColormap.from_list("", [LESS, "white", MORE][chart.reference is None :])
    colours = shades.with_extremes(under=INK, over=INK)
    mesh = axes.pcolormesh(*edges, grid, cmap=colours, vmin=least, vmax=most, rasterized=len(values) > 600)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.patch.set(hatch="///", edgecolor="#dde2e8")
    step = math.ceil(len(columns) / 30)
    names = [short(name, 24, lines=1) for name in columns][::step]
    upright = max(map(breadth, names)) * len(names) > 40
    axes.set_xticks(range(0, len(columns), step), names, rotation=90 if upright else 0)
    axes.tick_params(axis="x", labelsize=8 if len(names) > 16 else 10, labeltop=False)
    figure.set_figheight(figure.get_figheight() + 0.7 + (0.08 * max(map(breadth, names)) if upright else 0))
    axes.set(xlabel=short(chart.column_axis, 50), ylabel=short(chart.row_axis, 40))
    if (
        len(columns) * max((len(bare(value, chart.format)) for value in chart.reach.kept(known)), default=0)
        <= 52
    ):
        for row, line in enumerate(grid):
            for column, value in enumerate(line):
                text = bare(value, chart.format)
                if exists(value) and len(columns) * len(text) <= 52:
                    red, green, blue, _ = mesh.to_rgba(value)
                    ink = "white" if 0.3 * red + 0.59 * green + 0.11 * blue < 0.5 else "black"
                    axes.text(column, row, text, ha="center", va="center", color=ink, fontsize=NOTE_SIZE)
    gap = 0.1 / figure.get_figheight()
    bar = figure.colorbar(mesh, location="bottom", aspect=35, pad=gap)
    _scale(bar.ax.xaxis, chart.axis, chart.format)
    _add_legend(figure, [(Patch(color=INK), OFF)] * bool(notes := chart.off_scale()), notes)


@draw.register
def _bars(chart: Bars, figure: Figure) -> None:
    places = chart.places(chart.label)
    axes = _rows_axes(figure, list(places))
    ends: dict[tuple[int, bool], float] = {}
    legend = []
    for index, (name, rows) in enumerate(chart.groups(chart.series).items()):
        heights = [places[chart.frame[chart.label][row]] for row in rows]
        widths = [value if exists(value) else 0 for value in chart.numbers(chart.value, rows)]
        starts = []
        for height, width in zip(heights, widths, strict=True):
            starts.append(ends.get((height, width < 0), 0))
            ends[height, width < 0] = starts[-1] + width
        look = {"color": _pick(COLOURS, index), "hatch": _pick(HATCHES, index), "edgecolor": "white"}
        bars = axes.barh(heights, widths, left=starts, height=0.72, linewidth=0.5, **look)
        if chart.series:
            legend.append((bars, name))
    _scale(axes.xaxis, chart.axis, chart.format)
    _add_legend(figure, legend)


def _pick(looks: Sequence[str], index: int) -> str:
    return looks[index % len(looks)]


def _limits(reach: Reach) -> tuple[float, float]:
    margin = (reach.most - reach.least or abs(reach.most)) / 20
    return reach.least - margin, reach.most + margin


def _scale(axis: Axis, label: str, spec: str) -> None:
    """Label an axis of numbers, and give it a grid."""
    axis.set_label_text(short(with_unit(label, spec), 42, lines=3))
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10], min_n_ticks=3))
    axis.grid(True)
    if spec.endswith("%"):
        axis.set_major_formatter(PercentFormatter(1, symbol="" if in_points(spec) else "%"))


def _add_legend(figure: Figure, entries: Sequence[tuple[Any, object]], notes: Sequence[str] = ()) -> None:
    """A legend under the plot, where it hides nothing. Notes head it."""
    if entries or notes:
        names = [short(name, 56, lines=1) for _, name in entries]
        columns = max(1, min(len(names), 66 // (max(map(breadth, names), default=0) + 6)))
        heading = {"title": "\n".join(notes), "title_fontsize": 9.5}
        figure.legend(
            [mark for mark, _ in entries], names, loc="outside lower center", ncols=columns, **heading
        )
        lines = math.ceil(len(names) / columns) + len(notes)
        figure.set_figheight(figure.get_figheight() + 0.1 + 0.22 * lines)


def _rows_axes(figure: Figure, labels: Sequence[object], extra: float = 0) -> Any:
    """Axes with a line for each label, the first on top, in a figure tall enough for them all."""
    names = [short(label) for label in labels]
    line = (0.37 if any("\n" in name for name in names) else 0.25) + extra
    figure.set_size_inches(WIDTH, min(1.3 + line * max(len(names), 3), 200))
    axes = figure.subplots()
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(max(len(names), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.tick_params(axis="x", labeltop=len(names) > 30)
    axes.spines["left"].set_visible(False)
    return axes
