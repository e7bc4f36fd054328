import json
import random
import subprocess
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

import simcore
from simcore.asking.answer import Figure
from simcore.cli.main import execute
from simcore.inputs.rules import rules_to_json
from simcore.study.history import Entry, Night
from simcore.study.standing import WORDS, Band, standings

WHY = "why-humans-why"
RULES = rules_to_json(simcore.load_rules(WHY))
KEY, BAND = "cost_error/Card", Band(-1, 1, WORDS["cost_error"])
CARDS = "name,cost,copies,effect,amount,rounds\n"
CARDS += "Four,{},30,points,4,1\nFive <b>@all,{},30,points,5,1\nBlank,0,9,none,,\n"
STUDY = f"""
[defaults.{WHY}]
strategies = "random"
set = {{ abilities = "cards.csv", events = "none", rounds = 3, "start.score" = 50 }}
[[section]]
question = "costs"
game = "{WHY}"
games = 300
[[check]]
measure = "cost_error"
within = 6
"""


def verdicts(figures):
    nights = []
    for number, figure in enumerate(figures, 1):
        night = Night(number, "", 0, "1", {"costs": Entry(500, RULES, {}, {}, (figure,))})
        standing = standings([*nights, night], "costs", {KEY: BAND})
        nights.append(replace(night, sections={"costs": replace(night.sections["costs"], standing=standing)}))
    return [night.sections["costs"].standing[KEY].verdict for night in nights]


def drawn(rng, truth, error=0.4):
    value = rng.gauss(truth, error)
    low, high = value - 1.96 * error, value + 1.96 * error
    return Figure(
        "cost_error", "Card", value, low, high, "dear" if low > 1 else "fair" if high < 1 else "unsure"
    )


def flips(words):
    return sum(one != other for one, other in pairwise(words))


def test_a_card_near_the_edge_stops_flapping_and_pooling_decides_it():
    rng = random.Random(1)
    series = [[drawn(rng, 1.5) for _ in range(15)] for _ in range(40)]
    stood = list(map(verdicts, series))
    assert sum(flips([each.verdict for each in nights]) for nights in series) > 150
    assert max(map(flips, stood)) == 1 and sum(words[-1] == "dear" for words in stood) >= 36


def test_a_false_alarm_is_taken_back_on_evidence():
    first = Figure("cost_error", "Card", 1.9, 1.1, 2.7, "dear")
    found = verdicts([first, *[Figure("cost_error", "Card", 0.1, -0.7, 0.9, "fair")] * 6])
    assert (found[1], found[-1], flips(found)) == ("dear", "fair", 1)


@pytest.mark.parametrize(
    ("nightly", "standing"),
    [
        ("dear dead dear dead dear", "dear dear dear dear dear"),
        ("dead dear dead dear dead", "dead dead dead dead dead"),
        ("dear dead dead dead dear", "dear dear dear dead dead"),
        ("dead dear dear dear dear", "dead dead dead dead dear"),
    ],
)
def test_dear_and_dead_take_no_turns(nightly, standing):
    assert (
        verdicts(Figure("cost_error", "Card", 3, 2.5, 3, word) for word in nightly.split())
        == standing.split()
    )


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(
        ["git", *identity, *arguments], check=True, capture_output=True, text=True
    ).stdout.strip()


@pytest.fixture
def repository(tmp_path, monkeypatch):
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")
    Path("cards.csv").write_text(CARDS.format(9, 5), encoding="utf-8")
    Path("study.toml").write_text(STUDY, encoding="utf-8")
    git("init", "..")
    git("add", ".")
    git("commit", "-m", "Draft")


def night(**options):
    report = simcore.nightly("study.toml", jobs=1, progress=None, **options)
    return report, dict(report.to_polars("concerns")["subject", "status"].rows())


