"""The values that a rule or a cell is to take: `KEY=LOW:HIGH[:STEP]` or `KEY=a,b,c`."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from simcore.asking.readers import listed
from simcore.asking.versions import spelled
from simcore.errors import InputError
from simcore.games.contract import Game
from simcore.inputs.changes import find_key, flattened, split_change
from simcore.inputs.values import shown

MOST_POINTS = 200
Ranges = str | Sequence[str] | Mapping[str, Any]
_NUMBER = r"\s*([+-]?\d{1,15}(?:\.\d{1,9})?)\s*"
_HOW = "Write KEY=LOW:HIGH[:STEP] or KEY=a,b,c."


class Range(NamedTuple):
    key: str
    values: tuple[Any, ...]
    text: str  # the values, as the command line takes them

    @property
    def argument(self) -> str:
        return f"{self.key}={self.text}"


def read_ranges(game: Game, given: Ranges | None) -> list[Range]:
    if isinstance(given, Mapping):
        pairs = list(flattened(given))
    else:
        for text in listed(given):
            if not isinstance(text, str) or "=" not in text:
                raise InputError(f"{shown(text)} gives no values. {_HOW}")
        pairs = [split_change(game, text) for text in listed(given)]
    return [_range(game, key, values) for key, values in pairs]


def _range(game: Game, key: str, given: Any) -> Range:
    find_key(game, key)
    if isinstance(given, str):
        values, text = _from_text(key, given), given
    else:
        values = given if hasattr(given, "__len__") else [given]
        _limit(key, len(values))
        values = [each.item() if hasattr(each, "item") else each for each in values]  # NumPy's numbers
        words = list(map(spelled, values))
        text = ";".join(words) + ";" if any("," in word for word in words) else ",".join(words)
    if not values:
        raise InputError(f"{key} is given no values. {_HOW}")
    return Range(key, tuple({spelled(each): each for each in values}.values()), text)


def _from_text(key: str, text: str) -> list[Any]:
    found = re.fullmatch(rf"{_NUMBER}:{_NUMBER}(?::{_NUMBER})?", text, re.ASCII)
    if not found:
        if re.fullmatch(r"[\d\s.+-]*:[\d\s.:+-]*", text):
            raise InputError(f"{key}: {shown(text)} is not a range. {_HOW}")
        # Semicolons divide values that hold commas themselves, such as lists of expansions.
        words = [word.strip() for word in text.split(";" if ";" in text else ",") if word.strip()]
        _limit(key, len(words))
        return [_plain(Decimal(word)) if re.fullmatch(_NUMBER, word, re.ASCII) else word for word in words]
    low, high, step = (Decimal(each) for each in found.groups("1"))
    if low > high or step <= 0:
        raise InputError(f"{key}: in the range {text}, LOW must not be above HIGH, and STEP must be above 0.")
    count = int((high - low) / step) + 1
    _limit(key, count)
    return [_plain(low + place * step) for place in range(count)]


def _plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


def _limit(key: str, count: int) -> None:
    if count > MOST_POINTS:
        raise InputError(f"{key} has {count:,} values, and the limit is {MOST_POINTS}. Use a larger STEP.")
