import numpy as np
import polars as pl
import pytest
from scipy import stats

from simcore.stats.means import Means
from simcore.stats.statistics import critical_value, discoveries, p_outside, wilson


def test_wilson_gives_newcombes_values():
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


def test_benjamini_hochberg_rejects_four_of_their_fifteen():
    published = [1, 4, 19, 95, 201, 278, 298, 344, 459, 3240, 4262, 5719, 6528, 7590, 10000]
    assert discoveries([p / 10000 for p in reversed(published)]) == [False] * 11 + [True] * 4
    assert discoveries([None, 0.04]) == [False, True]


@pytest.mark.parametrize("games", [2, 30, 101, 5000])
def test_critical_values_are_students(games):
    assert critical_value(games) == pytest.approx(stats.t.ppf(0.975, games - 1), abs=1e-5)


def test_a_p_value_against_a_band():
    assert p_outside(1 + 1.959964, 1, -1, 1) == pytest.approx(0.05, abs=1e-6)
    assert (p_outside(0.5, 0, -1, 1), p_outside(-2, 0, -1, 1)) == (1, 0)


def frame_of(values, games, seatings=1):
    return pl.DataFrame({"game": games, "seating": np.asarray(games) % seatings, "y": values})


def estimate(frames, games, seatings=1, **options):
    means = Means({"y": pl.col("y")}, **options)
    for frame in frames:
        means.add(frame)
    return means.estimates(games, seatings).row(0, named=True)


@pytest.mark.parametrize("size", [1, 10**12])
def test_one_row_a_game_gives_the_textbook_interval_however_it_is_batched(size):
    values = np.random.default_rng(1).integers(-50, 90, 60) * size
    frame = frame_of(values, range(60))
    whole = estimate([frame], 60)
    assert (whole["y_low"], whole["y_high"]) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )
    assert estimate(frame.iter_slices(7), 60, single=True) == whole


def test_repeating_a_games_rows_adds_no_certainty():
    values = np.random.default_rng(2).integers(0, 9, 50)
    once = estimate([frame_of(values, range(50))], 50)
    often = estimate([frame_of(np.repeat(values, 6), np.repeat(range(50), 6))], 50)
    assert often["y_se"] == pytest.approx(once["y_se"])
    assert (often["n"], often["games"]) == (300, 50)


def test_a_difference_between_seatings_is_not_noise():
    found = estimate([frame_of([0, 7] * 50, range(100), 2)], 100, 2)
    assert (found["y"], found["y_se"]) == (3.5, 0)


def test_a_rate_that_was_never_seen_still_has_an_interval_and_one_game_has_none():
    never = estimate([frame_of([0] * 20, range(20))], 20, rates=["y"])
    assert (never["y_low"], never["y_high"]) == pytest.approx((0, 0.1611), abs=5e-5)
    assert estimate([frame_of([4], [0])], 1)["y_low"] is None
