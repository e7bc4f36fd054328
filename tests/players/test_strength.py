"""The bundled strong players are as strong as the docs say."""

import pytest

import simcore
from simcore.asking.duels import Duel
from simcore.asking.setup import make_setup
from simcore.conformance import check_game

EXPANDED = ["expansions=plantarium,variation", "divergence=true"]


def first(game, strategies, games, **options):
    return simcore.run(game, strategies=strategies, games=games, jobs=1, **options).strategies.row(
        0, named=True
    )


@pytest.fixture(scope="module")
def lookahead():
    return simcore.load_strategy("evolution", "lookahead")


def test_lookahead_wins_four_games_in_five_against_balanced():
    assert first("evolution", "lookahead,balanced", 160)["low"] > 0.8


@pytest.mark.parametrize(("players", "changes"), [(3, []), (4, []), (2, EXPANDED), (4, EXPANDED)])
def test_lookahead_is_strong_at_other_tables(players, changes):
    strategies = ["lookahead"] + ["balanced"] * (players - 1)
    assert first("evolution", strategies, 48, set=changes)["low"] > 1 / players + 0.1


def test_more_rollouts_win(lookahead):
    deep, hasty = (lookahead.with_weights(f"at{count}", rollouts=count) for count in (12, 1))
    assert first("evolution", [deep, hasty], 240)["low"] > 0.5


def test_with_no_rollouts_it_is_balanced(lookahead):
    players = ("balanced", lookahead.with_weights("idle", rollouts=0))
    assert len({simcore.run("evolution", strategies=each, games=50, jobs=1).digest for each in players}) == 1


@pytest.mark.parametrize("changes", [[], EXPANDED])
def test_lookahead_cannot_peek(lookahead, changes):
    rules = simcore.load_rules("evolution", None, changes)
    assert sum(check_game(rules, [lookahead] * 2, seed=1, every=2).scores) > 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_tuned_beats_balanced_in_evolution(players):
    strategies = ["tuned"] + ["balanced"] * (players - 1)
    assert first("evolution", strategies, 2400, seed=99)["low"] > 1 / players + 0.02


def test_tuned_beats_balanced_in_why_humans_why():
    """The edge is so slight that only paired games show it."""
    setup = make_setup("why-humans-why", {"strategies": "tuned,balanced,balanced", "seed": 99, "jobs": 1})
    usual = Duel(setup, setup.lineup[1]).play(0, 60_000)
    row = Duel(setup, setup.lineup[0], baseline=usual).play(0, 60_000).row(60_000)
    assert row["gain_low"] > 0 and row["lead_gain_low"] > 0
