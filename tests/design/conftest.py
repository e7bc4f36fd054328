import pytest

import simcore


@pytest.fixture
def ask():
    def question(name, game, *arguments, **options):
        return getattr(simcore, name)(game, *arguments, **{"jobs": 1, "progress": None, **options})

    return question


@pytest.fixture
def coin(pig):
    """Pig as a toss: a 2 wins at once. The first of two players wins 2/3, and a game lasts 2 turns."""
    return {"set": {"goal": 1, "sides": 2}, "players": 2}


@pytest.fixture
def near():
    """Within four standard errors, as its own interval gives them."""

    def check(truth, value, low, high):
        assert low < high
        assert abs(value - truth) < high - low

    return check
