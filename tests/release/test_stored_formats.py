"""Files of format 1 must open for good. Never write format-1/ again: a new format gets a folder beside it.

The stored history is read in tests/nightly.
"""

import hashlib
import shutil
import struct
from pathlib import Path

import pytest

import simcore
from simcore.inputs.rules import value_of
from simcore.study.plan import plan_report

# As `simcore run` printed them when the runs were stored.
RUNS = {
    "evolution": {
        "name": "evolution-games-06f66a4684f3",
        "digest": "eaeb3f05f51862a655e9ce13b8c3481ca5109450534e0b493870a67d38a8e393",
        "decisions": 2751,
        "strategies": ["balanced", "random"],
        "rows": {"traits": 30, "plants": 9},
        "rules": {"starting_cards": 6, "traits.running.need": 1, "plants.annual.most": 3},
    },
    "why-humans-why": {
        "name": "why-humans-why-games-85335cac1938",
        "digest": "1f5f9b6419578dc7d318fb02b4b7249a52a06772dcd6d20e0a4c438331ecbf84",
        "decisions": 820,
        "strategies": ["balanced"] * 3,
        "rows": {"abilities": 33, "events": 0},
        "rules": {"rounds": 5, "abilities.Seed Bank.cost": 9, "abilities.Rewilding.amount_2": 2},
    },
}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "stored")


def values(rules, keys):
    return {key: value_of(rules, key) for key in keys}


def row(rules, card, columns):
    return [value_of(rules, f"{card}.{column}") for column in columns.split()]


@pytest.mark.parametrize("game", RUNS)
def test_a_stored_run_opens_whole(stored, game):
    wanted = RUNS[game]
    assert wanted["name"] in [run.folder.name for run in simcore.list_runs(stored)]
    run = simcore.open_run(stored / "runs" / wanted["name"])
    about = run.describe()
    assert (about["game"], about["seed"], about["games"], about["complete"]) == (game, 5, 12, True)
    assert about["strategies"] == wanted["strategies"]
    assert {key: len(table.cards) for key, table in run.rules.tables.items()} == wanted["rows"]
    assert values(run.rules, wanted["rules"]) == wanted["rules"]

    games = run.to_polars()
    assert games["decisions"].sum() == wanted["decisions"]
    per_seat = [f"{name}_{seat}" for name in ("score", "share") for seat in range(about["players"])]
    numbers = [number for each in games.select("game", *per_seat, "turns").rows() for number in each]
    assert hashlib.sha256(struct.pack(f"<{len(numbers)}q", *numbers)).hexdigest() == wanted["digest"]


def test_the_workspace_is_sound(stored):
    checkup = simcore.check(stored / "workspace")
    assert not checkup.problems and len(checkup.files) == 7


def test_evolutions_rules_and_tables(stored):
    rules = simcore.load_rules("evolution", stored / "workspace" / "evolution.toml")
    assert (rules.settings.starting_cards, list(rules.settings.expansions)) == (6, ["plantarium"])
    assert str(value_of(rules, "climate.four.food")) == "2d8+1"
    assert [
        row(rules, f"traits.{card.name}", "name copies need points negative mechanic")
        for card in rules.cards("traits")
    ] == [
        ["Hunter", 30, 1, None, False, "carnivore"],
        ["Runner", 30, 2, 3, False, "running"],
        ["Frail", 20, 0, None, True, "development_defects"],
    ]
    columns = "copies starts grows_0 grows_1 grows_2 grows_3 most shelters hunters mechanic"
    assert row(rules, "plants.Weed", columns) == [20, 2, 1, 2, 3, 4, 5, 1, True, "annual"]


def test_the_rules_and_tables_of_why_humans_why(stored):
    rules = simcore.load_rules("why-humans-why", stored / "workspace" / "why-humans-why.toml")
    settings = {"rounds": 10, "points.third": 4, "boards.amazon.income": 6}
    assert values(rules, settings) == settings
    assert row(rules, "abilities.Piñón", "cost copies effect order amount") == [3, 6, "income", "producer", 2]
    columns = "effect_2 amount_2 when rounds target board if"
    assert list(map(str, row(rules, "abilities.Caza, furtiva", columns))) == (
        ["points", "6", "after_feeding", "2", "others", "andean", "second>=3"]
    )
    assert [
        row(rules, f"events.{card.name}", "name deck effect order amount") for card in rules.cards("events")
    ] == [
        ["Drought", "early", "income", "producer", -2],
        ["Cats", "late", "invader", "third", 1],
    ]


def test_the_strategy(stored):
    patient = simcore.load_strategy("evolution", str(stored / "workspace" / "strategies" / "patient.toml"))
    assert (patient.name, patient.idea) == ("Patient", "Holds its cards back.")
    assert (patient.weights["hold"].value, patient.weights["keep"].value) == (0.9, -100)


def test_the_study(stored):
    plan = plan_report(stored / "workspace" / "study.toml", {})
    assert (plan.study.title, plan.seed, plan.study.budget) == ("Spring playtest", 7, 1200)
    run, costs = plan.parts
    # The history knows a section by its key.
    assert (run.key, costs.key) == ("evolution/run/Patience", "why-humans-why/costs")
    assert (run.setup.games, run.setup.strategy_names) == (40, ["Patient", "balanced"])
    assert (run.setup.rules.settings.extra_cards, run.setup.rules.settings.starting_cards) == (1, 6)
    assert (costs.setup.games, costs.setup.precision, costs.options) == (30, 0.5, {"tolerance": 2})
    assert (costs.setup.rules.settings.income, costs.setup.rules.settings.rounds) == (4, 10)
    seats, prices = plan.checks
    assert (seats.measure, seats.max, seats.surely) == ("seat_advantage", 0.05, True)
    assert (prices.bounds, prices.never, prices.skip) == ((-3, 3), ["dead"], ["Piñón"])


@pytest.mark.parametrize(
    ("name", "opened"),
    [
        ("workspace/evolution.toml", lambda path: simcore.load_rules("evolution", path)),
        ("workspace/study.toml", lambda path: simcore.report(path, out=None)),
        ("workspace/strategies/patient.toml", lambda path: simcore.load_strategy("evolution", str(path))),
        (f"runs/{RUNS['evolution']['name']}/manifest.json", lambda path: simcore.open_run(path.parent)),
    ],
)
def test_a_newer_format_is_refused(stored, name, opened):
    text = (stored / name).read_text(encoding="utf-8")
    newer = text.replace("format = 1", "format = 99").replace('"format": 1', '"format": 99')
    (stored / name).write_text(newer, encoding="utf-8")
    with pytest.raises(simcore.InputError, match="format 99"):
        opened(stored / name)
