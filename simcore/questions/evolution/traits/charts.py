"""Plots that the questions about traits add to the shared kinds."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING

from simcore.reporting.charts import COLOURS, INK, WIDTH, Chart, Dots, scale, short
from simcore.reporting.text import exists

if TYPE_CHECKING:
    from matplotlib.figure import Figure

AXIS = "Win share gained over a blank"


@dataclass
class EffectDots(Dots):
    """Each trait's effect on the win share."""

    label: str = "name"
    value: str = "effect"
    _: KW_ONLY
    axis: str = AXIS
    format: str = "+.1%"
    reference: float | None = 0
    band: Sequence[float] = ()  # shaded

    def __call__(self, figure: "Figure") -> None:
        super().__call__(figure)
        if self.band:
            figure.axes[0].axvspan(*self.band, color="#e9eef4", zorder=0)


@dataclass
class LabelledPoints(Chart):
    """Two rates against each other. The names stand in a column at the side, so that none overlap."""

    label: str
    across: str
    value: str
    _: KW_ONLY
    across_axis: str = ""
    axis: str = ""
    origin: tuple[float, float] = (0, 0)

    def __call__(self, figure: "Figure") -> None:
        cells = zip(self.frame[self.value], self.frame[self.across], self.frame[self.label], strict=True)
        points = sorted(cell for cell in cells if exists(cell[0]) and exists(cell[1]))
        figure.set_size_inches(WIDTH, max(3.8, 1 + 0.2 * len(points)))
        axes = figure.subplots()
        axes.axvline(self.origin[0], color=INK, linewidth=1, linestyle="--")
        axes.axhline(self.origin[1], color=INK, linewidth=1, linestyle="--")
        for place, (value, across, name) in enumerate(points):
            axes.plot(across, value, "o", color=COLOURS[0], zorder=3)
            axes.annotate(
                short(name, 22, lines=1),
                (across, value),
                (1.04, (place + 0.5) / len(points)),
                textcoords="axes fraction",
                va="center",
                fontsize=8.5,
                arrowprops={"arrowstyle": "-", "color": "#b9c2cc", "linewidth": 0.6, "relpos": (0, 0.5)},
            )
        scale(axes.xaxis, self.across_axis, "%")
        scale(axes.yaxis, self.axis, "%")
