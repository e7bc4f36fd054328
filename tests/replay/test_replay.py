import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import simcore
from simcore.questions.telling.forks import bans
from simcore.runs.plan import Entrant, Execution, Plan
from simcore.runs.run import Run
from tests.replay.players import eager, farmer

PLAYERS = Path(__file__).with_name("players.py")
HUMANS = "why-humans-why"
MINE = """
from simcore.kit import strategy

@strategy("why-humans-why", compiled={compiled})
def mine(view, actions, weights, rng, memory):
    {body}
"""


def write_strategy(body, compiled=False):
    Path("mine.py").write_text(MINE.format(body=body, compiled=compiled), encoding="utf-8")


def stored_folder():
    return simcore.list_runs()[0].folder


def assert_is_row(replay, row, names):
    seats = range(replay.players)
    assert replay.seats["score"].to_list() == [row[f"score_{seat}"] for seat in seats]
    assert replay.seats["win_share"].to_list() == [row[f"share_{seat}"] / 60 for seat in seats]
    assert replay.seats["strategy"].to_list() == [names[row[f"player_{seat}"]] for seat in seats]
    assert (replay.turns, replay.decisions, replay.notices) == (row["turns"], row["decisions"], [])


@pytest.mark.parametrize(
    ("game", "strategies", "changes"),
    [
        ("evolution", f"random,{PLAYERS}:eager,balanced,random", ["expansions=variation"]),
        (HUMANS, f"balanced,random,{PLAYERS}:farmer", ["rounds=5", "abilities.Seed Bank.cost=1"]),
    ],
)
def test_any_game_of_a_run_replays_alone(tmp_path, game, strategies, changes):
    options = {"strategies": strategies, "set": changes, "seed": 41}
    names = simcore.run(game, games=300, jobs=1, out=tmp_path, **options).to_dict()["lineup"]
    (stored,) = simcore.list_runs(tmp_path)
    rows = stored.to_polars()
    for index in (0, 7, 64, 173, 299):
        assert_is_row(simcore.replay(game, index=index, **options), rows.row(index, named=True), names)
        assert_is_row(simcore.replay(game, index=index, run=stored), rows.row(index, named=True), names)


def test_a_stored_run_keeps_its_weights_and_restrictions(tmp_path):
    loaded = simcore.load_strategy(HUMANS, f"{PLAYERS}:farmer")
    thrifty = replace(loaded.with_weights("thrifty", spare=6), source=loaded.source)
    lineup = (Entrant(thrifty), Entrant(loaded, 0, 1 << 2, "poor"), Entrant(thrifty))
    run = Run(Plan(simcore.load_rules(HUMANS), lineup, 9), Execution(jobs=1, out=tmp_path)).play(12)
    assert run.frame().height == 12
    for row in run.frame().iter_rows(named=True):
        replay = simcore.replay(HUMANS, index=row["game"], run=run.store.folder)
        assert_is_row(replay, row, ["thrifty", "poor", "thrifty"])
        assert "poor, barred from Seed Bank and buy" in replay.log


def test_a_strategy_made_in_python_has_to_be_handed_over(tmp_path):
    simcore.run(HUMANS, games=4, strategies=farmer, jobs=1, out=tmp_path)
    (stored,) = simcore.list_runs(tmp_path)
    with pytest.raises(simcore.InputError, match="'farmer' was made in Python"):
        simcore.replay(HUMANS, run=stored)
    assert simcore.replay(HUMANS, run=stored, strategies=farmer).notices == []


def test_changed_code_is_never_passed_off_as_the_stored_game(command):
    write_strategy("return actions[0]")
    assert command("run", HUMANS, "--games", 4, "--strategies", "mine.py:mine", "--json")[0] == 0
    again = ("replay", HUMANS, "--run", stored_folder(), "--index", 2)
    write_strategy("return actions[len(actions) * 0]")
    status, output, _ = command(*again)
    assert status == 0 and "The code of the strategy 'mine' has changed" in output
    write_strategy("return actions[-1]")
    status, output, errors = command(*again)
    assert (status, output) == (2, "")
    assert "can't be replayed" in errors and "the strategy 'mine' has changed" in errors


