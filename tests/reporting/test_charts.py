import io
import math
import pickle
import re
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from subprocess import PIPE
from xml.etree import ElementTree

import matplotlib
import polars as pl
import pytest

from simcore.reporting.charts import Bars, Curves, Dots, HeatMap, short
from simcore.reporting.figures import figure, image
from simcore.reporting.pages import render
from simcore.reporting.painter import Painter
from simcore.reporting.presentation import Plot, Presentation
from simcore.reporting.sketches import sketch
from simcore.reporting.text import listing, number
from tests.reporting.fixtures import AWKWARD

pytestmark = pytest.mark.filterwarnings("error")  # a layout that collapses only warns

CHARTS = {
    "dots": lambda frame: Dots(frame, "name", "value", series="part", reference=0, beside=("low", "Low")),
    "curves": lambda frame: Curves(frame, "part", "value", series="name", reference=0),
    "heat": lambda frame: HeatMap(frame, "name", "part", "value", format=".1%", reference=0),
    "bars": lambda frame: Bars(frame, "name", "value", series="part"),
}


def rows(names, values=(1.0, None, math.nan, -2.0, math.inf)):
    cells = [(name, part) for name in names for part in (1, 2)]
    numbers = [values[index % len(values)] for index in range(len(cells))]
    frame = pl.DataFrame(cells, {"name": pl.String, "part": pl.Int64}, orient="row")
    value = pl.Series("value", numbers, pl.Float64)
    return frame.with_columns(value, low=value - 1, high=value + 1)


@pytest.mark.parametrize("kind", CHARTS)
def test_awkward_names_stay_text(kind):
    svg = image(Plot("p", "From $1 to $2", CHARTS[kind](rows([*AWKWARD, "long " * 40]))), "svg")
    texts = list(ElementTree.fromstring(svg).itertext())
    assert {"From $1 to $2", "$5 or $\\frac", "<b>bold</b> & co"} <= set(texts)


@pytest.mark.parametrize("kind", CHARTS)
@pytest.mark.parametrize("frame", [rows([]), rows(["a"], [None])], ids=["empty", "null"])
def test_nothing_to_draw_is_no_error(kind, frame):
    assert image(Plot("p", "Title", CHARTS[kind](frame)), "png").startswith(b"\x89PNG")


@pytest.mark.parametrize("kind", CHARTS)
@pytest.mark.parametrize("frame", [rows([]), rows(["a"], [None]), rows([*AWKWARD, "7th"])])
def test_a_page_draws_any_chart_with_its_names_as_text(kind, frame):
    shown = Presentation("", plots=[Plot("p", "Title", CHARTS[kind](frame))])
    html = render("answer.html", title="", byline="", command="", caveats=(), links=(), shown=shown)
    drawn = html[html.index('<div class="chart">') : html.index("</figure>")]
    assert not re.search(r"\b(None|nan|inf)\b|<b>bold", drawn)
    assert ("&lt;b&gt;bold" in drawn) == (frame.height > 2)


def test_on_a_page_marks_lie_at_their_values():
    frame = rows(["a", "b"], [10.0, 0.0, 20.0, 30.0])
    dots = sketch(Dots(frame, "name", "value"))
    ticks = {text: place for place, text in dots["ticks"]}
    assert [mark["places"][0] for _, marks in dots["lines"] for mark in marks] == [
        ticks[each] for each in ("10", "0", "20", "30")
    ]
    bars = sketch(Bars(rows(["a", "b"], [10.0, 0.0, 20.0, 20.0]), "name", "value", series="part"))
    ticks = {text: place for place, text in bars["ticks"]}
    assert [mark["span"] for mark in bars["lines"][1][1]] == [
        [ticks["0"], ticks["20"]],
        [ticks["20"], ticks["40"]],
    ]
    curves = sketch(Curves(frame, "part", "value", series="name"))
    across, up = ({text: place for place, text in curves[key]} for key in ("across", "ticks"))
    assert curves["panels"][0][1][1]["points"] == [(across["1"], up["20"]), (across["2"], up["30"])]
    heat = sketch(HeatMap(frame, "name", "part", "value", reference=10))
    assert heat["lines"] == [("a", [("10", 0), ("0", -50)]), ("b", [("20", 50), ("30", 100)])]


