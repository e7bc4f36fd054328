"""The forecast of a whole piece of work."""

import logging
import re

import pytest

import simcore
from simcore.reporting.time_left import Forecaster, duration
from simcore.runs import pace
from simcore.runs.pace import Clock, Portion, steps


class Time:
    now = 100.0

    def monotonic(self):
        return self.now


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(pace, "time", made := Time())
    return made


def play(time, games, seconds):
    advance = pace.clock().meter(games)
    for _ in range(games):
        time.now += seconds / games
        advance(1)


def test_the_first_small_step_foretells_the_whole(time):
    left = []
    with Clock(lambda clock: left.append(clock.seconds_left)).timing():
        for weight in steps([1, 9], lambda weight: weight):
            for _ in steps(range(5)):
                play(time, 2, 2 * weight)
    assert left[0] == pytest.approx(99) and left[10] == pytest.approx(81) and left[-1] == pytest.approx(0)


def test_stored_games_and_compiling_say_nothing_of_the_pace(time):
    with Clock().timing() as clock:
        clock.skip(0.5)
        with Portion(0.1):
            play(time, 1, 10)
        with clock.paused():
            time.now += 500
    assert clock.seconds_left == pytest.approx(90)


def test_an_hour_of_work_is_told_at_once_and_then_seldom(time, caplog):
    with caplog.at_level(logging.INFO, "simcore"), Clock(Forecaster()).timing():
        play(time, 3600, 3600)
    assert caplog.messages[:2] == ["About 60 minutes left in all.", "About 30 minutes left in all."]
    assert len(caplog.messages) < 10


def test_a_forecast_that_proves_wrong_is_put_right(time, caplog):
    with caplog.at_level(logging.INFO, "simcore"), Clock(Forecaster()).timing():
        with Portion(0.01):
            play(time, 10, 10)
        with Portion(0.01):
            play(time, 10, 100)
    assert caplog.messages[0] == "About 17 minutes left in all."
    assert int(re.search(r"\d+", caplog.messages[-1])[0]) > 60


def test_durations_are_round():
    assert list(map(duration, (22, 70, 5_000, 20_000, 1e6))) == [
        "20 seconds", "1 minute", "83 minutes", "6 hours", "12 days",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("run", {"games": 3000}),
        ("costs", {"games": 400}),
        ("sweep", {"games": 300, "vary": "income=4:7"}),
        ("sensitivity", {"games": 300, "questions": "run", "pool": "none"}),
        ("restricted", {"games": 100, "without": "Seed Bank,Lobbying,Rewilding"}),
    ],
)
def test_a_question_is_half_done_near_its_middle(name, options, monkeypatch):
    """In the order of its steps, so that no run claims the whole for itself."""
    seen = []
    monkeypatch.setattr(
        "simcore.reporting.time_left.Forecaster", lambda: lambda clock: seen.append(clock.done)
    )
    getattr(simcore, name)("why-humans-why", jobs=1, chunk_size=20, **options)
    assert seen == sorted(seen) and 0.1 < seen[len(seen) // 2] < 0.8 < seen[-1] <= 1 + 1e-9
