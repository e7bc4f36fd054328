"""The examples on the page about strategies run, and do what it says."""

import re
import shlex
from pathlib import Path

import pytest

import simcore
from simcore.cli.main import execute

TEXT = (Path(__file__).parents[2] / "docs" / "strategies.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(?:python|toml)\n(.*?)```", TEXT, re.DOTALL)
FILES = {found[1]: block for block in BLOCKS if (found := re.match(r"# (\w+\.(?:py|toml))\n", block))}
SNIPPETS = [block for block in BLOCKS if block not in FILES.values()]
COMMANDS = re.findall(r"^    simcore (.*\.(?:py|toml)\b.*)", TEXT, re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def test_the_examples_were_found():
    assert len(FILES) == 3 and len(SNIPPETS) == 1 and len(COMMANDS) == 4


@pytest.mark.parametrize("file", FILES)
def test_each_example_clearly_beats_random(file):
    source = f"{file}:{file[:-3]}" if file.endswith(".py") else file
    games = 40 if "compiled=False" in FILES[file] else 200
    result = simcore.run("evolution", strategies=[source, "random"], games=games, jobs=1)
    assert result.strategies["low"][0] > 0.6


def test_the_snippet_plays_a_strategy_both_ways():
    names = {}
    exec(SNIPPETS[0], names)  # it compares the digests itself
    assert names["plain"].games == 5


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_runs(command):
    few = [] if command.startswith("replay") else ["--games", "4"]
    assert execute([*shlex.split(command), *few, "--jobs", "1", "--json"]) == 0