def test_two_hundred_labels_do_not_overlap():
    drawn = figure(Plot("p", "Title", Dots(rows([f"card {index}" for index in range(200)]), "name", "value")))
    boxes = [label.get_window_extent() for label in drawn.axes[0].get_yticklabels()]
    assert len(boxes) == 200
    assert all(upper.y0 >= lower.y1 for upper, lower in pairwise(boxes))


def test_marks_lie_at_their_values():
    frame = rows(["a", "b"], [1.0, -2.0, 3.0, 4.0])
    bars = figure(Plot("p", "", Bars(frame, "name", "value", series="part"))).axes[0].patches
    assert [(bar.get_x(), bar.get_width()) for bar in bars] == [(0, 1), (0, 3), (0, -2), (3, 4)]
    dots = figure(Plot("p", "", Dots(frame.filter(part=2), "name", "value"))).axes[0]
    assert dots.lines[0].get_xydata().tolist() == [[-2, 0], [4, 1]]
    assert dots.yaxis_inverted()
    heat = figure(Plot("p", "", HeatMap(frame, "name", "part", "value"))).axes[0]
    assert heat.collections[0].get_array().tolist() == [[1, -2], [3, 4]]


def test_a_figure_keeps_its_dollars_outside_our_style_and_leaves_no_state():
    before = dict(matplotlib.rcParams)
    figure(Plot("p", "Title", Dots(rows(["$\\bad$"]), "name", "value"))).savefig(io.BytesIO())
    assert dict(matplotlib.rcParams) == before


def test_the_painter_draws_what_this_process_would(monkeypatch):
    plot = Plot("p", "Title", Dots(rows(["a"]), "name", "value"))
    assert b"polars" not in pickle.dumps(plot)
    several = [replace(plot, title=f"Title {number}") for number in range(5)]
    expected, *others = (image(each, "png") for each in (plot, *several))
    painter = Painter(ahead=True)
    monkeypatch.setattr("simcore.reporting.figures.painted", lambda plot, kind: (b"drawn here", {}))
    assert painter.pngs([plot]) == [expected]
    painter.close()
    painter = Painter(ahead=True)
    assert painter.pngs(several) == others
    painter.close()
    painter = Painter(ahead=True)
    assert painter.pngs([Plot("p", "Can't travel", lambda figure: None)]) == [b"drawn here"]
    painter.close()


def test_the_painter_ends_when_its_parent_is_killed():
    """It is given the parent's standard error, which closes only when both have ended."""
    script = (
        "import subprocess, time; from simcore.reporting.painter import Painter; subprocess.DEVNULL = None;"
        "painter = Painter(ahead=True); print(painter._process.pid, flush=True); time.sleep(60)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=PIPE, stderr=PIPE) as parent:
        assert int(parent.stdout.readline())
        parent.kill()
        assert b"EOFError" in parent.communicate(timeout=50)[1]


def test_long_names_that_differ_at_their_ends_stay_apart():
    assert short("a very long name " * 9 + "1") != short("a very long name " * 9 + "2")


@pytest.mark.parametrize(
    ("value", "spec", "text"),
    [
        (None, ".1%", "n/a"),
        (math.nan, "", "n/a"),
        (-0.001, "+.1f", "0.0"),
        (12345.6, "", "12,346"),
        (True, "", "yes"),
    ],
)
def test_numbers(value, spec, text):
    assert number(value, spec) == text


def test_lists():
    assert [listing(each, most=3) for each in ("", "a", "abc", "abcde")] == [
        "",
        "a",
        "a, b and c",
        "a, b and 3 more",
    ]
