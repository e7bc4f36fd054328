import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore.asking.setup import make_setup
from simcore.runs.plan import chunk_bounds
from simcore.runs.run import _missing

GAMES = ["evolution", "why-humans-why"]
MIXED = {"games": 600, "strategies": "balanced,random,balanced", "seed": 5}


@pytest.mark.parametrize("game", GAMES)
def test_the_digest_depends_on_the_seed_alone(game, tmp_path):
    digest = simcore.run(game, jobs=1, **MIXED).digest
    for how in ({"jobs": 2}, {"chunk_size": 77}, {"backend": "processes", "jobs": 2}, {"out": tmp_path}):
        assert simcore.run(game, **how, **MIXED).digest == digest
    assert simcore.run(game, **MIXED | {"seed": 6}).digest != digest
    flags = [f"--{key}={value}" for key, value in MIXED.items()]
    command = [sys.executable, "-m", "simcore", "run", game, *flags, "--json", "--out", tmp_path / "fresh"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["digest"] == digest


def test_strategies_go_through_every_seating_equally(pig, tmp_path):
    eager = simcore.load_strategy(pig, "balanced").with_weights("eager", enough=30)
    result = simcore.run(pig, games=60, strategies=["balanced", "random", eager], out=tmp_path)
    seatings = simcore.list_runs(tmp_path)[0].to_polars().group_by("player_0", "player_1", "player_2").len()
    assert seatings["len"].to_list() == [10] * 6
    assert result.to_polars("seats")["win_rate"].sum() == pytest.approx(1)
    assert result.to_polars("strategies")["win_rate"].sum() == pytest.approx(1)


def test_the_summary_is_that_of_the_stored_games(pig, tmp_path):
    result = simcore.run(pig, games=500, players=2, out=tmp_path)
    games = simcore.list_runs(tmp_path)[0].to_pandas()
    scores = games[["score_0", "score_1"]].to_numpy()
    assert (result.mean_score, result.max_score) == (pytest.approx(scores.mean()), scores.max())
    assert (result.mean_turns, result.decisions) == (pytest.approx(games.turns.mean()), games.decisions.sum())
    assert result.to_polars("seats")["win_rate"][0] == pytest.approx((scores[:, 0] > scores[:, 1]).mean())


def test_precision_plays_until_it_is_met_or_says_that_it_was_not(pig):
    met = simcore.run(pig, players=2, precision=0.01)
    assert met.precision_reached
    assert 0.009 < met.half_width <= 0.01
    assert met.digest == simcore.run(pig, players=2, games=met.games).digest
    short = simcore.run(pig, players=2, precision=0.01, games=900)
    assert (short.games, short.precision_reached) == (900, False)


@settings(derandomize=True, deadline=None)
@given(
    st.integers(1, 3000),
    st.none() | st.integers(1, 500),
    st.sets(st.integers(0, 3500), max_size=12),
    st.booleans(),
)
def test_stored_and_missing_chunks_hold_each_game_once(games, size, cuts, alone):
    edges = sorted(cuts)
    stored = list(zip(edges[::2], edges[1::2], strict=False))
    spans = stored + _missing(chunk_bounds(games, 256, size, alone), stored)
    assert sorted(game for start, stop in spans for game in range(start, stop) if game < games) == list(
        range(games)
    )


@pytest.mark.parametrize("strategies", ["", " ", "random,", []])
def test_an_empty_strategy_is_refused_and_not_taken_for_the_default(strategies):
    with pytest.raises(simcore.InputError, match="empty name"):
        make_setup("evolution", {"strategies": strategies})


def test_a_rule_file_that_was_left_unread_is_pointed_out(pig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pig.toml").write_text("goal = 50")
    assert "add --rules pig.toml" in make_setup(pig, {}).rules.warnings[0]
    assert make_setup(pig, {"rules": "pig.toml"}).rules.warnings == ()
