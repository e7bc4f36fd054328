"""With unchanged rules, at most one night in a hundred may raise an alarm."""

import numpy as np
import pytest

from simcore.asking.answer import Figure
from simcore.study.history import Entry, Night
from simcore.study.history_changes import changes, distance

NIGHTS, EACH = 1500, 8
Z95 = 1.959964


def mean_of(rng, games, values, chances):
    counts = rng.multinomial(games, chances, EACH)
    mean = counts @ values / games
    error = np.sqrt(np.maximum(counts @ np.square(values) / games - mean**2, 0) / (games - 1))
    return mean, mean - Z95 * error, mean + Z95 * error


def wilson(rng, games, chance):
    rate, pad = rng.binomial(games, chance, EACH) / games, Z95**2 / games
    reach = np.sqrt(pad * rate * (1 - rate) + pad**2 / 4)
    return rate, (rate + pad / 2 - reach) / (1 + pad), (rate + pad / 2 + reach) / (1 + pad)


def night(rng, games, shift=0.0):
    """Figures of every awkward kind, from real samples."""
    steps = np.arange(-5, 6)
    even = np.full(11, 1 / 11)
    kinds = {
        "plain": mean_of(rng, games, steps + shift, even),
        "skewed": mean_of(rng, games, 2.0 ** np.arange(8), np.array([64, 32, 16, 8, 4, 2, 1, 1]) / 128),
        "often of no width": mean_of(rng, games, np.array([0, 40]), [0.997, 0.003]),
        "exact": mean_of(rng, games, np.array([7]), [1]),
        "rate": wilson(rng, games, 1 / 3),
        "rare rate": wilson(rng, games, 0.002),
        "cut off at 0": [np.maximum(each, 0) for each in mean_of(rng, games, steps, even)],
        "ratio": [np.exp(each * games**0.5 / 8) for each in mean_of(rng, games, steps, even)],
        "often null": [[None if x > 0.1 else x for x in each] for each in mean_of(rng, games, steps, even)],
    }
    figures = tuple(
        Figure(kind, str(index), *row)
        for kind, columns in kinds.items()
        for index, row in enumerate(zip(*(np.asarray(each).tolist() for each in columns), strict=True))
    )
    return Night(1, "", 0, "1", {"section": Entry(games, {}, {}, {}, figures)})


@pytest.mark.parametrize("sizes", [[40], [400], [100_000], [50, 100_000], [300, 1000, 30_000]], ids=str)
def test_false_alarms_are_under_one_in_a_hundred(sizes):
    rng = np.random.default_rng(sizes)
    nights = [night(rng, sizes[index % len(sizes)]) for index in range(NIGHTS + 1)]
    found = [changes(nights[index : index + 2]) for index in range(NIGHTS)]
    assert min(each.tested for each in found) >= 6 * EACH
    assert sum(bool(each.moved) for each in found) < NIGHTS / 100


def test_a_real_move_is_found():
    rng, games = np.random.default_rng(1), 10_000
    six_errors = 6 * (2 * 10 / games) ** 0.5
    moved = [
        pair for _ in range(50) for pair in changes([night(rng, games), night(rng, games, six_errors)]).moved
    ]
    assert sum(pair.new.measure == "plain" for pair in moved) > 0.95 * 50 * EACH


def test_distances():
    def figure(*numbers):
        return Figure("m", "", *numbers)

    one_error = figure(0, -Z95, Z95)
    assert distance(one_error, 100, figure(2, 2 - Z95, 2 + Z95), 100) == pytest.approx(2**0.5)
    # A small night that saw no spread is judged by the large night's.
    assert distance(one_error, 9900, figure(10, 10, 10), 100) == pytest.approx(1)
    assert distance(figure(7, 7, 7), 1000, figure(10, 10, 10), 1000) == float("inf")
    assert distance(figure(7, 7, 7), 50, figure(10, 10, 10), 1000) is None
    assert distance(figure(0.3, 0.3, 0.3), 1000, figure(*[0.1 + 0.2] * 3), 1000) == 0
    assert distance(one_error, 1000, figure(99, 98, None), 1000) is None