def test_changed_rules_are_reported(command):
    command("run", HUMANS, "--games", 4, "--strategies", "random", "--json")
    path = stored_folder() / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"code": "older"}), encoding="utf-8")
    replay = simcore.replay(HUMANS, run=path.parent)
    assert "The code of the rules has changed" in replay.notices[0] and replay.notices[0] in replay.to_html()


def test_a_run_of_forks_gives_its_base_game_and_says_so(tmp_path):
    lineup = (Entrant(simcore.load_strategy(HUMANS, "random")),) * 2
    run = Run(Plan(simcore.load_rules(HUMANS), lineup, 5, bans(0, 1)), Execution(jobs=1, out=tmp_path)).play(
        4
    )
    replay = simcore.replay(HUMANS, run=run.store.folder, index=3)
    assert replay.log == simcore.replay(HUMANS, strategies="random,random", seed=5, index=3).log
    assert "before any fork" in replay.notices[0]
    with pytest.raises(simcore.InputError, match="holds forks"):
        simcore.telling(HUMANS, run=run.store.folder)


@pytest.mark.parametrize("compiled", [False, True])
def test_a_fault_comes_after_the_log_up_to_it(command, compiled):
    write_strategy("return actions[0 if view.turn < 3 else 99]", compiled)
    status, _, errors = command("run", HUMANS, "--games", 4, "--strategies", "mine.py:mine", "--json")
    advised = shlex.split(re.search(r"`simcore (replay .*?)`", errors)[1])
    status, output, errors = command(*advised, "--strategies", "mine.py:mine")
    assert status == 3 and "Round 3" in output and "Round 4" not in output and "Final score" not in output
    assert "mine.py, line 6: IndexError" in errors and "simcore replay" not in errors
    assert "IndexError" in next(Path("reports").rglob("seed-0-game-*.html")).read_text(encoding="utf-8")
    status, output, _ = command("replay", HUMANS, "--run", stored_folder(), "--json")
    assert status == 3 and "IndexError" in json.loads(output)["fault"]
    assert [seat["score"] for seat in json.loads(output)["seats"]] == [None] * 3


def test_the_command_prints_json_and_writes_a_small_page(command):
    status, output, _ = command(
        "replay", "evolution", "--strategies", "random", "--seed", 2, "--index", 5, "--json"
    )
    result = json.loads(output)
    assert (status, result["index"], result["fault"]) == (0, 5, None)
    assert result["steps"][-1]["text"].startswith("Final score")
    assert Path("reports/latest/evolution-replay/seed-2-game-5.html").stat().st_size < 150_000
    assert json.loads(command(*shlex.split(result["command"])[1:], "--json")[1]) == result


def test_a_barred_trait_never_reaches_the_table():
    played = simcore.replay("evolution", strategies=eager).log
    trait = re.search(r"Blue plays a trait on B\d+: (\w+)\.\n", played)[1]
    barred = simcore.replay("evolution", strategies=eager, bar=trait, seat=0).log
    assert f"{trait}. Blue is barred from it." in barred
    tables = [line for line in barred.splitlines() if "| Blue" in line]
    assert tables and not [line for line in tables if trait in line]


def test_a_third_game_gets_its_actions_and_scores(pig):
    replay = simcore.replay(pig, strategies="balanced,random", index=3)
    assert "Seat 0: roll (no choice)." in replay.log and "hold." in replay.log
    scorers = replay.seats.filter(replay.seats["score"] > 0)
    assert scorers.height
    for seat in scorers.iter_rows(named=True):
        assert re.findall(rf"{seat['name']} now has (\d+)", replay.log)[-1] == str(seat["score"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--index", -1], "index must be a whole number"),
        (["--bar", "Seed Bnk"], "Did you mean 'Seed Bank'"),
        (["--seat", 1], "Add --bar"),
        (["--bar", "Seed Bank", "--seat", 3], "seat must be a whole number from 0 to 2"),
        (["--run", "nowhere"], "There is no folder nowhere"),
        (["--run", "reports"], "is not a stored run"),
        (["--run", "RUN", "--seed", 0], "Leave out --seed"),
        (["--run", "RUN", "--index", 4], "numbered from 0 to 3"),
    ],
)
def test_bad_input(command, words, message):
    simcore.run(HUMANS, games=4, strategies="random", jobs=1, out="reports/latest")
    status, _, errors = command(
        "replay", HUMANS, *(stored_folder() if each == "RUN" else each for each in words)
    )
    assert status == 2 and message in errors
