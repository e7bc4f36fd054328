"""Small, seeded learnings of Pig, which the learner knows only by its sight."""

import json
import shlex
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import simcore
from simcore.cli.main import execute
from simcore.engine.eye import Features
from simcore.games.contract import find_game
from simcore.inputs.networks import read_arrays, read_network, write_arrays
from simcore.learning import school, shelf

ROOT = Path(__file__).parents[2]
PIG = ROOT / "examples" / "pig"
QUICK = {"players": 2, "progress": None}


@pytest.fixture(autouse=True)
def short_courses(monkeypatch):
    monkeypatch.setattr(school, "POLICY", replace(school.POLICY, decisions=4000, quick=6, long=20))


def learn(**options):
    return simcore.learn(PIG, **{"games": 1500, "trial_games": 60, "out": "out"} | QUICK | options)


def digest(game=PIG, **options):
    return simcore.run(game, **{"strategies": "expert", "games": 100} | QUICK | options).digest


def test_it_learns_to_beat_the_script_and_says_so():
    found = learn(games=30_000, trial_games=6000, against="balanced,random")
    balanced, random = found.against.to_dicts()
    assert found.games == 30_000 and balanced["low"] > 0.5 and random["low"] > 0.85
    assert found.curve["games"][-1] == 30_000 and found.curve["high"][0] < found.curve["low"][-1]
    assert "against balanced" in repr(found) and found.plot("curve").axes
    assert digest() == digest(strategies=found.file)


def test_the_seed_and_the_games_decide_the_network_and_the_cores_do_not():
    networks = [learn(jobs=jobs, out=f"out{jobs}").network for jobs in (1, 2, 3)]
    assert len(set(networks)) == 1 and learn(seed=1).network != networks[0]


def test_it_goes_on_after_an_interrupt_or_a_shorter_learning(monkeypatch):
    class Interrupting:
        done = 0

        def advance(self, percent):
            self.done += percent
            if self.done > 50:
                raise KeyboardInterrupt

        def close(self): ...

    monkeypatch.setattr("simcore.questions.learn.course.SAVE_SECONDS", -1)
    learn(games=333)
    with pytest.raises(KeyboardInterrupt):
        learn(progress=lambda label, total: Interrupting())
    resumed = learn()
    assert 750 < resumed.games_reused < 1500 and resumed.network == learn(out="straight").network


def test_the_command_of_a_budget_gives_the_same_network(capsys):
    found = learn(games=None, budget="0.3s")
    assert execute([*shlex.split(found.command)[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["network"] == found.network


def test_too_short_a_learning_is_not_taken_up_by_expert():
    found = learn(games=20)
    assert not found.kept and digest() != digest(strategies=found.file)


def test_expert_learns_once_and_a_small_edit_goes_on_from_there(monkeypatch):
    courses, learn_rules = [], shelf._learn
    monkeypatch.setattr(shelf, "_learn", lambda *given: courses.append(given[-1]) or learn_rules(*given))
    assert digest() == digest(backend="processes", jobs=2)
    digest(set="goal=90")
    digest(set="goal=80")
    first, second, third = courses
    assert (first.start, first.long, second.long) == (None, True, False)
    assert second.start is not None and third.start == second.start


def test_a_switch_is_learned_from_nothing_and_new_costs_are_a_small_edit():
    def course(game, *changes):
        rules = simcore.load_rules(game, changes=changes)
        return shelf.course_from(shelf.shipped(rules.game), rules, 3)[0]

    assert course("evolution", "must_eat=false") == shelf.Course(None, long=True)
    repriced = course("why-humans-why", "abilities.*.cost=9")
    assert repriced.start.players == 3 and not repriced.long


def test_an_edit_of_a_games_code_is_learned_again(tmp_path):
    mine = shutil.copytree(PIG, tmp_path / "mine")
    stale = learn().file
    rules = mine / "pig_game" / "rules.py"
    rules.write_text(rules.read_text().replace("if face > 1:", "if face > 2:"))
    found = simcore.run(mine, strategies=stale, games=100, **QUICK)
    assert "learned other rules" in found.to_dict()["warnings"][0] and digest(mine) != found.digest


@pytest.mark.parametrize("other", [{"set": "goal=50"}, {"players": 3}])
def test_a_named_network_never_plays_other_rules_in_silence(other):
    options = {"strategies": learn().file, "games": 10} | QUICK
    assert simcore.run(PIG, **options).to_dict()["warnings"] == []
    assert "learned other rules" in simcore.run(PIG, **options | other).to_dict()["warnings"][0]


def test_a_stored_run_is_replayed_with_the_network_that_played_it():
    digest(out="out")
    (run,) = Path("out", "runs").glob("pig-games-*/")
    assert learn(games=4000, out="later").kept
    assert simcore.replay(PIG, run=run, index=7).notices == []


def test_a_version_against_itself_differs_by_nothing_and_learning_widens_the_rest():
    found = simcore.compare(
        PIG, {"same": {"goal": 100}, "long": {"goal": 150}}, strategies="expert", games=2000, **QUICK
    )
    same, long = (found.differences.filter(version=name) for name in ("same", "long"))
    assert set(same["difference"]) == {0} and set(same["verdict"]) == {"same"}
    assert long.filter(measure="mean_turns")["verdict"].item() == "up"
    assert long["games"].max() == 2000 and len(list(Path("cache").rglob("quick/*.npz"))) == 10


def test_a_network_outlasts_a_change_of_the_sight():
    game, file = find_game(PIG), Path(learn().file)
    features = Features()
    features.add("something new", 3)
    kept = features.add("at risk", 40)
    rows = read_network(file, replace(game, sight=replace(game.sight, features=features))).rows
    before = read_network(file, game).rows[1 + 4 * 26 :][:40]
    assert not rows[1:4].any() and before.any() and (rows[kept.first :] == before).all()


class Runs:
    def __reduce__(self):
        return Path("ran").touch, ()


@pytest.mark.parametrize(
    "fault, message",
    [
        ("missing", "Could not read"),
        ("text", "is not a network"),
        ("cut", "is not a network"),
        ("pickle", "is not a network"),
        ("short", "is not a network"),
        ("huge", "is not a network"),
        ("newer", "has format 2"),
        ("other game", "plays chess, not pig"),
    ],
)
def test_a_bad_file_gets_one_clear_error_and_runs_nothing(fault, message):
    good, bad = Path(learn(games=20).file), Path("bad.npz")
    about, arrays = read_arrays(good)
    if fault in ("text", "cut"):
        bad.write_bytes(b"hello" if fault == "text" else good.read_bytes()[:-300])
    elif fault == "huge":
        with zipfile.ZipFile(bad, "w", zipfile.ZIP_DEFLATED) as file:
            file.writestr("weights.npy", bytes(65 << 20))
    elif fault != "missing":
        weights = {"pickle": np.array([Runs()]), "short": arrays["weights"][:, :128]}.get(
            fault, arrays["weights"]
        )
        about |= {"newer": {"format": 2}, "other game": {"game": "chess"}}.get(fault, {})
        write_arrays(bad, about, {"weights": weights})
    with pytest.raises(simcore.InputError, match=message) as error:
        digest(strategies="bad.npz")
    assert "bad.npz" in str(error.value) and not Path("ran").exists()


def test_a_game_with_no_sight_says_so():
    blind = ROOT / "tests" / "release" / "pig"
    for ask in (lambda: simcore.learn(blind), lambda: digest(blind)):
        with pytest.raises(simcore.InputError, match="Pig gives no sight"):
            ask()
