"""A Plot as a matplotlib figure or an image, in simcore's one style. It leaves pyplot and its state alone."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.text import Text

from simcore.reporting.charts import COLOURS, INK, MUTED, WIDTH, short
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
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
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
        with _style():
            return _save(self, "png", dpi=110)


def figure(plot: Plot) -> Figure:
    with _style():
        drawn = _draw(plot, titled=True)
        # Ticks are made on demand. Make them now, while the style holds.
        drawn.draw_without_rendering()
    for text in drawn.findobj(Text):
        text.set_parse_math(False)
    return drawn


def image(plot: Plot, kind: str, *, titled: bool = True) -> bytes:
    """The plot as "png" or "svg". A notebook gives it a heading of its own."""
    with _style():
        return _save(_draw(plot, titled), kind, dpi=150)


@contextmanager
def _style() -> Iterator[None]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def _draw(plot: Plot, titled: bool) -> Figure:
    drawn = ShownFigure(figsize=(WIDTH, 3.8), layout="constrained", facecolor="white")
    plot.draw(drawn)
    if titled:
        drawn.suptitle(short(plot.title, 56), x=0.015, ha="left", fontsize=11.5, fontweight="bold")
        drawn.set_figheight(drawn.get_figheight() + 0.3)
    return drawn


def _save(drawn: Figure, kind: str, dpi: int) -> bytes:
    buffer = io.BytesIO()
    unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type")) if kind == "svg" else None
    drawn.savefig(buffer, format=kind, dpi=dpi, metadata=unsigned)
    return buffer.getvalue()
