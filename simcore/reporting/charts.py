"""The shared kinds of plot. Each takes a long frame and the names of its columns, and is a Plot's `draw`.

Rows are drawn in the frame's order. Series differ in shape as well as colour, so that they read in
colour-blind vision and in print. Nothing here imports matplotlib until it is drawn. On a page, `sketches`
draws the same charts in HTML.
"""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from simcore.reporting.text import BOUNDS, MISSING, POINTS, bare, exists, in_points, number, one_line, plain
from simcore.reporting.verdict_words import tone_of

if TYPE_CHECKING:
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

# Red is what is wrong, green what is sound and grey what isn't known. No series takes those.
TONES = {"wrong": "#c8401a", "sound": "#00875f", "open": "#7d8792", "plain": "#0072b2"}
COLOURS = ("#0072b2", "#a457b8", "#333333", "#56b4e9", "#8c6d46", "#cc79a7")
LESS, MORE = COLOURS[4], COLOURS[0]
MARKERS = ("o", "s", "^", "D", "v", "P", "X")
DASHES = ("-", "--", "-.", ":")
HATCHES = ("", "///", "||", "\\\\\\", "xx")
INK, MUTED = "#1d2733", "#66717e"
WIDTH = 6.2  # inches
MOST_CURVES = 6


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

    def __call__(self, figure: "Figure") -> None:
        lines, places = self.groups(self.label), self.places(self.label)
        deepest = max(map(len, lines.values()), default=1)
        axes = _rows_axes(figure, list(lines), 0.13 * (deepest - 1))
        height = {
            row: places[label] + (index - (len(rows) - 1) / 2) * 0.7 / deepest
            for label, rows in lines.items()
            for index, row in enumerate(rows)
        }
        legend = []
        for index, (name, rows) in enumerate(self.groups(self.series).items()):
            colour, heights = TONES.get(self.tone(name), pick(COLOURS, index)), [height[row] for row in rows]
            values = self.numbers(self.value, rows)
            if self.interval:
                lows, highs = (self.numbers(key, rows) for key in self.interval)
                for ends in (lows, highs):  # each half alone, since one bound may not exist
                    axes.hlines(heights, values, ends, color=colour, linewidth=2)
            (mark,) = axes.plot(values, heights, pick(MARKERS, index), color=colour, markersize=6, zorder=3)
            if self.series:
                legend.append((mark, name))
        for label, rows in lines.items():
            if all(map(math.isnan, self.numbers(self.value, rows))):
                edge = axes.get_yaxis_transform()
                axes.text(0.99, places[label], MISSING, transform=edge, ha="right", va="center", color=MUTED)
        if self.beside:
            others = self.numbers(self.beside[0], height)
            (mark,) = axes.plot(others, list(height.values()), "o", color=INK, fillstyle="none", markersize=9)
            legend.append((mark, self.beside[1]))
        if self.reference is not None:
            axes.axvline(self.reference, color=INK, linewidth=1, linestyle="--")
        if self.band:
            axes.axvspan(*self.band, color="#e9eef4", zorder=0)
        axes.grid(axis="y", color="#f0f2f5")
        scale(axes.xaxis, self.axis, self.format)
        add_legend(figure, legend)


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

    def __call__(self, figure: "Figure") -> None:
        groups = self.groups(self.series)
        apart = len(groups) > MOST_CURVES
        lines = math.ceil(len(groups) / 3) if apart else 1
        figure.set_size_inches(WIDTH, 1 + 1.35 * lines if apart else 3.8)
        panels = list(figure.subplots(lines, 3 if apart else 1, squeeze=False, sharey=True).flat)
        cells, (places, worded) = self.frame[self.across], self.places_across()
        legend = []
        for index, (name, unsorted) in enumerate(groups.items()):
            axes, look = (panels[index], 0) if apart else (panels[0], index)
            rows = sorted(unsorted, key=lambda row: places[cells[row]])
            across, colour = [places[cells[row]] for row in rows], pick(COLOURS, look)
            if self.interval:
                lows, highs = (self.numbers(key, rows) for key in self.interval)
                axes.fill_between(across, lows, highs, color=colour, alpha=0.16, linewidth=0)
                if len(rows) == 1:
                    axes.vlines(across, lows, highs, color=colour)
            marker = pick(MARKERS, look) if len(rows) <= 30 else ""
            style = {"color": colour, "linestyle": pick(DASHES, look), "markersize": 3 if apart else 5}
            (line,) = axes.plot(across, self.numbers(self.value, rows), marker=marker, **style)
            if apart:
                axes.set_title(short(name, 20), fontsize=9)
                axes.tick_params(labelsize=8)
            elif self.series:
                legend.append((line, name))
        used = max(len(groups), 1) if apart else 1
        for axes in panels[used:]:
            axes.remove()
        for axes in panels[:used]:
            if self.reference is not None:
                axes.axhline(self.reference, color=INK, linewidth=1, linestyle="--")
            scale(axes.yaxis, "" if apart else self.axis, self.format)
            self._mark_across(axes, places, worded, 2 if apart else 6)
        if apart:
            figure.supxlabel(one_line(self.across_axis), fontsize=10)
            figure.supylabel(one_line(with_unit(self.axis, self.format)), fontsize=10)
        else:
            panels[0].set_xlabel(short(self.across_axis, 60))
        add_legend(figure, legend)

    def places_across(self) -> tuple[dict[Any, Any], bool]:
        """Where each cell lies, and whether they are words."""
        cells = self.frame[self.across]
        worded = any(isinstance(cell, str | bool) or cell is None for cell in cells)
        return self.places(self.across) if worded else {cell: cell for cell in cells}, worded

    def _mark_across(self, axes: Any, places: dict[Any, Any], worded: bool, most: int) -> None:
        if self.log:
            axes.set_xscale("log")
            axes.xaxis.set_major_formatter("{x:,g}")
            axes.xaxis.set_minor_formatter("")
        elif worded:
            step = math.ceil(len(places) / most)
            axes.set_xticks(list(places.values())[::step], [short(cell, 12) for cell in places][::step])
        else:
            whole = all(float(cell).is_integer() for cell in places)
            axes.locator_params(axis="x", integer=whole, nbins=most + 2, min_n_ticks=1)
        if not self.log and len(places) > 1:
            axes.update_datalim([(place, 0) for place in places.values()], updatey=False)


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

    def span(self, known: Sequence[float]) -> tuple[float, float]:
        """The values at the two ends of the colours."""
        least, most = min([*known, *self.spanning]), max([*known, *self.spanning])
        if self.reference is None:
            return least, most
        reach = max(most - self.reference, self.reference - least) or 1
        return self.reference - reach, self.reference + reach

    def __call__(self, figure: "Figure") -> None:
        from matplotlib.colors import LinearSegmentedColormap

        rows, columns = self.places(self.row), self.places(self.column)
        grid = [[math.nan] * len(columns) for _ in rows]
        values = self.numbers(self.value, range(len(self.frame[self.value])))
        for row, column, value in zip(self.frame[self.row], self.frame[self.column], values, strict=True):
            grid[rows[row]][columns[column]] = value
        axes = _rows_axes(figure, list(rows), 0.06)
        axes.grid(False)
        known = [value for value in values if exists(value)]
        if not known:
            return
        least, most = self.span(known)
        edges = [[place - 0.5 for place in range(len(side) + 1)] for side in (columns, rows)]
        colours = LinearSegmentedColormap.from_list("", [LESS, "white", MORE][self.reference is None :])
        mesh = axes.pcolormesh(
            *edges, grid, cmap=colours, vmin=least, vmax=most, rasterized=len(values) > 600
        )
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.patch.set(hatch="///", edgecolor="#dde2e8")
        step = math.ceil(len(columns) / 30)
        names = [short(name, 24, lines=1) for name in columns][::step]
        upright = max(map(len, names)) * len(names) > 40
        axes.set_xticks(range(0, len(columns), step), names, rotation=90 if upright else 0)
        axes.tick_params(axis="x", labelsize=8 if len(names) > 16 else 10, labeltop=False)
        figure.set_figheight(figure.get_figheight() + 0.7 + (0.08 * max(map(len, names)) if upright else 0))
        axes.set(xlabel=short(self.column_axis, 50), ylabel=short(self.row_axis, 40))
        if len(columns) * max(len(bare(value, self.format)) for value in known) <= 52:
            for row, line in enumerate(grid):
                for column, value in enumerate(line):
                    if exists(value):
                        red, green, blue, _ = mesh.to_rgba(value)
                        ink = "white" if 0.3 * red + 0.59 * green + 0.11 * blue < 0.5 else "black"
                        text = bare(value, self.format)
                        axes.text(column, row, text, ha="center", va="center", color=ink, fontsize=8.5)
        gap = 0.1 / figure.get_figheight()
        bar = figure.colorbar(mesh, location="bottom", aspect=35, pad=gap)
        scale(bar.ax.xaxis, self.axis, self.format)


