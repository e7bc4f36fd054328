"""Nothing hangs or lingers: loops, exits, killed parents and scripts without a main guard."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

import simcore
from simcore.cli.main import execute
from simcore.kit import strategy
from simcore.runs import watchdog

LOOPING = """\
from simcore.kit import *
@strategy("pig")
def spinner(view, actions, weights, rng, memory):
    while view.turn == 3:
        pass
    return actions[0]
"""
STUDY = '[[section]]\nquestion = "run"\ngame = "pig"\ngames = 1000\n'
SIMCORE = [sys.executable, "-m", "simcore"]
PATIENCE = 120
posix = pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl-C to one process")


@pytest.fixture(autouse=True)
def folder(pig, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.py").write_text(LOOPING)
    Path("study.toml").write_text(STUDY)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


# A compiled loop keeps its core until its process ends, so each of these has a process of its own.
@posix
def test_ctrl_c_ends_a_compiled_loop_and_names_it():
    script = (
        "import sys, threading, time, os, signal\n"
        "from simcore.cli.main import main\n"
        "from simcore.runs.watchdog import left_playing\n"
        "def press():\n"
        "    while not left_playing(): time.sleep(0.05)\n"
        "    time.sleep(0.5)\n"
        f"    os.kill(os.getpid(), {signal.SIGINT:d})\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "threading.Thread(target=press, daemon=True).start()\n"
        "main()\n"
    )
    command = [sys.executable, "-c", script, "run", "pig", "--strategies", "own.py", "--jobs", "1"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ended.returncode == 3 and "Interrupted. The strategy 'spinner' was stuck in game 0" in ended.stderr


def test_a_compiled_loop_ends_a_replay_by_itself():
    ended = subprocess.run(
        [*SIMCORE, "replay", "pig", "--strategies", "own.py"],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        env=os.environ | {watchdog.PATIENCE: "2"},
    )
    assert ended.returncode == 3 and "'spinner' was stuck in game 0 of seed 0" in ended.stderr


@strategy("pig", compiled=False)
def dawdler(view, actions, weights, rng, memory):
    while view.turn == 3:
        pass
    return actions[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_budget_ends_a_loop_and_names_it(jobs, monkeypatch):
    monkeypatch.setattr(watchdog, "AFTER_STOP", 0.3)
    monkeypatch.setattr("simcore.study.nightly.monotonic", lambda: 1e6 * watchdog.left_playing())
    with pytest.raises(simcore.StrategyError, match=r"section 1 .*'dawdler' was stuck"):
        simcore.nightly("study.toml", strategies=dawdler, budget=60, jobs=jobs, progress=None)
    until(lambda: not watchdog.left_playing())  # a loop in Python is stopped too


def test_a_player_who_waits_is_not_taken_for_a_loop(pig, monkeypatch):
    waited = threading.Event()

    @strategy("pig", compiled=False)
    def at_a_prompt(view, actions, weights, rng, memory):
        if not waited.is_set():
            waited.set()
            time.sleep(1.2)
        return actions[view.at_risk > 15]

    monkeypatch.setenv(watchdog.PATIENCE, "0.5")
    assert simcore.run(pig, strategies=at_a_prompt, games=1, jobs=1).games == 1
    monkeypatch.setenv(watchdog.PATIENCE, "soon")
    with pytest.raises(simcore.InputError, match="SIMCORE_DECISION_SECONDS must be a number"):
        simcore.run(pig, games=1)


@pytest.mark.parametrize("command", ["run", "replay"])
def test_a_strategy_that_exits_is_no_success(command, capsys):
    source = LOOPING.replace('"pig"', '"pig", compiled=False').replace("pass", "sys.exit(0)")
    Path("own.py").write_text(f"import sys\n{source}")
    assert execute([command, "pig", "--strategies", "own.py"]) == 3
    said = capsys.readouterr().err
    assert "'spinner' failed" in said and "line 6: it tried to end the program" in said


def test_worker_processes_end_with_their_parent():
    flags = ["--games", "1000000000", "--backend", "processes", "--jobs", "2"]
    with subprocess.Popen([*SIMCORE, "run", "pig", *flags], stderr=subprocess.DEVNULL) as parent:
        try:
            until(lambda: list(Path("reports").rglob("*.parquet")))
            children = psutil.Process(parent.pid).children(recursive=True)
        finally:
            parent.kill()
    assert len(children) >= 2

    def lives(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    until(lambda: not any(map(lives, children)))


def test_a_local_cluster_is_made_even_for_a_script_with_no_main_guard(pig):
    Path("script.py").write_text(
        "import simcore\nprint(simcore.run('pig', games=300, backend='dask', jobs=1, out='out').digest)\n"
    )
    ended = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=PATIENCE)
    assert ended.stdout.split() == [simcore.run(pig, games=300).digest]
