"""Games that reach the ceiling or the turn limit: every question says so, and judges nothing by them."""

import json
import re
from pathlib import Path

import polars as pl
import pytest

import simcore
from simcore.cli.main import execute
from simcore.questions import registry
from simcore.reporting.limit_words import _share
from simcore.runs.limits import Reached, is_broken

WHY = "why-humans-why"
QUIET = {"jobs": 1, "progress": None}
CARDS = "name,cost,copies,effect,order,amount\nGold,3,9,points,,2\nSeeds,9,9,income,producer,1\nDud,4,9,,,\n"
AT_CEILING = {"abilities": "cards.csv", "ceiling": 6, "rounds": 3}
STALLED = {"most_turns": 2}
ASKED = [
    ("run", WHY, {}),
    ("run", "evolution", {}),
    ("health", WHY, {}),
    ("costs", WHY, {"strategies": "balanced,random"}),
    ("cards", WHY, {"styles": "balanced", "lengths": [2, 3]}),
    ("events", WHY, {}),
    ("tune", WHY, {"strategies": "balanced", "mend": True}),
    ("advice", WHY, {"strategies": "balanced"}),
    ("compare", WHY, {"versions": "income=7"}),
    ("sweep", WHY, {"vary": "income=5,7"}),
    ("sensitivity", WHY, {"assumptions": "rounds", "pool": "none"}),
    ("tournament", WHY, {"strategies": "balanced,random"}),
    ("skill", WHY, {"ladder": "random,balanced"}),
    ("adapt", WHY, {"trials": 2, "players": 1}),
    ("restricted", WHY, {"without": "Gold"}),
    ("playtest", WHY, {"sheet": "games.csv", "levels": "random"}),
    ("traits", "evolution", {}),
    ("selection", "evolution", {"pool": "random"}),
    ("selection", "evolution", {"parts": "survival"}),
    ("climate", "evolution", {}),
    ("plants", "evolution", {}),
    ("tune", "evolution", {"strategies": "balanced"}),
    ("advice", "evolution", {"strategies": "balanced"}),
]
SHOWING = [("record", {}), ("telling", {}), ("measure", {"define": "top=MAX(score)"})]
JUDGING = re.compile(
    r"\b(dead|cheap|dear|fair|ordinary|strong|weak|harmless|stronger|beats|holds|met|fits)\b"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cards.csv").write_text(CARDS, encoding="utf-8")
    Path("games.csv").write_text("game,score\n1,30\n1,20\n2,12\n2,9\n", encoding="utf-8")


def ask(name, game=WHY, changes=None, games=40, **options):
    changes = changes or (AT_CEILING if game == WHY else STALLED)
    return getattr(simcore, name)(game, set=changes, games=games, **QUIET, **options)


def test_every_question_is_asked_here():
    assert {each[0] for each in [*ASKED, *SHOWING]} | {"replay", "learn"} == set(registry())


@pytest.mark.parametrize(("name", "game", "options"), ASKED)
def test_a_question_names_the_limit_and_gives_no_verdict(name, game, options):
    result = ask(name, game, out="out", **options)
    first, *rest = result.findings
    limit = "the ceiling of 6 on a count" if game == WHY else "the limit of 2 turns"
    assert result.withheld and first.severity == "problem" and f"of the games reached {limit}" in first.text
    assert all(each.text.startswith("A game lasts") for each in rest)
    assert {each.verdict for each in result.figures} <= {"", "withheld", "unmodelled"}
    words = {
        cell
        for table in result.tables.values()
        for column in table.select(pl.selectors.string() - pl.selectors.by_name("idea", require_all=False))
        for cell in column.drop_nulls()
    }
    assert not [
        word for word in words | set(map(str, result.answer.summary.values())) if JUDGING.fullmatch(word)
    ]
    assert first.text[:30] in repr(result) and first.text in result._page()
    assert json.loads(result.to_json())["at_limit"][0]["withheld"]
    if name in ("tune", "advice"):
        assert result.changes.is_empty() and not result.answer.advice.changes
        assert all(each.endswith("-changes.csv") for each in result.files)


@pytest.mark.parametrize(("name", "options"), SHOWING)
def test_a_question_that_only_shows_games_says_so_too(name, options):
    result = ask(name, **options)
    assert not result.withheld and "reached the ceiling of 6" in result.findings[0].text


def test_a_replay_names_the_limit():
    assert "This game reached the ceiling of 6" in repr(simcore.replay(WHY, set=AT_CEILING))


def test_the_count_is_that_of_the_games_however_they_are_stored():
    changes = {"ceiling": 40}
    fresh = ask("run", changes=changes, games=300)
    assert 0 < fresh.capped < 300 and (fresh.at_limit[0].reached, fresh.at_limit[0].played) == (
        fresh.capped,
        300,
    )
    ask("run", changes=changes, games=1000, chunk_size=77, out="out")
    stored = ask("run", changes=changes, games=300, out="out")
    assert stored.games_reused == 300 and stored.at_limit == fresh.at_limit


def test_verdicts_are_withheld_from_one_game_in_twenty():
    rules = simcore.load_rules(WHY)
    assert [is_broken(rules, Reached(100, each)) for each in (0, 4, 5)] == [False, False, True]
    assert not is_broken(rules, Reached())


def test_a_few_such_games_are_told_and_the_verdicts_stand():
    result = ask("costs", changes={"abilities": "cards.csv", "ceiling": 30}, games=60)
    (found,) = result.at_limit
    assert 0 < found.share < 0.05 and not result.withheld and "withheld" not in result.cards["verdict"]
    assert [each.severity for each in result.findings if "reached the ceiling" in each.text] == ["warning"]


def test_a_limit_that_is_a_real_rule_withholds_nothing():
    result = ask("costs", changes=AT_CEILING | {"limit_is_rule": True})
    assert not result.at_limit and {"dead", "dear"} & set(result.cards["verdict"])


def test_only_the_broken_version_loses_its_verdicts():
    sound = {"abilities": "cards.csv", "rounds": 3}
    result = ask(
        "compare",
        changes=sound,
        versions=["low:ceiling=6", "rich:income=9"],
        questions="events",
        batches=1,
        question_games=40,
        games=200,
    )
    verdicts = result.differences.group_by("version").agg(pl.col("verdict").unique())
    assert dict(verdicts.rows())["low"] == ["withheld"] and "up" in dict(verdicts.rows())["rich"]
    assert re.match(r"With ceiling=6, .* reached the ceiling of 6", result.findings[0].text)
    assert not result.withheld and not any("With low" in each.text for each in result.findings)

    swept = ask("sweep", changes=sound, vary="ceiling=6,5000")
    assert set(swept.points.filter(verdict="withheld")["x"]) == {6}
    assert not any("stay as they are" in each.text for each in swept.findings)

    tried = ask("sensitivity", changes=sound, vary="ceiling=6", assumptions="none", pool="none")
    assert tried.trials.filter(kind="rule")["verdict", "stance"].unique().rows() == [("withheld", "unsure")]
    assert "reach a limit leave" in repr(tried) and "Play more games" not in repr(tried)


@pytest.mark.parametrize(
    ("share", "said"),
    [
        (0.0004, "under 0.1%"),
        (0.05, "5.0%"),
        (0.5, "50%"),
        (0.995, "99.5%"),
        (0.9996, "over 99.9%"),
        (1, "all"),
    ],
)
def test_a_share_is_never_rounded_to_none_or_all(share, said):
    assert _share(share) == said


def test_a_rule_of_the_whole_game_is_suggested_for_a_board():
    with pytest.raises(simcore.InputError, match="Did you mean 'limit_is_rule'"):
        simcore.load_rules(WHY, changes={"boards.andean.limit_is_rule": True})


STUDY = """
[defaults.why-humans-why]
set = ["abilities=cards.csv", "rounds=3", "abilities.Seeds.cost=40", "ceiling={}"]
[[section]]
question = "costs"
game = "why-humans-why"
games = 100
"""
CHECK = '[[check]]\nmeasure = "cost_error"\nnever = ["unpriceable"]\n'


def test_a_check_is_never_passed_on_such_games(capsys):
    Path("study.toml").write_text(STUDY.format(6) + CHECK)
    assert execute(["report", "study.toml", "--jobs", "1"]) == 2
    assert "Too many games reached a limit" in capsys.readouterr().out
    assert "reached the ceiling of 6" in Path("reports/latest/index.html").read_text(encoding="utf-8")


def test_every_night_tells_of_the_limit_and_resolves_nothing_by_it():
    def night(ceiling):
        Path("study.toml").write_text(STUDY.format(ceiling))
        return simcore.nightly("study.toml", **QUIET)

    assert "Seeds" in night(9999).to_polars("concerns")["subject"]
    for report in (night(6), night(6)):
        assert not report.is_quiet and "reached the ceiling of 6" in repr(report)
        assert "reached the ceiling of 6" in Path("reports/latest/summary.md").read_text(encoding="utf-8")
        assert report.to_polars("concerns").is_empty()
    assert "Seeds" in night(9999).to_polars("concerns")["subject"]
