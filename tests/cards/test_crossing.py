"""The interval for a crossing, and the flags that rest on it, on curves whose truth is known."""

import numpy as np
import pytest

from simcore.questions.costs.verdicts import Tolerance, price_verdicts
from simcore.stats.crossing import Point, crossing, first_zero


def noisy_curve(rng, truth, games=80):
    """Like forks: the prices share most of their noise."""
    prices = np.arange(16)
    gains = truth(prices) + rng.normal(0, 8, (games, 1)) + rng.normal(0, 2, (games, len(prices)))
    errors = gains.std(axis=0, ddof=1) / games**0.5
    return [Point(*each, games) for each in zip(prices, gains.mean(axis=0), errors, strict=True)]


def test_first_zero():
    assert first_zero([(0, 3), (1, 1), (2, -3), (3, 5), (4, -1)]) == 1.25
    assert first_zero([(0, 0), (1, 4)]) == 0
    assert first_zero([(0, 3), (1, 1)]) is None


@pytest.mark.parametrize(
    "truth",
    [lambda price: 6.4 - price, lambda price: (6.4 - price) * np.where(price < 8, 2, 0.3) - 3 * (price >= 8)],
)
def test_intervals_cover_95_times_in_100(truth):
    rng = np.random.default_rng(1)
    found = [crossing(noisy_curve(rng, truth)) for _ in range(2000)]
    assert 0.935 < np.mean([low <= 6.4 <= (high or np.inf) for _, low, high in found]) < 0.965


def test_identical_cards_are_seldom_flagged_even_with_no_tolerance_and_a_dear_one_is():
    rng, strict = np.random.default_rng(2), Tolerance(tolerance=0, relative_tolerance=0)
    studies = [{card: noisy_curve(rng, lambda price: 7 - price) for card in range(12)} for _ in range(400)]
    assert (
        np.mean([set(price_verdicts(each, [7] * 12, strict).values()) != {"unsure"} for each in studies])
        < 0.07
    )
    assert all(price_verdicts(each, [14] + [7] * 11, Tolerance())[0] == "dear" for each in studies[:50])
