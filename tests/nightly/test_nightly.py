import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

import simcore
from simcore.study.history import read_history, write_history
from tests.reporting.fixtures import TOY_SECTION

FORMAT_1 = Path(__file__).with_name("history-format-1.json")
FIRST_TRAIT = simcore.load_rules("evolution").cards("traits")[0]


def nightly(path, **options):
    return simcore.nightly(path, **{"history": "history.json", "out": None, **options})


def test_three_nights(study, tmp_path):
    path = study(TOY_SECTION + '[[check]]\nmeasure = "toy_effect"\nnever = "strong"')
    first, second = nightly(path), nightly(path)
    assert first.seed != second.seed and (first.exit_status, second.exit_status) == (0, 0)
    assert [finding.text for finding in second.findings[:2]] == [
        "No rule, card or strategy was edited.",
        "No figure moved by more than chance, of 4 compared.",
    ]
    key = f"traits.{FIRST_TRAIT.name}.need"
    third = nightly(path, set={key: 4}, out="out")
    assert third.exit_status == 1
    assert third.findings[0].text == f"1 edit: {key} went from {FIRST_TRAIT.need} to 4."
    assert "rose from" in third.findings[1].text and "is now strong" in third.findings[1].text
    assert third.to_polars("moves")["subject"].to_list() == [FIRST_TRAIT.name]
    assert third.plot().axes[0].lines[0].get_xdata().tolist() == [1, 2, 3]
    page = third.page.read_text(encoding="utf-8")
    assert (
        page.index("<h2>What changed since night 2")
        < page.index("<h2>Main findings")
        < page.index("<h2>Trends")
    )
    assert json.loads(third.to_json())["night"] == 3
    assert not list(tmp_path.rglob("runs"))


def test_players_options_and_strategies_are_edits_too(study, tmp_path):
    weight, declared = next(iter(simcore.load_strategy("evolution", "balanced").weights.items()))
    for players, noise in ((2, 1), (3, 2)):
        (tmp_path / "mine.toml").write_text(
            f"[weights]\n{weight} = {declared.value + noise}", encoding="utf-8"
        )
        report = nightly(
            study(f'{TOY_SECTION}players = {players}\nnoise = {noise}\nstrategies = "mine.toml"')
        )
    assert report.to_polars("edits")["what"].to_list() == ["players", "strategies", "noise", "strategy mine"]


def test_sections_are_matched_by_name_not_place(study):
    named = TOY_SECTION + 'title = "Named"\nnoise = 2\n'
    nightly(study(named))
    report = nightly(study(TOY_SECTION + named))
    assert report.to_polars("edits").is_empty()
    assert "first time, with nothing to compare: evolution toy." in repr(report)


def test_format_1_is_still_read_and_written(study, tmp_path):
    nights = read_history(FORMAT_1)
    write_history(tmp_path / "copy.json", nights)
    assert (tmp_path / "copy.json").read_bytes() == FORMAT_1.read_bytes()
    shutil.copy(FORMAT_1, "history.json")
    report = nightly(study(TOY_SECTION), set={"starting_cards": 5})
    assert report.to_dict()["night"] == 3 and "starting_cards" in report.to_polars("edits")["what"]
    assert "strategy balanced" not in report.to_polars("edits")["what"]  # its digest there is of bytecode
    assert read_history(Path("history.json"))[:2] == nights


