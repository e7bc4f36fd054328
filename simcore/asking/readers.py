"""The kinds of option. Each reads a value alike from a flag, a study file or Python, with no game at hand."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

from simcore.errors import InputError, nearest
from simcore.files import path_of

_UNITS = {"s": 1, "m": 60, "h": 3600}


class Kind(NamedTuple):
    flag: Any  # what its flag gives: int, float, bool, str or list[str]
    read: Callable[[str, Any], Any] = lambda name, given: given  # reading twice changes nothing
    commas: bool = False  # a command writes its list as a,b and not as a flag for each


def read_count(name: str, given: Any, least: int = 1, most: int = 10**9) -> int:
    if not (_is_number(given) and least <= given <= most and given == int(given)):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {given!r}.")
    return int(given)


def _is_number(given: Any) -> bool:
    return isinstance(given, Real) and not isinstance(given, bool)


def whole(least: int = 1, most: int = 10**9) -> Kind:
    return Kind(int, lambda name, given: read_count(name, given, least, most))


def checked(flag: Any, fits: Callable[[Any], object], wanted: str) -> Kind:
    def read(name: str, given: Any) -> Any:
        if not fits(given):
            raise InputError(f"{name} must be {wanted}, not {given!r}.")
        return given

    return Kind(flag, read)


def number(fits: Callable[[float], bool], wanted: str) -> Kind:
    return checked(float, lambda given: _is_number(given) and fits(given), wanted)


def listed(given: Any) -> list[Any]:
    """Nothing, one thing or several, as a list."""
    several = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
    return [] if given is None else list(given) if several else [given]


def words(given: Any) -> list[Any]:
    """The items of "a,b", of a list, or of a list of such texts. What is not text is left as it is."""
    parts = (
        part for item in listed(given) for part in (item.split(",") if isinstance(item, str) else [item])
    )
    stripped = (part.strip() if isinstance(part, str) else part for part in parts)
    return [part for part in stripped if part != ""]


def _texts(name: str, given: Any) -> list[str]:
    texts = listed(given)
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{name} must be a text or a list of texts, not {given!r}.")
    return texts


def _words(name: str, given: Any) -> list[str]:
    return list(dict.fromkeys(words(_texts(name, given))))


def some_of(*choices: str) -> Kind:
    def read(name: str, given: Any) -> list[str]:
        chosen = [word.casefold().replace("-", "_") for word in _words(name, given)]
        for word in chosen:
            if word not in choices:
                raise InputError(f"There is no {name.removesuffix('s')} '{word}'. {nearest(word, choices)}")
        return chosen

    return Kind(list[str], read, commas=True)


def counts(wanted: str) -> Kind:
    def read(name: str, given: Any) -> list[int]:
        texts = [str(each) for each in words(given)]
        if not all(text.isdecimal() and len(text) < 9 for text in texts):
            raise InputError(f"{name} must be {wanted}, not {given!r}.")
        return list(dict.fromkeys(map(int, texts)))

    return Kind(list[str], read, commas=True)


def _is_strategy(given: Any) -> bool:
    return isinstance(given, str | PathLike) or callable(given)


def _strategies(name: str, given: Any) -> list[Any]:
    named = words(given)
    if not all(map(_is_strategy, named)):
        raise InputError(f"{name} must name strategies, as in balanced,random, not {given!r}.")
    return named


def read_budget(given: str | float) -> float:
    try:
        return seconds_in(given)
    except ValueError as error:
        raise InputError(f"--budget: {error}.") from None


def seconds_in(given: Any) -> float:
    parts = re.findall(r"(\d+(?:\.\d+)?)(?:([smh])(?:ec|in)?|$)|(.)", str(given).lower().replace(" ", ""))
    seconds = sum(float(amount or 0) * _UNITS.get(unit, 1) for amount, unit, _ in parts)
    # A bare number is seconds, but "1h30" surely isn't meant so.
    unclear = any(stray or (not unit and len(parts) > 1) for _, unit, stray in parts)
    if unclear or not 0 < seconds < math.inf:
        raise ValueError(f'{given!r} is not a length of time. Write it as "90s", "20m" or "1h30m"')
    return seconds


def _at_home(given: Any) -> Any:
    """With a path's `~` read. Anything else stays just as it was given."""
    return path_of(given) if isinstance(given, str | PathLike) and path_of(given) != Path(given) else given


def _run_folder(name: str, given: Any) -> str:
    folder = getattr(given, "folder", given)
    if not isinstance(folder, str | PathLike):
        raise InputError(f"{name} must be the folder of a stored run, not {given!r}.")
    return str(fspath(_at_home(folder)))


SWITCH = checked(bool, lambda given: isinstance(given, bool), "true or false")
TEXT = checked(str, lambda given: isinstance(given, str), "a text")
_PATH = checked(str, lambda given: isinstance(given, str | PathLike), "the name of a file or folder")
PATH = Kind(str, lambda name, given: _at_home(_PATH.read(name, given)))
PATH_OR_ANY = Kind(str, lambda name, given: _at_home(given))
TEXTS = Kind(list[str], _texts)  # each is left whole, since a card's name may hold a comma
WORDS = Kind(list[str], _words, commas=True)
# In Python and study files each word may bring a value of its own, in a table.
WORDS_OR_TABLE = WORDS._replace(
    read=lambda name, given: given if isinstance(given, Mapping) else _words(name, given)
)
STRATEGY = checked(str, _is_strategy, "a strategy, such as balanced")
STRATEGIES = Kind(list[str], _strategies, commas=True)
RUN = Kind(str, _run_folder)
# What can be read only against the game.
ANY, ANY_REPEATED = Kind(str), Kind(list[str])
