"""What a function or a command does when it is not told. A script that leaves an option out relies on it."""

import inspect
import json
from pathlib import Path

import pytest
import typer

import simcore
from simcore.cli.main import _application, execute
from tests.release.interface import CARDS

WHY = "why-humans-why"
IN_PYTHON = {
    "adapt": {"name": "adapted", "also_players": ()},
    "cards": {"game": WHY, "parts": (), "styles": (), "lengths": ()},
    "clear_runs": {"out": "reports/latest", "names": ()},
    "climate": {"game": "evolution"},
    "compare": {"versions": (), "batches": 10, "skill": None, "skill_games": 600, "question_games": None},
    "costs": {"game": WHY, "tolerance": 1.0, "relative_tolerance": 0.05, "minimum": 0.5},
    "health": {"luck_games": None},
    "init": {"workbook": False},
    "list_runs": {"out": "reports/latest"},
    "nightly": {"study": "nightly", "budget": None, "history": None, "game": None},
    "plants": {"game": "evolution"},
    "replay": {"index": 0, "run": None, "bar": None, "seat": None},
    "report": {"study": "default", "game": None},
    "selection": {"game": "evolution", "parts": (), "pool": ()},
    "sensitivity": {"strong": False},
    "traits": {"game": "evolution"},
}
ONE_CARD = f"{WHY} --set abilities=cards.csv"
FEW = "--games 12"
TOLERANCES = {"tolerance": 1.0, "relative_tolerance": 0.05, "minimum": 0.5}
PRINTED = {
    f"run evolution {FEW}": {"players": 3, "seed": 0, "lineup": ["balanced"] * 3},
    f"run {WHY} --strategies balanced,random {FEW}": {"players": 2},
    f"costs {ONE_CARD} --set rounds=2": {"games": 1000, **TOLERANCES},
    f"cards {ONE_CARD} --set rounds=2 --styles balanced --lengths 2": {
        "games_by_part": {"values": 2000, "strategies": 400, "lengths": 500, "pairs": 3000, "events": 3000}
    },
    f"tune {ONE_CARD} {FEW} --strategies balanced": TOLERANCES,
    f"traits evolution {FEW}": {"band": [-0.05, 0.05], "fork_chance": 0.05},
    f"tune evolution --trials 1 {FEW} --strategies balanced": {"band": [-0.05, 0.05]},
    f"selection evolution {FEW}": {"parts": ["claim", "survival", "pairs", "turns", "players", "strategies"]},
    f"health {WHY} --games 2400 --set rounds=2": {"luck_games": 300},
    f"adapt {WHY} --set rounds=1 --players 1 {FEW}": {"trials": 120, "trial_games": 12, "name": "adapted"},
    f"tournament {WHY} --strategies balanced,random {FEW}": {"players": 2},
    f"skill {WHY} --ladder random,balanced {FEW}": {"players": 2},
    f"sensitivity {ONE_CARD} --assumptions rounds --pool none {FEW}": {"questions": ["run", "costs"]},
    f"replay {WHY}": {"index": 0, "seed": 0},
}
GAMES = {
    "run": (WHY, {}, 100_000),
    "events": (WHY, {}, 10_000),
    "health": (WHY, {}, 20_000),
    "telling": (WHY, {}, 100_000),
    "compare": (WHY, {"versions": "rounds=6"}, 20_000),
    "sweep": (WHY, {"vary": "rounds=6,7"}, 5_000),
    "sensitivity": (WHY, {"questions": "run"}, 20_000),
    "restricted": (WHY, {}, 4_000),
    "tournament": (WHY, {"strategies": "balanced,random"}, 2_000),
    "skill": (WHY, {"ladder": "random,balanced"}, 4_000),
    "traits": ("evolution", {}, 12_000),
    "selection": ("evolution", {}, 3_000),
    "climate": ("evolution", {}, 10_000),
    "plants": ("evolution", {}, 5_000),
}


@pytest.mark.parametrize("name", IN_PYTHON)
def test_functions_keep_their_defaults(name):
    parameters = inspect.signature(getattr(simcore, name)).parameters
    assert {key: parameters[key].default for key in IN_PYTHON[name]} == IN_PYTHON[name]


def test_commands_write_to_the_same_folder():
    commands = typer.main.get_command(_application("--help")).commands.values()
    defaults = [each.default for command in commands for each in command.params if each.name == "out"]
    assert len(defaults) >= 20 and set(map(Path, defaults)) == {Path("reports/latest")}


@pytest.mark.parametrize("line", PRINTED)
def test_commands_keep_their_defaults(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("cards.csv").write_text(CARDS, encoding="utf-8")
    assert execute(f"{line} --json".split()) == 0
    printed = json.loads(capsys.readouterr().out)
    assert {key: printed[key] for key in PRINTED[line]} == PRINTED[line]


class Announced(BaseException):
    pass


@pytest.mark.parametrize("name", GAMES)
def test_questions_play_as_many_games(name):
    def announce(label, total):
        raise Announced(total)

    game, options, games = GAMES[name]
    with pytest.raises(Announced) as announced:
        getattr(simcore, name)(game, **options, progress=announce)
    assert announced.value.args == (games,)
