"""One value as people type it, turned into what a field of the schema holds."""

import datetime
import difflib
import math
import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from simcore.errors import nearest

LARGEST = 10**15
YES = frozenset({"yes", "y", "true", "t", "x", "1", "on", "si", "s", "verdadero", "✓", "✔"})
NO = frozenset({"no", "n", "false", "f", "0", "off", "falso"})
SHEET_ERROR = re.compile("#N/[AD]|#[A-Z¡¿/0]+[!?]")  # as a CSV keeps it

_DASH = re.compile("[-–—−]+")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_PLAIN = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d{1,3})?", re.ASCII)
_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", re.ASCII)
_FORMULA = re.compile(r"(?!(?<=[0-9])e[+-]?[0-9]+$)[^\W\d_]", re.IGNORECASE)  # a letter, but not that of 1e3
SLIP = 0.8  # a word so like a valid one was meant as that


class Prose(ValueError):
    """A cell that is nothing like what its column holds."""


@dataclass(frozen=True)
class Unreadable:
    """A cell that holds no value. It is a problem only in a column that we read."""

    reason: str


NO_RESULT = Unreadable(
    "its formula has no saved result. Open the workbook in a spreadsheet program, recalculate and save it."
)


@dataclass(frozen=True)
class Kind:
    """What a field holds. A `base` of None leaves the value to the field's own validator."""

    base: type | None
    choices: tuple[Any, ...] = ()
    item: "Kind | None" = None  # of a tuple
    or_formula: bool = False
    advice: str = ""  # for an unknown word
    joins: bool = False  # whether + may join several of its choices


def alternatives(annotation: Any) -> list[Any]:
    """The types that an annotation allows, without unions or metadata."""
    origin = get_origin(annotation)
    if origin is Annotated:
        return alternatives(get_args(annotation)[0])
    if origin in (Union, UnionType):
        return [each for member in get_args(annotation) for each in alternatives(member)]
    return [annotation]


def kind_of(annotation: Any) -> Kind:
    allowed = [each for each in alternatives(annotation) if each is not NoneType]
    if all(get_origin(each) is Literal for each in allowed):
        choices = tuple(choice for each in allowed for choice in get_args(each))
        return Kind(type(choices[0]), choices)
    if len(allowed) == 1 and get_origin(allowed[0]) is tuple:
        return Kind(tuple, item=kind_of(get_args(allowed[0])[0]))
    if set(allowed) == {int, str}:
        return Kind(int, or_formula=True)
    simple = len(allowed) == 1 and allowed[0] in (int, float, bool, str)
    return Kind(allowed[0] if simple else None)


def tidy(text: str) -> str:
    """Text without stray spaces or invisible marks, and with each accent in one form."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """A word without its case, accents, spaces, hyphens and underscores, for matching."""
    letters = unicodedata.normalize("NFKD", tidy(text)).casefold()
    return "".join(letter for letter in letters if letter not in " _-" and not unicodedata.combining(letter))


def is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not tidy(value))


def is_dash(value: Any) -> bool:
    return isinstance(value, str) and bool(_DASH.fullmatch(tidy(value)))


def is_blank(cell: Any) -> bool:
    """In a table, a dash is an empty cell."""
    return is_empty(cell) or is_dash(cell)


def shown(value: Any) -> str:
    """A user's value, quoted, short and safe to print in a message."""
    text = "".join(letter if letter.isprintable() else "?" for letter in tidy(str(value))[:61])
    return f"'{text[:60]}…'" if len(text) > 60 else f"'{text}'"


def closest(word: str, valid: Iterable[str], cutoff: float) -> str | None:
    matches = difflib.get_close_matches(word[:100], list(valid), n=1, cutoff=cutoff)
    return matches[0] if matches else None


def convert(value: Any, kind: Kind, words: Mapping[str, str] | None = None) -> Any:
    """The typed value, or None for an empty one. `words` are other names for choices, folded.

    Raises ValueError with a sentence for the user.
    """
    if isinstance(value, Unreadable):
        raise ValueError(value.reason)
    if kind.item is not None:
        return _several(value, kind.item)
    if is_empty(value):
        return None
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        raise ValueError("it holds a date or a time. Format the cell as text or a number, and type it again.")
    if isinstance(value, list | tuple | dict) and kind.base is not None:
        raise ValueError(f"it takes one value, not the list {shown(value)}.")
    if kind.base is bool:
        return _yes_or_no(value)
    if kind.or_formula and isinstance(value, str) and _FORMULA.search(tidy(value)):
        return _text(value)
    if kind.base is int:
        return _whole_number(value)
    if kind.base is float:
        return float(_number(value))
    if kind.joins:
        found = [_word(tidy(part), kind, words or {}) for part in _text(value).split("+") if tidy(part)]
        return "+".join(filter(None, found)) or None
    if kind.base is str:
        return _word(_text(value), kind, words or {}) if kind.choices else _text(value)
    return tidy(value) if isinstance(value, str) else value


