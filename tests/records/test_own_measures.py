"""A user's own measure agrees with the built-in ones, and with a count by hand."""

import json
import re
import shlex
from pathlib import Path

import polars as pl
import pytest

import simcore
from simcore.cli.main import execute
from simcore.stats.statistics import critical_value

WHY = "why-humans-why"
QUIET = {"jobs": 1, "progress": None}
PAGE = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")


def measured(game, source, games=300, **options):
    return simcore.measure(game, {"mine": source}, games=games, **options, **QUIET).measures


def by_hand(values):
    reach = critical_value(len(values)) * values.std() / len(values) ** 0.5
    return pytest.approx((values.mean(), values.mean() - reach, values.mean() + reach), abs=1e-6)


@pytest.fixture(scope="module")
def record():
    return simcore.record(WHY, games=300, **QUIET)


def test_the_game_is_the_unit_and_seatings_are_strata():
    options = {"games": 2_500, "strategies": "balanced,random,balanced", **QUIET}
    run = simcore.run(WHY, **options)
    mine = simcore.measure(WHY, ["points=score", "wins=win_share BY seat"], **options).measures
    score = next(each for each in run.figures if each.measure == "mean_score")
    expected = [(score.value, score.low, score.high), *run.seats["win_rate", "low", "high"].rows()]
    assert mine["value", "low", "high"].rows() == [pytest.approx(each, abs=1e-4) for each in expected]
    assert mine["subject"].to_list() == ["", "seat 0", "seat 1", "seat 2"]


def dear_buys(frames):
    return frames.events.filter(pl.col("amount") > 8, kind="bought").select("game", count="amount")


@pytest.mark.parametrize(
    "source",
    [
        "SUM(amount) WHERE kind = 'bought' AND amount > 8",
        "events: sum(abs(amount)) + 0 where (kind = 'bought') and amount > 8",
        pl.col("amount").filter(pl.col("kind") == "bought", pl.col("amount") > 8).sum(),
        {"value": pl.col("amount").sum(), "where": "kind = 'bought' AND amount > 8"},
        dear_buys,
    ],
    ids=range(5),
)
def test_games_where_it_never_happens_count_as_nothing(source, record):
    totals = dear_buys(record).group_by("game").sum()
    assert 20 < totals.height < 280
    every = record.games.join(totals, on="game", how="left")["count"].fill_null(0)
    assert measured(WHY, source)["value", "low", "high"].row(0) == by_hand(every)


def test_a_greatest_leaves_those_games_out(record):
    greatest = dear_buys(record).group_by("game").max()["count"]
    row = measured(WHY, "MAX(amount) WHERE kind = 'bought' AND amount > 8").row(0, named=True)
    assert (row["value"], row["games"]) == (pytest.approx(greatest.mean()), len(greatest))


def test_a_total_within_an_expression_is_of_one_game(record):
    best = record.players.group_by("game").agg(pl.col("score").max() - pl.col("score").mean())["score"]
    behind = pl.col("score").max() - pl.col("score")
    assert measured(WHY, behind)["value", "low", "high"].row(0) == by_hand(best)


def test_groups_and_the_players_columns(record):
    events = record.events.join(record.players, on=["game", "seat"]).filter(kind="bought", win_share=1)
    mine = measured(
        WHY, "COUNT(*) WHERE kind = 'bought' AND win_share = 1 BY card, turn", 300, set={"rounds": 7}
    )
    counted = {
        f"{card}, turn {turn}": n / 300 for card, turn, n in events.group_by("card", "turn").len().rows()
    }
    assert dict(mine["subject", "value"].rows()) == pytest.approx(counted)
    holders = record.players.explode("held").drop_nulls().group_by("held").agg(pl.col("win_share").mean())
    assert dict(measured(WHY, "win_share BY held")["subject", "value"].rows()) == pytest.approx(
        dict(holders.rows())
    )


def test_a_group_that_first_comes_late_counts_the_earlier_games():
    mine = measured(
        WHY, lambda frames: frames.games.select("game", late=pl.col("game") >= 2_400, count=1), 3_000
    )
    assert mine["subject", "value", "games"].rows() == [("late false", 0.8, 3_000), ("late true", 0.2, 3_000)]


