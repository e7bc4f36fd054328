"""Numbers and names as harmless, readable text."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from simcore.files import LONGEST_NAME, shortened

MISSING = "n/a"
BOUNDS = ("low", "high")  # the interval of a table's main figure
POINTS = "percentage points"
BARS = "The true figure very likely lies along the bar."
BANDS = "The true figure very likely lies in the shaded band."
FALSE_ALARMS = "At most about 1 verdict in 20 is a false alarm."
# Control characters, marks that reorder the text around them, and what XML or UTF-8 can't hold.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# What is typed as it stands, or else a word in snake_case that is no part of a key or a path.
_SNAKE = re.compile(r"(`[^`]*`|--[\w-]+ \S+)|(?<![\w./\\=:-])[^\W_]+(?:_[^\W_]+)+(?![\w/\\=]|\.\w)")


def harmless(text: object) -> str:
    """Text with its control characters spelled out. Line breaks and tabs stay."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text).replace("\r\n", "\n"))


def one_line(text: object) -> str:
    return " ".join(harmless(text).split())


def plain(text: object) -> str:
    """With "obligate carnivore" for obligate_carnivore."""
    return _SNAKE.sub(lambda found: found[1] or found[0].replace("_", " "), str(text))


def in_markdown(text: object) -> str:
    """It stays text, and calls on nobody: GitHub reads @name even after a backslash."""
    return re.sub(r"([\\`*_\[\]<>|#~$&])", r"\\\1", one_line(text)).replace("@", "@\u200b")


def exists(value: Any) -> bool:
    return value is not None and not (isinstance(value, float) and not math.isfinite(value))


def in_points(spec: str) -> bool:
    """A signed percentage, as in "+.1%", is a difference between rates."""
    return spec.startswith("+") and spec.endswith("%")


def number(value: Any, spec: str = "") -> str:
    """Any cell as text. `spec` formats numbers; there is no negative zero."""
    return bare(value, spec) + f" {POINTS}" * (in_points(spec) and exists(value))


def bare(value: Any, spec: str = "") -> str:
    """The same, for where "percentage points" has been said already."""
    if not exists(value):
        return MISSING
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return ", ".join(bare(each, spec) for each in value)
    if not isinstance(value, int | float):
        return one_line(value)
    spec = spec or ("," if isinstance(value, int) else ",.0f" if abs(value) >= 1000 else ".3g")
    text = format(value, spec).removesuffix("%" * in_points(spec))
    return text if re.search("[1-9]", text) else text.lstrip("+-")


def estimate(value: float | None, low: float | None, high: float | None, spec: str = "") -> str:
    """As in "35.1% (34.2% to 36.0%)"."""
    bounds = f" ({bare(low, spec)} to {bare(high, spec)})" if exists(low) or exists(high) else ""
    return number(value, spec) + bounds


def text_of(row: Mapping[str, Any], key: str, spec: str = "+.1%") -> str:
    """An estimate with its interval, which for a table's main figure is `low` and `high`."""
    prefix = f"{key}_" if f"{key}_low" in row else ""
    return estimate(row[key], row[f"{prefix}low"], row[f"{prefix}high"], spec)


def listing(names: Iterable[object], most: int = 6) -> str:
    """As in "a, b and c", or "a, b and 7 more"."""
    words = [str(name) for name in names]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def slug(text: str, most: int | None = 80) -> str:
    """A name that is safe in a link on any system."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9_]+", "-", plain.lower()).strip("-")[:most] or "untitled"


def file_slug(text: str, most: int = LONGEST_NAME) -> str:
    """One that is short enough for a path on Windows."""
    return shortened(slug(text, None), most)
