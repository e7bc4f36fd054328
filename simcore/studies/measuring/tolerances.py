"""Checks that the questions about Why Humans Why?'s cards share."""

import math
from typing import Any

from simcore.analysis.card_verdicts import Tolerance
from simcore.errors import InputError
from simcore.studies.setup import Setup

GAME = "why-humans-why"


def need_cards_game(setup: Setup, question: str, instead: str) -> None:
    if setup.game.name != GAME:
        other = "run" if setup.game.name != "evolution" else instead
        raise InputError(
            f"`{question}` is a question about {GAME}. For {setup.game.title}, "
            f"use `simcore {other} {setup.game.name}`."
        )


def read_tolerance(
    tolerance: float, relative_tolerance: float = Tolerance.relative, minimum: float = Tolerance.minimum
) -> Tolerance:
    for name, value, most, meaning in (
        ("tolerance", tolerance, math.inf, "a number of points, 0 or more, such as 1"),
        ("relative_tolerance", relative_tolerance, 1, "a fraction from 0 to below 1, such as 0.05"),
        ("minimum", minimum, math.inf, "a number of points, 0 or more, such as 0.5"),
    ):
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < most:
            raise InputError(f"{name} must be {meaning}, not {value!r}.")
    return Tolerance(tolerance, relative_tolerance, minimum)


def tolerance_options(limits: Tolerance) -> dict[str, Any]:
    """Those that differ from their defaults, by their options' names."""
    usual, names = (
        Tolerance(),
        {"points": "tolerance", "relative": "relative_tolerance", "minimum": "minimum"},
    )
    return {
        name: getattr(limits, key)
        for key, name in names.items()
        if getattr(limits, key) != getattr(usual, key)
    }


def read_words(option: str, given: Any) -> list[str]:
    """One text, or a list of them."""
    words = [given] if isinstance(given, str) else given
    if not isinstance(words, list | tuple) or not all(isinstance(word, str) for word in words):
        raise InputError(f"{option} must be a text or a list of texts, not {given!r}.")
    return list(words)
