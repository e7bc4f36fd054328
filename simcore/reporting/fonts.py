"""Installed fonts for the letters that matplotlib's own font lacks, and a warning where there is none.

matplotlib falls back through a text's list of fonts, joins letters and sets them from right to left. It
doesn't choose the list. The warning needs no matplotlib, which the painter's parent never imports.
"""

import logging
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from simcore.reporting.text import one_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.ft2font import FT2Font

USUAL = "DejaVu Sans"
BOXES = "Last Resort High-Efficiency"  # matplotlib's stand-ins. If it is asked for, it doesn't warn of each

Undrawn = dict[str, frozenset[str]]  # texts, with the letters of each that no font has
_told: set[str] = set()


def lend_fonts(figure: "Figure") -> Undrawn:
    """Give each of its texts the fonts that it needs."""
    from matplotlib.font_manager import FontProperties, findfont, get_font
    from matplotlib.text import Text

    usual = get_font(findfont(USUAL))
    needs = {
        text: letters
        for text in figure.findobj(Text)
        if (letters := frozenset(each for each in _seen(text.get_text()) if not usual.get_char_index(each)))
    }
    if not needs:
        return {}
    families, lacking = _fonts_for(frozenset().union(*needs.values()))
    boxes = [_family(findfont(FontProperties(family=[BOXES])))] if lacking else []
    for text, letters in needs.items():
        # Letters of the Arabic script join only if they come from one font.
        is_joined = any(unicodedata.bidirectional(chr(each)) == "AL" for each in letters)
        own = [family for family, lent in families.items() if lent & letters]
        text.set_fontfamily([*own, USUAL, *boxes] if is_joined else [USUAL, *own, *boxes])
    return {
        one_line(text.get_text()): frozenset(map(chr, letters & lacking))
        for text, letters in needs.items()
        if letters & lacking
    }


def warn_of(plots: Iterable[Undrawn]) -> None:
    """Once, unless a later plot lacks other letters altogether."""
    undrawn = {text: letters for each in plots for text, letters in each.items()}
    lacking = frozenset().union(*undrawn.values())
    if lacking and _told.isdisjoint(lacking):
        logging.getLogger("simcore").warning(
            "Install a font that has the letters of '%s', or plots will show boxes for them. "
            "Noto has a free one for each script, and Noto Emoji for emoji: fonts.google.com/noto. "
            "On Debian, Ubuntu or Colab: apt install fonts-noto-core fonts-noto-cjk fonts-symbola",
            min(undrawn, key=len),  # a name, where the others may be titles
        )
    _told.update(lacking)


def _seen(text: str) -> list[int]:
    """Joiners, spaces and line breaks need no font."""
    return [ord(each) for each in text if unicodedata.category(each) not in ("Cc", "Cf", "Zs")]


def _fonts_for(letters: frozenset[int]) -> tuple[dict[str, frozenset[int]], frozenset[int]]:
    """As few as will do, with the letters that each lends, and the letters that are left."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    # matplotlib's own list is kept on disk, and lacks whatever was installed since it was made.
    paths = sorted({*findSystemFonts(), *(entry.fname for entry in fontManager.ttflist)})
    offers = {path: _offer(path, letters) for path in paths}
    families = {}
    while letters:
        path = max(paths, key=lambda path: (len(offers[path][0] & letters), offers[path][1]))
        if offers[path][0].isdisjoint(letters):
            break
        families[_family(path)] = offers[path][0] & letters
        letters -= offers[path][0]
    return families, letters


@cache
def _offer(path: str, letters: frozenset[int]) -> tuple[frozenset[int], Sequence[bool]]:
    """Those that it can draw, and how like the usual font it looks."""
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(path)
        # Fonts of coloured emoji have no outlines, or empty ones.
        if not font.scalable or re.match(r"\.?Last ?Resort", font.family_name):
            return frozenset(), ()
        inked = [each for each in letters if font.get_char_index(each) and _has_outline(font, each)]
    except (OSError, RuntimeError):  # damaged, or gone
        return frozenset(), ()
    name = font.family_name
    return frozenset(inked), (font.style_name in ("Regular", "Book"), "Sans" in name, "Serif" not in name)


def _has_outline(font: "FT2Font", letter: int) -> bool:
    font.load_char(letter)
    return len(font.get_path()[0]) > 0


@cache
def _family(path: str) -> str:
    """A name of our own for that file, under which it serves for bold titles too."""
    from matplotlib.font_manager import FontEntry, fontManager

    name = f"simcore {len(fontManager.ttflist)}"
    fontManager.ttflist += [FontEntry(str(path), name=name, weight=weight) for weight in (400, 700)]
    return name
