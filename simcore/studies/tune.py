"""A better card table. Each game has a search of its own."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any

from simcore.errors import InputError
from simcore.studies.answer import Answer
from simcore.studies.setup import Setup

# By game: the module that tunes it, which also names its view, and that module's options.
TUNERS = {
    "evolution": ("tune_traits", ("band", "seats", "turns", "search", "keep", "trials")),
    "why-humans-why": (
        "tune_costs",
        ("bounds", "keep", "mend", "tolerance", "relative_tolerance", "minimum"),
    ),
}


def tune(
    setup: Setup,
    *,
    keep: Sequence[str] | str | None = None,
    band: float | str | None = None,
    seats: float | None = None,
    turns: Sequence[float] | str | None = None,
    search: Sequence[str] | str | None = None,
    trials: int | None = None,
    bounds: Sequence[str] | str | None = None,
    mend: bool | None = None,
    tolerance: float | None = None,
    relative_tolerance: float | None = None,
    minimum: float | None = None,
) -> Answer:
    if setup.game.name not in TUNERS:
        raise InputError(
            f"`tune` has no search for {setup.game.title}. `simcore sweep` tries a range of values."
        )
    options: dict[str, Any] = {
        "band": band,
        "seats": seats,
        "turns": turns,
        "search": search,
        "trials": trials,
    }
    options |= {"keep": keep, "bounds": bounds, "mend": mend or None, "tolerance": tolerance}
    options |= {"relative_tolerance": relative_tolerance, "minimum": minimum}
    given = {key: value for key, value in options.items() if value is not None}
    module, own = TUNERS[setup.game.name]
    for key in given:
        if key not in own:
            other = next(game for game, (_, keys) in TUNERS.items() if key in keys)
            flag, *flags = (f"--{each.replace('_', '-')}" for each in (key, *own))
            raise InputError(
                f"{flag} is for `tune {other}`. `tune {setup.game.name}` takes {', '.join(flags)}."
            )
    answer: Answer = getattr(import_module(f"simcore.studies.{module}"), module)(setup, **given)
    return replace(answer, question="tune")
