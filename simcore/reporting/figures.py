"""A Plot as a matplotlib figure or an image, in simcore's one style. It leaves pyplot and its state alone."""

import io
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from simcore.reporting.charts import COLOURS, short
from simcore.reporting.drawing import INK, MUTED, WIDTH, draw
from simcore.reporting.fonts import USUAL, Undrawn, lend_fonts, warn_of
from simcore.reporting.presentation import Plot

STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": MUTED,
    "axes.formatter.useoffset": False,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.family": "sans-serif",
    "font.sans-serif": [USUAL, "Verdana", "Arial"],
    "font.size": 10.5,
    "grid.color": "#dde2e8",
    "legend.columnspacing": 1.2,
    "legend.fontsize": 10,
    "legend.frameon": False,
    "svg.fonttype": "none",  # text stays text: small files, in any script
    "svg.hashsalt": "simcore",
    "text.color": INK,
    "text.parse_math": False,
    "text.usetex": False,
    "xtick.color": INK,
    "ytick.color": INK,
}


class ShownFigure(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        with matplotlib.rc_context(STYLE):
            return _save(self, "png", dpi=110)


def figure(plot: Plot) -> Figure:
    with matplotlib.rc_context(STYLE):
        drawn = _draw(plot, titled=True)
        warn_of([lend_fonts(drawn)])
        # Ticks are made on demand. Make them now, while the style holds.
        drawn.draw_without_rendering()
    for text in drawn.findobj(Text):
        text.set_parse_math(False)
    return drawn


def image(plot: Plot, kind: str, *, titled: bool = True) -> bytes:
    """The plot as "png" or "svg". A notebook gives it a heading of its own."""
    content, undrawn = painted(plot, kind, titled=titled)
    if kind != "svg":  # whose viewer finds the fonts
        warn_of([undrawn])
    return content


def painted(plot: Plot, kind: str, *, titled: bool = True) -> tuple[bytes, Undrawn]:
    """The image, and what is missing from it, for another process to warn of."""
    with matplotlib.rc_context(STYLE):
        drawn = _draw(plot, titled)
        undrawn = lend_fonts(drawn)
        return _save(drawn, kind, dpi=150), undrawn


def _draw(plot: Plot, titled: bool) -> Figure:
    drawn = ShownFigure(figsize=(WIDTH, 3.8), layout="constrained", facecolor="white")
    draw(plot.draw, drawn)
    if titled:
        drawn.suptitle(short(plot.title, 56), x=0.015, ha="left", fontsize=11.5, fontweight="bold")
        drawn.set_figheight(drawn.get_figheight() + 0.3)
    return drawn


def _save(drawn: Figure, kind: str, dpi: int) -> bytes:
    buffer = io.BytesIO()
    unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type")) if kind == "svg" else None
    drawn.savefig(buffer, format=kind, dpi=dpi, metadata=unsigned)
    return buffer.getvalue()