def test_only_an_edit_of_a_strategys_code_is_reported(study, tmp_path):
    path, edits = study(TOY_SECTION + '\nstrategies = "mine.py:mine"'), []
    for line in ("return actions[0]", "return (actions[0])  # the first", "return actions[-1]"):
        head = "from simcore.kit import *\n@strategy('evolution')\ndef mine(view, actions, w, rng, memory):"
        (tmp_path / "mine.py").write_text(f"{head}\n    {line}\n")
        edits.append([each["what"] for each in nightly(path).to_dict().get("edits", ())])
    assert edits == [[], [], ["strategy mine"]]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (FORMAT_1.read_bytes()[:-40], "damaged"),
        (FORMAT_1.read_bytes().replace(b'"games":1000', b'"games":null'), "damaged"),
        (b"", "damaged"),
        (b'{"someone": "else"}', "not a simcore history"),
        (b'{"kind": "simcore history", "format": 2}', "Upgrade simcore"),
    ],
    ids=["cut short", "wrong value", "empty", "foreign", "newer"],
)
def test_a_history_that_cannot_be_read_is_left_alone(study, toy, content, words):
    Path("history.json").write_bytes(content)
    with pytest.raises(simcore.InputError, match=words):
        nightly(study(TOY_SECTION))
    assert toy == [] and Path("history.json").read_bytes() == content


def test_nightlies_at_once_take_turns(study):
    path = study(TOY_SECTION)
    with ThreadPoolExecutor(4) as pool:
        seeds = {report.seed for report in pool.map(nightly, [path] * 4)}
    nights = read_history(Path("history.json"))
    assert [night.number for night in nights] == [1, 2, 3, 4]
    assert {night.seed for night in nights} == seeds and len(seeds) == 4


def test_an_interrupted_night_is_not_recorded_and_resumes(study, toy):
    opened = count()

    class Bar:
        def __init__(self, label, total):
            if next(opened) == 1:
                raise KeyboardInterrupt

        advance = close = lambda *_: None

    path = study(TOY_SECTION * 2)
    with pytest.raises(KeyboardInterrupt):
        nightly(path, progress=Bar)
    assert not Path("history.json").exists() and toy[0].execution.out.is_dir()
    assert nightly(path).seed == toy[0].seed


@pytest.fixture
def clock(monkeypatch):
    """A progress bar in whose world a game takes a millisecond."""

    class Clock:
        now = 0.0

        def __init__(self, label, total):
            Clock.now += total / 1000

        advance = close = lambda *_: None

    monkeypatch.setattr("simcore.study.nightly.monotonic", lambda: Clock.now)
    return Clock


def test_a_short_budget_shrinks_all_sections_alike(study, clock):
    report = nightly(study((TOY_SECTION + "games = 640_000\n") * 3), budget="10m", progress=clock)
    games = [result.games for result in report.sections.values()]
    assert report.exit_status == 0 and 80_000 <= min(games) <= max(games) <= 1.5 * min(games) + 1
    assert "cut the games of 3 sections short" in repr(report)


def test_an_ample_budget_plays_the_whole_study(study, clock):
    path = study('budget = "1h"\n' + TOY_SECTION + "games = 640_001\n" + TOY_SECTION)
    report = nightly(path, progress=clock)
    assert [result.games for result in report.sections.values()] == [640_001, 1000]
    assert "budget" not in repr(report)


def test_what_there_was_no_time_for_is_never_passed(study, clock):
    path = study((TOY_SECTION + "games = 640_000\n") * 2 + '[[check]]\nmeasure = "toy_effect"\nmax = 99')
    with pytest.raises(simcore.RunError, match="before any section"):
        nightly(path, budget=5, progress=clock)
    report = nightly(path, budget=20, progress=clock)
    assert report.exit_status == 3 and report.to_polars("checks")["status"].to_list() == ["error"]
    assert report.to_dict()["unplayed"] == ["evolution/toy/2"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_deadline_stops_a_real_run(study, monkeypatch, jobs):
    ticks = count()
    monkeypatch.setattr("simcore.study.nightly.monotonic", lambda: next(ticks))
    path = study('[[section]]\nquestion = "run"\ngame = "evolution"\nstrategies = "random"\ngames = 12_800')
    report = nightly(path, budget=30, jobs=jobs, chunk_size=20)
    assert 200 <= report.games < 12_800
    assert not list(Path().rglob("*.parquet"))
