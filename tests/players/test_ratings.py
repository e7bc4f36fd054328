import math
from itertools import combinations, permutations

import numpy as np
import pytest

from simcore.questions.tournament.ratings import cycles, fit_ratings
from simcore.stats.verdicts import Words, off_centre, verdicts


def values(estimates):
    return [value for value, _, _ in estimates]


def test_the_published_citation_ratings():
    cited = [[0, 730, 498, 221], [33, 0, 68, 17], [320, 813, 0, 142], [284, 276, 325, 0]]
    seated = np.array(list(combinations(range(4), 2)))
    wins = np.array([[[cited[one][other]], [cited[other][one]]] for one, other in seated], float)
    ratings = fit_ratings(seated, wins, seat_terms=False)
    assert values(ratings.players) == pytest.approx([0, -2.9491, -0.4796, 0.2690], abs=5e-5)
    assert not ratings.evened


def test_ratings_and_seat_terms_are_recovered_with_three_seats():
    strengths, terms = np.array([0, 1.0, -0.5]), np.array([0.4, -0.2, 0])
    seated = np.array(sorted({*permutations((0, 1, 1)), *permutations((1, 2, 2)), *permutations((2, 0, 0))}))
    chances = np.exp(strengths[seated] + terms)
    ratings = fit_ratings(seated, 100 * (chances / chances.sum(axis=1, keepdims=True))[:, :, None])
    assert values(ratings.players) == pytest.approx(strengths)
    assert values(ratings.seats) == pytest.approx(terms)


def test_a_clean_sweep_is_finite_and_open_on_one_side():
    seated = np.array([[0, 1], [1, 0]])
    ratings = fit_ratings(seated, np.array([[[0.0] * 50, [1.0] * 50], [[1.0] * 50, [0.0] * 50]]))
    value, low, high = ratings.players[1]
    assert ratings.evened and value == pytest.approx(math.log(100.5 / 0.5)) and high is None
    assert 2 < low < math.log(0.963 / 0.037)  # no bolder than Wilson's bound for 100 of 100


def test_a_seat_that_always_wins_leaves_the_ratings_even():
    ratings = fit_ratings(np.array([[0, 1], [1, 0]]), np.array([[[1.0] * 50, [0.0] * 50]] * 2))
    assert ratings.players[1][0] == pytest.approx(0, abs=1e-9)
    assert ratings.seats[0][1] > 2 and ratings.seats[0][2] is None


@pytest.mark.parametrize("shared", [True, False])
def test_intervals_cover_the_truth_whether_or_not_pairings_share_their_luck(shared):
    rng, strengths = np.random.default_rng(1), np.array([0, 0.5, -0.7, 1.0, 0.2])
    seated = np.array(list(permutations(range(5), 2)))
    chance = 1 / (1 + np.exp(strengths[seated[:, 1]] - strengths[seated[:, 0]] - 0.3))
    covered = []
    for _ in range(400):
        first = rng.random((1 if shared else len(seated), 150)) < chance[:, None]
        ratings = fit_ratings(seated, np.stack([first, ~first], axis=1).astype(float))
        truths = ((ratings.players[3], 1.0), (ratings.seats[0], 0.3))
        covered.append([low <= truth <= high for (_, low, high), truth in truths])
    assert np.mean(covered, axis=0) == pytest.approx([0.95, 0.95], abs=0.03)


def test_cycles_are_found_once_each():
    assert cycles([(0, 1), (1, 2), (0, 2)]) == []
    assert cycles([(1, 2), (2, 3), (3, 1), (0, 1)]) == [(1, 2, 3)]
    assert cycles([(0, 1), (1, 2), (2, 3), (3, 0)]) == [(0, 1, 2, 3)]


def test_a_direction_needs_both_certainty_and_size():
    estimates = [
        (0.6, 0.57, 0.63),
        (0.4, 0.37, 0.43),
        (0.51, 0.509, 0.511),
        (0.6, 0.45, 0.75),
        (1, None, None),
    ]
    cases = [off_centre(each, 0.5, 0.02, reach=0.02) for each in estimates]
    assert verdicts(cases, Words("up", "down", "level", "?")) == ["up", "down", "level", "?", "?"]
