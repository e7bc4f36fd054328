"""Vectors of 32-bit fractions, and the few operations that a network needs. These are their Python forms.

Each compiles to vector instructions. All are plain IEEE arithmetic in a fixed order, with nothing fused, so
every processor gets the same bits.
"""

from typing import Annotated, Any

import numpy as np

from simcore.engine.records import Record, Row, to_numpy
from simcore.engine.shapes import Scalar

LANES = 64
GATES = LANES // 2  # the first half of a vector gates the second
MEAN_RATE, SQUARE_RATE, TINY = 0.1, 0.005, 1e-6  # Adam's


class Vector(Record):
    lanes: Annotated[Row[Annotated[float, Scalar("f4")]], LANES]


def _lanes(vector: Vector) -> Any:
    return to_numpy(vector.lanes)


def set_scaled(to: Vector, source: Vector, factor: float) -> None:
    _lanes(to)[:] = _lanes(source) * np.float32(factor)


def add_scaled(to: Vector, source: Vector, factor: float) -> None:
    _lanes(to)[:] += _lanes(source) * np.float32(factor)


def gated(vector: Vector) -> float:
    """The sum of each open gate times its partner."""
    terms = np.maximum(_lanes(vector)[:GATES], 0) * _lanes(vector)[GATES:]
    while len(terms) > 1:
        terms = terms[: len(terms) // 2] + terms[len(terms) // 2 :]
    return float(terms[0])


def set_slopes(to: Vector, vector: Vector, factor: float) -> None:
    """The slopes of `factor * gated(vector)`."""
    gates, partners = np.split(_lanes(vector), 2)
    _lanes(to)[:] = np.concatenate([np.where(gates > 0, partners, 0), np.maximum(gates, 0)]) * np.float32(
        factor
    )


def climb(weights: Vector, mean: Vector, square: Vector, slopes: Vector, rate: float) -> None:
    """One step of Adam, up the slopes."""
    means, squares, now = _lanes(mean), _lanes(square), _lanes(slopes)
    means += (now - means) * np.float32(MEAN_RATE)
    squares += (now * now + np.float32(TINY**2) - squares) * np.float32(SQUARE_RATE)
    _lanes(weights)[:] += means / np.sqrt(squares) * np.float32(rate)