def _several(value: Any, item: Kind) -> tuple[Any, ...]:
    if is_empty(value) or (isinstance(value, str) and fold(value) == "none" and "none" not in item.choices):
        return ()
    if isinstance(value, str):
        value = [part.strip(" '\"") for part in re.split("[,;]", value.strip("[]() "))]
    parts = value if isinstance(value, Iterable) else [value]
    return tuple(convert(part, item) for part in parts if not is_empty(part))


def _text(value: Any) -> str:
    text = tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise ValueError(f"{shown(text)} holds a control character. Type it again.")
    if SHEET_ERROR.fullmatch(text):
        raise ValueError(f"it shows the error {text}. Mend its formula.")
    # An apostrophe is how a spreadsheet is told that this is no formula.
    return text[1:] if re.match("'[=+@-]", text) else text


def _word(text: str, kind: Kind, words: Mapping[str, str]) -> str | None:
    choices = kind.choices
    if text in choices:
        return text
    if is_dash(text):
        return None
    known = {other: word for other, word in words.items() if word in choices}
    known |= {fold(choice): choice for choice in choices}
    if fold(text) in known:
        return known[fold(text)]
    if fold(text) in ("none", "ninguno", "ninguna"):
        return None
    slip = closest(fold(text), known, SLIP if len(text) > 4 else 0.75)  # one letter in four
    meant = closest(fold(text), known, 0.6)
    hint = kind.advice if kind.advice and not slip else nearest(known[meant] if meant else text, choices)
    raise (ValueError if slip else Prose)(f"{shown(text)} is not a word for this. {hint}")


def _yes_or_no(value: Any) -> bool:
    text = re.sub("^([01])[.,]0+$", r"\1", tidy(str(value)))
    if is_dash(text):
        return False
    if text.startswith("-") or fold(text) not in YES | NO:
        raise Prose(f"{shown(value)} is neither yes nor no. Write yes or no.")
    return fold(text) in YES


def _whole_number(value: Any) -> int:
    number = _number(value)
    if abs(number - round(number)) > 1e-9:  # a formula's result may be a hair off
        raise ValueError(f"{shown(value)} is not a whole number. Round it.")
    return round(number)


def _number(value: Any) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        number = int(value) if isinstance(value, numbers.Integral) else float(value)
    else:
        number = _typed_number(str(value))
    if abs(number) > LARGEST:
        raise ValueError("the number is far too large. Write a smaller one.")
    if math.isnan(number):
        raise ValueError("'nan' is not a number. Write one in digits, such as 3.")
    return number


def _typed_number(typed: str) -> float:
    text = re.sub("^'?([+-]) ?", r"\1", re.sub("[−–]", "-", tidy(typed).lower())).removeprefix("'")
    if _AMBIGUOUS.fullmatch(text):
        whole, rest = re.split("[.,]", text)
        small = f"{whole}.{rest.rstrip('0')}".rstrip(".")
        raise ValueError(
            f"{shown(typed)} could mean {whole}{rest} or {small}. "
            "Write it with no thousands separator, and not with three decimals."
        )
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped[1], "")
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    if text.endswith("%"):
        raise ValueError(f"{shown(typed)} is a percentage. Write a plain number, such as 50 for 50%.")
    raise Prose(f"{shown(typed)} is not a number. Write one in digits, such as 3 or -3.")


def explain(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors as a sentence for the user."""
    limits, given = error.get("ctx", {}), shown(error["input"])
    match error["type"]:
        case "missing":
            return "it is empty, and needs a value."
        case "greater_than_equal":
            return f"{given} is too small. The least is {limits['ge']:,}."
        case "less_than_equal":
            return f"{given} is too large. The most is {limits['le']:,}."
        case "string_too_long":
            return f"{given} is too long. The most is {limits['max_length']:,} letters."
        case "value_error":
            return str(limits["error"]).rstrip(".") + ("" if str(limits["error"]).endswith("?") else ".")
    return f"{given} won't do. {error['msg'].replace('Input should', 'It should')}."
