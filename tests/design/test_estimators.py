import numpy as np
import polars as pl
import pytest

from simcore.questions.sensitivity.robustness import Condition, Reading, conclusions, seat_verdict, trials
from simcore.stats.estimate import Estimate
from simcore.stats.means import Means
from simcore.stats.measures import Measure, stacked
from simcore.stats.movement import Shift, batched_difference, judged
from simcore.stats.ratios import Ratios


def estimate(value, error, games=1000):
    return Estimate(value, error, value - 1.96 * error, value + 1.96 * error, games)


def test_a_paired_difference_is_the_textbook_one():
    rng = np.random.default_rng(1)
    first = rng.integers(0, 100, 400)
    second = first + rng.integers(-2, 4, 400)
    ratios = Ratios().add(np.zeros(400, int), stacked([(first, 1)], 400), stacked([(second, 1)], 400))
    (found,) = ratios.estimates((-1, 1))
    assert found.value == pytest.approx((second - first).mean())
    assert found.error == pytest.approx((second - first).std(ddof=1) / 20)


def test_a_ratio_agrees_with_means_however_it_is_batched():
    rng = np.random.default_rng(2)
    counts, seating = rng.integers(0, 4, 300), np.arange(300) % 3
    games = np.repeat(np.arange(300), counts)
    rows = pl.DataFrame(
        {"game": games, "seating": games % 3, "y": rng.integers(0, 9, len(games)) + games % 3}
    )
    expected = Means({"y": pl.col("y")}).add(rows).estimates(300, 3).row(0, named=True)
    side = stacked([(np.bincount(games, rows["y"], 300), counts)], 300)
    whole = Ratios(3).add(seating, side).estimates()
    assert Ratios(3).add(seating[:7], side[..., :7]).add(seating[7:], side[..., 7:]).estimates() == whole
    assert (whole[0].value, whole[0].error) == pytest.approx((expected["y"], expected["y_se"]))


def test_huge_scores_lose_no_digits():
    first = np.arange(100) * 10**13
    second = first + np.arange(100) % 2
    ratios = Ratios().add(np.zeros(100, int), stacked([(first, 1)], 100), stacked([(second, 1)], 100))
    assert ratios.estimates((-1, 1))[0][:2] == pytest.approx((0.5, 0.5 / 99**0.5))


def test_a_ratio_from_a_handful_of_games_has_no_interval():
    holders = np.arange(500) < 3
    (found,) = Ratios().add(np.zeros(500, int), stacked([(holders, holders)], 500)).estimates()
    assert found == Estimate(1.0, games=3)


def test_running_differences_give_the_error_of_their_batches():
    batches = np.array([1.0, 3, 2, 6, 4, 2])
    running = [(10 * count, batches[:count].mean()) for count in range(1, 7)]
    found = batched_difference(running)
    assert found.value == 3
    assert found.high - 3 == pytest.approx(2.5706 * batches.std(ddof=1) / 6**0.5, rel=1e-4)
    assert batched_difference(running[:4]) is None


def test_a_flag_needs_both_certainty_and_size():
    differences = [(0.05, 0.001), (-0.05, 0.001), (0.005, 0.001), (0.001, 0.001), (0.05, 0.04)]
    level = estimate(0.3, 0.01)
    shifts = [Shift("v", Measure("ties"), level, level, estimate(*each), 0.01) for each in differences]
    assert judged(shifts)["verdict"].to_list() == ["up", "down", "slight", "same", "unsure"]
    lone = Shift("v", Measure("ties"), level, level, estimate(0.05, 0.022), 0.01)
    assert judged([lone])["verdict"][0] == "up"
    assert judged([lone, *[shifts[-1]] * 20])["verdict"][0] == "unsure"
    sure = Shift("v", Measure("margin"), level, level, estimate(1, 0.01), 0.01)
    assert judged([lone, *[shifts[-1]] * 20, *[sure] * 200])["verdict"][0] == "unsure"


CONDITIONS = [Condition("base", "", "base"), Condition("a=1", "a", "rule"), Condition("pro", "pro", "strong")]
STRONG, FAIR = Reading(estimate(9, 0.5), "strong"), Reading(estimate(0, 0.5), "fair")
VAGUE, BEYOND = Reading(estimate(4, 9)), Reading(Estimate(games=500), "unpriceable")


@pytest.mark.parametrize(
    ("readings", "status", "causes"),
    [
        ([STRONG, STRONG, STRONG], "holds", []),
        ([STRONG, STRONG, VAGUE], "holds", []),
        ([STRONG, FAIR, STRONG], "depends", ["a"]),
        ([STRONG, STRONG, FAIR], "depends", ["pro"]),
        ([STRONG, VAGUE, STRONG], "unsettled", []),
        ([STRONG, Reading(estimate(8.5, 0.5), "fair"), STRONG], "unsettled", []),  # a flip within the noise
        ([VAGUE, STRONG, STRONG], "unsettled", []),
        ([Reading(estimate(2, 0.5)), FAIR, STRONG], "depends", ["pro"]),
        ([VAGUE, FAIR, STRONG], "unsettled", []),  # they differ, but neither can be blamed
        ([FAIR, BEYOND, FAIR], "depends", ["a"]),
        ([FAIR, Reading(Estimate(low=0.5, games=500), "unpriceable"), FAIR], "unsettled", []),
        ([BEYOND, BEYOND, BEYOND], "holds", []),
    ],
)
def test_marking_a_finding(readings, status, causes):
    row = conclusions(trials(CONDITIONS, {Measure("effect", "card"): readings})).row(0, named=True)
    assert (row["status"], row["depends_on"]) == (status, causes)


def test_noise_does_not_pass_for_dependence():
    """Even with verdicts that flip at random, as on the edge of a band."""
    rng, alarms = np.random.default_rng(3), 0
    conditions = [CONDITIONS[0], *(Condition(str(each), str(each), "rule") for each in range(8))]
    for _ in range(200):
        readings = {
            Measure("effect", str(card)): [
                Reading(estimate(value, 1), "strong" if value > 0 else "weak") for value in rng.normal(size=9)
            ]
            for card in range(10)
        }
        alarms += (trials(conditions, readings)["stance"] == "contradicts").any()
    assert alarms <= 16


def test_seat_verdicts():
    rates = [(0.56, 0.01), (0.44, 0.01), (0.505, 0.005), (0.52, 0.01)]
    assert [seat_verdict(estimate(*each), 2) for each in rates] == [
        "favoured",
        "handicapped",
        "fair",
        "unsure",
    ]


@pytest.mark.parametrize(("rate", "status"), [(0.32, "unsettled"), (0.37, "holds")])
def test_a_finding_does_not_hold_past_a_strong_player_who_surely_differs(rate, status):
    def reading(value, error):
        estimate = Estimate(
            value=value, error=error, low=value - 2 * error, high=value + 2 * error, games=1000
        )
        return Reading(estimate, seat_verdict(estimate, 3))

    conditions = [Condition(name, name, name) for name in ("base", "strategy", "strong")]
    readings = [reading(0.377, 0.002), reading(0.377, 0.002), reading(rate, 0.015)]
    assert [each.verdict for each in readings] == ["favoured", "favoured", "unsure"]
    found = conclusions(trials(conditions, {Measure("seat_win_rate", "seat 2"): readings}))
    assert found["status"].to_list() == [status]
