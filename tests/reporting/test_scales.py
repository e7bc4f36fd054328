import math
import re

import pytest

from simcore.reporting.charts import Curves, Dots, HeatMap
from simcore.reporting.figures import figure
from simcore.reporting.pages import render
from simcore.reporting.presentation import Plot, Presentation
from simcore.reporting.scales import Reach, reach_of
from simcore.reporting.sketches import sketch

pytestmark = pytest.mark.filterwarnings("error")

COSTS = [0, 1, 2, 3, 3, 4, 5, 8, 12, 20]


@pytest.mark.parametrize(
    ("values", "spec", "reach"),
    [
        ([*COSTS, 9999], "", Reach(0, 20)),
        ([*COSTS, 120, math.nan, math.inf], "", Reach(0, 20)),
        ([*COSTS, 999, 999_999, -5000], "", Reach(0, 20)),
        ([2, 3, 9999], "", Reach(2, 3)),
        ([-0.02, 0.01, 0.02, 0.03, 0.6], "+.1%", Reach(-0.02, 0.03)),
        ([*COSTS, 60], "", Reach()),
        ([1, 10, 100, 1000, 10_000, 100_000], "", Reach()),
        ([1, 2, 3, 1000, 2000, 3000], "", Reach()),
        ([10, 10.1, 10.2, 30], "", Reach()),
        ([0.01, 0.02, 0.02, 0.95], ".0%", Reach()),
        ([0.1, -0.2, 0.1, 0.2, 0, 12], "+.0f", Reach()),
        ([1, 9999], "", Reach()),
        ([], "", Reach()),
    ],
)
def test_only_a_few_numbers_beyond_a_leap_are_off_the_scale(values, spec, reach):
    assert reach_of(values, spec) == reach


def test_a_line_to_judge_against_stays_on_the_scale():
    assert reach_of([*COSTS, 200], marked=[180, None]) == Reach()
    assert reach_of([*COSTS, 9999], marked=[-30]) == Reach(-30, 20)


def both(chart):
    """The figure, and the chart's part of a page."""
    plot = Plot("p", "Title", chart)
    shown = Presentation("", plots=[plot])
    page = render("answer.html", title="", byline="", command="", caveats=(), links=(), shown=shown)
    return figure(plot), page[page.index('<div class="chart">') : page.index("</figure>")]


@pytest.mark.parametrize(
    ("cells", "note", "marks", "rings"),
    [
        ({"cost": 9999}, "→ printed cost 9,999", 10, 9),
        ({"high": 990}, "→ up to 990", 10, 10),
        ({"fair": 812, "high": 990}, "→ 812", 9, 10),
        ({"fair": -812, "low": -813, "high": -811}, "← -812", 9, 10),
    ],
)
def test_a_far_dot_is_written_beside_the_plot_and_not_drawn(cells, note, marks, rings):
    frame = {key: list(COSTS) for key in ("fair", "low", "high", "cost")} | {"name": list("abcdefghij")}
    for key, value in cells.items():
        frame[key][3] = value
    chart = Dots(frame, "name", "fair", beside=("cost", "printed cost"))
    drawn, page = both(chart)
    (axes,) = drawn.axes
    assert axes.get_xlim() == (-1, 21)
    (written,) = axes.texts
    assert (written.get_text(), written.xy[1]) == (note, 3)
    box = written.get_window_extent()
    others = [axes.bbox, *(label.get_window_extent() for label in axes.get_yticklabels())]
    assert not box.count_overlaps(others) and box.x0 >= 0 and box.x1 <= drawn.bbox.x1
    lines = page[page.index('class="lines"') :]
    assert re.findall("<b .*?>(.*?)</b>", lines) == [note]
    assert (lines.count("<path"), lines.count('class="ring"')) == (marks, rings)
    assert all(0 <= float(place) <= 100 for place in re.findall(r'x\d?="(.*?)%"', lines))
    assert [text for _, text in sketch(chart)["ticks"]] == ["0", "5", "10", "15", "20"]


def test_a_far_cell_has_a_colour_of_its_own():
    frame = {"name": list("aaabbb"), "round": [1, 2, 3] * 2, "value": [1, 2, -4, 4, 9999, 3]}
    chart = HeatMap(frame, "name", "round", "value", reference=0)
    drawn, page = both(chart)
    mesh = drawn.axes[0].collections[0]
    assert mesh.get_clim() == (-4, 4) and mesh.to_rgba(9999) != mesh.to_rgba(4)
    assert drawn.legends[0].get_title().get_text() == "Off the scale: 9,999 for b"
    assert sketch(chart)["lines"][1] == ("b", [("4", 100), ("9,999", None), ("3", 75)])
    assert '<i class="far">9,999</i>' in page and "Off the scale: 9,999 for b" in page


def test_a_curve_leaves_the_plot_and_no_line_leads_to_a_far_cost():
    frame = {"cost": [1, 2, 3, 4, 9999], "value": [2, 900, 4, 3, 0]}
    chart = Curves(frame, "cost", "value", interval=None)
    notes = ["Across, 9,999 is off the scale.", "Off the scale: 900 at 2"]
    drawn, page = both(chart)
    (axes,) = drawn.axes
    assert axes.get_ylim() == (-0.2, 4.2)
    assert [list(line.get_xdata()) for line in axes.lines] == [[1, 2, 3, 4], [5]]
    assert (axes.get_xticks()[-1], axes.get_xticklabels()[-1].get_text()) == (5, "9,999")
    assert drawn.legends[0].get_title().get_text().splitlines() == notes
    laid = sketch(chart)
    ((_, (line,)),) = laid["panels"]
    assert line["line"].count("M") == 2 and len(line["points"]) == 4
    assert laid["across"][-1] == (line["points"][-1][0], "9,999")
    assert all(note in page for note in notes)
