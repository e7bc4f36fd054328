"""Compiled vector code gives the very bits that NumPy's plain arithmetic does, and so any processor's."""

import copy
from typing import Annotated

import numpy as np
import pytest

from simcore.engine.native.build import compiled
from simcore.engine.records import Record, Row
from simcore.engine.vectors import LANES, Vector, add_scaled, climb, gated, set_scaled, set_slopes
from simcore.games.expert import rows_of


class Five(Record):
    of: Annotated[Row[Vector], 5]


def every_operation(five: Five, factor: float) -> float:
    set_scaled(five.of[0], five.of[1], factor)
    add_scaled(five.of[0], five.of[2], factor / 3)
    set_slopes(five.of[3], five.of[0], factor)
    climb(five.of[1], five.of[2], five.of[4], five.of[3], 0.01)
    return gated(five.of[0])


@pytest.mark.parametrize("seed", range(20))
def test_compiled_and_plain_agree_to_the_bit(seed):
    random, plain = np.random.default_rng(seed), Five()
    rows_of(plain.of, 5)[:] = random.normal(0, 10.0 ** random.integers(-3, 3), (5, LANES))
    rows_of(plain.of, 5)[4] **= 2
    native, factor = copy.deepcopy(plain), float(random.normal())
    assert compiled(every_operation)(native, factor) == every_operation(plain, factor) != 0
    assert rows_of(native.of, 5).tobytes() == rows_of(plain.of, 5).tobytes()


def test_the_slopes_are_those_of_the_gated_sum():
    five = Five()
    rows = rows_of(five.of, 5)
    rows[0] = np.random.default_rng(0).choice([-2, -1, 1, 2], LANES)
    set_slopes(five.of[1], five.of[0], 1.0)
    before, steps = gated(five.of[0]), []
    for lane in range(LANES):
        rows[0, lane] += 0.5
        steps.append(2 * (gated(five.of[0]) - before))
        rows[0, lane] -= 0.5
    assert steps == rows[1].tolist() and any(steps)