def test_what_was_never_seen_is_not_ruled_out():
    row = measured(WHY, "COUNT(*) WHERE kind = 'bought' AND amount > 999").row(0, named=True)
    assert row["value"] == row["low"] == 0 and 0.01 < row["high"] < 0.02
    result = simcore.measure(WHY, "none=score WHERE score < -999 BY seat", games=30, **QUIET)
    assert "has no value" in str(result)


def test_it_plays_to_a_precision():
    result = simcore.measure(WHY, "points=score", precision=1.0, **QUIET)
    assert result.precision_reached and result.games > 500


def test_compare_pairs_it_as_it_does_its_own_measures():
    versions = {"same": {"rounds": 7}, "long": {"rounds": 8}}
    define = ["points=score", "rounds=turns: COUNT(*) WHERE seat = 0 BY turn"]
    result = simcore.compare(WHY, versions, define=define, games=300, **QUIET)
    table, numbers = result.differences, ("base", "value", "difference", "low", "high", "verdict")
    mine, theirs = (table.filter(measure=each)[numbers].rows() for each in ("points", "mean_score"))
    assert mine == [pytest.approx(row) for row in theirs]
    assert table.filter(version="long", subject="turn 8")["base", "value"].rows() == [(0, 1)]
    assert "turn 1" in str(result) and "points" in result.plots


def test_sweep_draws_it_and_its_command_gives_it_again(tmp_path, capsys):
    define = {"buys": {"value": "COUNT(*)", "where": "kind = 'bought'"}}
    result = simcore.sweep(WHY, "rounds=3,5", define=define, games=60, **QUIET)
    few, many = result.points.filter(measure="buys")["value"]
    assert 0 < few < many and next(iter(result.plots)) == "buys"
    assert execute([*shlex.split(result.command)[1:], "--json", "--jobs=1", f"--out={tmp_path}"]) == 0
    assert json.loads(capsys.readouterr().out)["points"] == result.to_dict()["points"]


def test_a_study_checks_it(tmp_path):
    (tmp_path / "own.py").write_text(
        "def length(frames):\n    return frames.games.select('game', value='turns')\n"
    )
    study = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1].replace(
        "define.", 'define.length = "own.py:length"\ndefine.'
    )
    (tmp_path / "study.toml").write_text(study + '\n[[check]]\nmeasure = "length"\nmax = 2\n')
    report = simcore.report(tmp_path / "study.toml", games=60, out=tmp_path / "out", **QUIET)
    assert [check["status"] for check in report.to_dict()["checks"]] == ["passed", "failed"]


@pytest.mark.parametrize(
    ("define", "message"),
    [
        ((), "Say what to measure"),
        ("score", "needs a name"),
        ("mean_score=score", "another name"),
        (["a=score", "a=turns"], "another name"),
        ("a=scoer", "no column 'scoer'. Did you mean 'score'"),
        ("a=COUNT(*)", "whose rows"),
        ("a=player: score", "Did you mean 'players'"),
        ("a=margin + amount", "no one frame"),
        ("a=strategy", "must give numbers"),
        ("a=score +", "The measure a"),
        ("a= WHERE score > 1", "not an expression"),
        ("a=COUNT(*) WHERE kind = 'buoght'", "buoght"),
        ("a=COUNT(*) WHERE kind IN ('taken', 'buoght')", "buoght"),
        ({"a": (pl.col("card") == "Sed Bank").sum()}, "Did you mean 'Seed Bank'"),
        ("a=score BY game", "the unit"),
        ("a=CAST(score AS DOUBLE) / (seat - seat)", "division by 0"),
        ("a=score IN (SELECT 1)", "not a query"),
        ("a=len(open('x').read())", "The measure a"),
        ("a=missing.py:f", "no file missing.py"),
        ({"a": {"value": "score", "were": "seat = 0"}}, "Did you mean 'where'"),
        ({"a": lambda frames: frames.players}, "either `value` or `count`"),
        ({"a": lambda frames: frames.players.select("game", "held", value="score")}, "holds lists"),
        (
            {"a": lambda frames: frames.games.select(game=pl.col("game") - 1, value=1)},
            "games that it was given",
        ),
        ({"a": lambda frames: frames.playres}, r"test_own_measures.py, line \d+: AttributeError"),
        (
            {"a": lambda frames: frames.events.with_row_index().select("game", "index", value=1)},
            "over 200 groups",
        ),
    ],
)
def test_a_slip_gets_one_clear_error(define, message):
    with pytest.raises(simcore.InputError, match=message):
        simcore.measure(WHY, define, games=5, **QUIET)
