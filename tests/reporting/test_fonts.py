import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager

from simcore.reporting import fonts
from simcore.reporting.charts import Dots, breadth, short
from simcore.reporting.figures import figure, image
from simcore.reporting.painter import Painter
from simcore.reporting.presentation import Plot

pytestmark = pytest.mark.filterwarnings("error")  # as matplotlib warns of each letter

NAME = "\U0010fa01\U0010fa02"  # for private use, so that no installed font has them


@pytest.fixture(autouse=True)
def untold(monkeypatch):
    monkeypatch.setattr(fonts, "_told", set())


def plot_of(name):
    return Plot("p", f"Worth of {name}", Dots({"name": [name], "value": [1]}, "name", "value", interval=None))


def font_file(path, corners):
    pen = TTGlyphPen(None)
    if corners:
        pen.moveTo((0, 0))
        for corner in corners:
            pen.lineTo(corner)
        pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder([".notdef", "letter"])
    font.setupCharacterMap(dict.fromkeys(map(ord, NAME), "letter"))
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "letter": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "letter": (3000, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": path.stem, "styleName": "Regular", "psName": path.stem})
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return str(path)


def test_a_font_installed_since_matplotlib_listed_them_draws_the_name(tmp_path, monkeypatch, caplog):
    (tmp_path / "Damaged.ttf").write_text("no font")
    blank, inked = (
        font_file(tmp_path / "Blank.ttf", []),
        font_file(tmp_path / "Inked.ttf", [(0, 700), (2900, 0)]),
    )
    monkeypatch.setattr(font_manager.fontManager, "ttflist", list(font_manager.fontManager.ttflist))
    monkeypatch.setattr(
        font_manager, "findSystemFonts", lambda: [str(tmp_path / "Damaged.ttf"), blank, inked]
    )
    monkeypatch.setattr(fonts, "_family", fonts._family.__wrapped__)
    drawn = figure(plot_of(NAME))
    (label,) = drawn.axes[0].get_yticklabels()
    assert font_manager.findfont(label.get_fontfamily()[-1]).path == inked
    assert label.get_window_extent().width == pytest.approx(6 * label.get_size() * drawn.dpi / 72, rel=0.05)
    assert not caplog.messages


def test_letters_that_no_font_has_get_one_warning(caplog):
    image(plot_of(NAME), "svg")
    assert not caplog.messages
    image(plot_of(NAME), "png")
    figure(plot_of(NAME[0])).savefig(io.BytesIO())
    (warning,) = caplog.messages
    assert warning.startswith(f"Install a font that has the letters of '{NAME}'")


def test_the_painter_passes_the_warning_on_from_its_fork(monkeypatch, caplog):
    monkeypatch.delattr("simcore.reporting.figures.painted")
    painter = Painter(ahead=True)
    painter.pngs([plot_of("Fern"), plot_of(NAME)])
    painter.close()
    (warning,) = caplog.messages
    assert NAME in warning


def test_what_the_usual_font_has_needs_no_search(monkeypatch, caplog):
    monkeypatch.delattr(font_manager, "findSystemFonts")
    image(plot_of("Ñu Дракон δ דרקון تنين a\u200db"), "png")
    assert not caplog.messages


def test_broad_letters_take_no_more_room():
    assert [breadth(line) <= 26 for line in short("森林守护者" * 9).splitlines()] == [True, True]
    assert short("森林守护者" * 9, 12, 1) == "森林守护…者"
