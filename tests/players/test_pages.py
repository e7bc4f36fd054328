"""The examples on the page about strategies run, and so do those that a release has shown."""

import re
import shlex
from pathlib import Path

import pytest

import simcore
from simcore.cli.main import execute

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "docs" / "strategies.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(?:python|toml)\n(.*?)```", TEXT, re.DOTALL)
FILES = {found[1]: block for block in BLOCKS if (found := re.match(r"# (\w+\.(?:py|toml))\n", block))}
SNIPPETS = [block for block in BLOCKS if block not in FILES.values()]
COMMANDS = re.findall(r"^    simcore (.*\.(?:py|toml)\b.*)", TEXT, re.MULTILINE)
FILES |= {
    path.name: path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "tests" / "release" / "strategies").glob("*.*"))
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def load(file):
    source = f"{file}:{file[:-3]}" if file.endswith(".py") else file
    return simcore.load_strategy("why-humans-why" if "why-humans-why" in FILES[file] else "evolution", source)


def test_the_examples_were_found():
    assert len(FILES) == 9 and len(SNIPPETS) == 1 and len(COMMANDS) == 4


@pytest.mark.parametrize("file", FILES)
def test_each_example_clearly_beats_random(file):
    player = load(file)
    games = {"deep.toml": 20, "learner.py": 40, "rater.py": 40}.get(file, 200)
    result = simcore.run(player.game, strategies=[player, "random"], games=games, jobs=1)
    assert result.strategies["low"][0] > 0.6


@pytest.mark.parametrize("file", ["forager.py", "rancher.py", "rationer.py", "patient.toml", "thrifty.toml"])
def test_plain_python_plays_the_same_games(file):
    player = load(file)
    compiled, plain = (
        simcore.run(player.game, strategies=[form, "random"], games=4, jobs=1)
        for form in (player, player.in_python())
    )
    assert compiled.digest == plain.digest


def test_the_snippet_plays_a_strategy_both_ways():
    names = {}
    exec(SNIPPETS[0], names)  # it compares the digests itself
    assert names["plain"].games == 5


def test_weights_have_a_value_and_a_meaning():
    rollouts = simcore.load_strategy("evolution", "lookahead").weights["rollouts"]
    assert rollouts.value == 4 and rollouts.meaning


def test_the_player_for_why_humans_why_runs_from_the_command_line():
    assert execute(["run", "why-humans-why", "--strategies", "rancher.py:rancher,random", "--games=4"]) == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_runs(command):
    few = [] if command.startswith("replay") else ["--games", "4"]
    assert execute([*shlex.split(command), *few, "--jobs", "1", "--json"]) == 0