def test_findings_are_new_ongoing_accepted_or_resolved_and_a_quiet_night_is_three_lines(repository, capsys):
    first, found = night()
    assert (found["Four"], first.to_dict()["commit"]) == ("new", git("rev-parse", "--short=12", "HEAD"))
    capsys.readouterr()
    assert execute(["nightly", "study.toml", "--jobs", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 3 and "nothing new" in lines[0] and "ongoing" in lines[1] and "against 6" in lines[2]
    assert (
        len(Path("reports/latest/summary.md").read_text(encoding="utf-8").splitlines()) == 4
    )  # and its mark
    Path("study.toml").write_text(STUDY + '[[accept]]\nsubject = "four"\nverdict = "dear"', encoding="utf-8")
    third, found = night()
    assert (found["Four"], third.is_quiet) == ("accepted", True)
    assert third.to_polars("concerns").filter(subject="Four")["nights"].item() == 3
    Path("cards.csv").write_text(CARDS.format(4, 5), encoding="utf-8")
    fourth, found = night()
    assert (found["Four"], fourth.is_quiet) == ("resolved", False)
    assert fourth.to_dict()["commit"].endswith("-edited")
    assert "Four" not in night()[1]


def test_an_edit_of_a_plain_strategy_or_its_helper_is_told_and_its_cache_is_not(repository):
    Path("helper.py").write_text("def pick(actions):\n    return actions[0]\n", encoding="utf-8")
    Path("plain.py").write_text(
        "from helper import pick\nfrom simcore.kit import strategy\nSEEN = []\n"
        f"@strategy('{WHY}', compiled=False)\ndef plain(view, actions, weights, rng, memory):\n"
        "    SEEN.append(1)\n    return pick(actions)\n",
        encoding="utf-8",
    )
    Path("study.toml").write_text(
        f'[[section]]\nquestion = "run"\ngame = "{WHY}"\ngames = 3\nstrategies = "plain.py:plain"',
        encoding="utf-8",
    )
    night()
    assert night()[0].to_polars("edits").is_empty()
    Path("helper.py").write_text(
        "def pick(actions):\n    return actions[len(actions) - 1]\n", encoding="utf-8"
    )
    assert night()[0].to_polars("edits")["what"].to_list() == ["strategy plain"]


def test_a_pull_request_gets_its_edits_figures_verdicts_and_checks(repository, capsys):
    assert "No rule or card was edited" in repr(simcore.review(base="HEAD", progress=None))
    Path("cards.csv").write_text(CARDS.format(4, 14), encoding="utf-8")
    capsys.readouterr()
    assert execute(["compare", WHY, "--base", "HEAD", "--jobs", "1", "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    assert [(each["old"], each["new"]) for each in found["edits"]] == [("9", "4"), ("5", "14")]
    four, five = (each for each in found["cards"] if each["edited"])
    assert (four["verdict_before"], five["verdict"], four["flipped"], five["flipped"]) == (
        "dear",
        "dear",
        True,
        True,
    )
    assert four["after_low"] - 1 < 4 < four["after_high"] + 1
    (check,) = found["checks"]
    assert "Five" in check["detail"] and "Four" not in check["detail"]
    comment = Path(found["page"]).read_text(encoding="utf-8")
    assert (
        "abilities.Four.cost went from 9 to 4" in comment and "<b>" not in comment and "@all" not in comment
    )


@pytest.mark.parametrize("base", ["nowhere", "--output=x"])
def test_an_unknown_base(repository, base):
    with pytest.raises(simcore.InputError, match="git can't find"):
        simcore.review(base=base)


def test_a_workspace_gets_workflows_that_publish_nothing_unasked(tmp_path):
    simcore.init(tmp_path, github=True)
    for name in ("nightly", "review"):
        text = (tmp_path / ".github/workflows" / f"{name}.yml").read_text(encoding="utf-8")
        assert "STUDY: study.toml" in text and "PINS: .github/simcore-constraints.txt" in text
        assert text.count("-pages") - text.count("github-pages") == text.count(
            "vars.PUBLISH_REPORT == 'publicly'"
        )
    assert "numba==" in (tmp_path / ".github/simcore-constraints.txt").read_text(encoding="utf-8")
    assert "reports/" in (tmp_path / ".gitignore").read_text(encoding="utf-8")