@dataclass
class Bars(Chart):
    """A bar for each label, stacked from its parts."""

    label: str
    value: str
    _: KW_ONLY
    series: str | None = None  # the column that names the part
    axis: str = ""
    format: str = ""

    def __call__(self, figure: "Figure") -> None:
        places = self.places(self.label)
        axes = _rows_axes(figure, list(places))
        ends: dict[tuple[int, bool], float] = {}
        legend = []
        for index, (name, rows) in enumerate(self.groups(self.series).items()):
            heights = [places[self.frame[self.label][row]] for row in rows]
            widths = [value if exists(value) else 0 for value in self.numbers(self.value, rows)]
            starts = []
            for height, width in zip(heights, widths, strict=True):
                starts.append(ends.get((height, width < 0), 0))
                ends[height, width < 0] = starts[-1] + width
            look = {"color": pick(COLOURS, index), "hatch": pick(HATCHES, index), "edgecolor": "white"}
            bars = axes.barh(heights, widths, left=starts, height=0.72, linewidth=0.5, **look)
            if self.series:
                legend.append((bars, name))
        scale(axes.xaxis, self.axis, self.format)
        add_legend(figure, legend)


def pick(looks: Sequence[str], index: int) -> str:
    return looks[index % len(looks)]


def short(name: object, width: int = 26, lines: int = 2) -> str:
    """A name as a label. A long one loses its middle, since names often differ only at their ends."""
    text, room = plain(number(name)), width * lines
    while True:
        cut = text if len(text) <= room else f"{text[: room * 2 // 3]}…{text[-(room // 3 - 1) :]}"
        wrapped = textwrap.wrap(cut, width)
        if len(wrapped) <= lines:
            return "\n".join(wrapped)
        room -= 3


def with_unit(label: str, spec: str) -> str:
    return f"{label}, in {POINTS}" if label and in_points(spec) else label


def scale(axis: "Axis", label: str, spec: str) -> None:
    """Label an axis of numbers, and give it a grid."""
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    axis.set_label_text(short(with_unit(label, spec), 42, lines=3))
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10], min_n_ticks=3))
    axis.grid(True)
    if spec.endswith("%"):
        axis.set_major_formatter(PercentFormatter(1, symbol="" if in_points(spec) else "%"))


def add_legend(figure: "Figure", entries: Sequence[tuple[Any, object]]) -> None:
    """A legend under the plot, where it hides nothing."""
    if entries:
        names = [short(name, 56, lines=1) for _, name in entries]
        columns = max(1, min(len(names), 66 // (max(map(len, names)) + 6)))
        figure.legend([mark for mark, _ in entries], names, loc="outside lower center", ncols=columns)
        figure.set_figheight(figure.get_figheight() + 0.1 + 0.22 * math.ceil(len(names) / columns))


def _rows_axes(figure: "Figure", labels: Sequence[object], extra: float = 0) -> Any:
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
