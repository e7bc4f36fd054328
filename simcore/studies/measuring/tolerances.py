"""The options that say how near to its fair cost a card must be."""

import math
from typing import Any

from simcore.analysis.card_verdicts import Tolerance
from simcore.errors import InputError


def read_tolerance(tolerance: float, relative_tolerance: float, minimum: float) -> Tolerance:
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
