"""Reading a question's own options, before any game is played."""

from collections.abc import Iterable
from typing import Any

from simcore.errors import InputError
from simcore.games.contract import find_game
from simcore.studies.setup import Setup

EVOLUTION, WHY_HUMANS_WHY = "evolution", "why-humans-why"


def need_game(setup: Setup, game: str, question: str, instead: str) -> None:
    """`instead` is the nearest question about the other bundled game. A third game is sent to `run`."""
    if setup.game.name != game:
        other = instead if setup.game.name in (EVOLUTION, WHY_HUMANS_WHY) else "run"
        raise InputError(
            f"`{question}` is a question about {find_game(game).title}, so for {setup.game.title} "
            f"use `simcore {other} {setup.game.name}`."
        )


def read_count(option: str, value: Any, *, least: int = 1, most: int = 10**9) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise InputError(f"{option} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def read_texts(option: str, given: Any) -> list[str]:
    """One text, or a list of them. They are left whole, since a card's name may hold a comma."""
    texts = [given] if isinstance(given, str) else given
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"{option} must be a text or a list of texts, not {given!r}.")
    return list(texts)


def read_words(option: str, given: Any) -> list[str]:
    """The same, split at commas."""
    return words(read_texts(option, given))


def listed(given: Any) -> list[Any]:
    """Nothing, one thing or several, as a list."""
    return [] if given is None else list(given) if isinstance(given, list | tuple) else [given]


def words(given: Any) -> list[Any]:
    """The items of "a,b", of a list, or of a list of such texts. What is not text is left as it is."""
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else listed(given)
    parts = (part for item in items for part in (item.split(",") if isinstance(item, str) else [item]))
    stripped = (part.strip() if isinstance(part, str) else part for part in parts)
    return [part for part in stripped if part != ""]
