"""The examples on the pages about writing strategies run, and do what the pages say."""

import re
import shlex
from pathlib import Path

import pytest

import simcore
from simcore.cli.main import execute

DOCS = Path(__file__).parents[2] / "docs"
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in sorted(DOCS.glob("strategies-*.md")))
BLOCKS = re.findall(r"```(?:python|toml)\n(.*?)```", TEXT, re.DOTALL)
FILES = {found[1]: block for block in BLOCKS if (found := re.match(r"# (\w+\.(?:py|toml))\n", block))}
SNIPPETS = [block for block in BLOCKS if block not in FILES.values()]
COMMANDS = re.findall(r"^    simcore (.*)", TEXT, re.MULTILINE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")


def load(file):
    source = f"{file}:{file[:-3]}" if file.endswith(".py") else file
    return simcore.load_strategy("why-humans-why" if "why-humans-why" in FILES[file] else "evolution", source)


def test_the_examples_were_found():
    assert len(FILES) == 8 and len(SNIPPETS) == 2 and len(COMMANDS) == 6


@pytest.mark.parametrize("file", FILES)
def test_each_example_clearly_beats_random(file):
    player = load(file)
    games = {"deep.toml": 20, "learner.py": 40}.get(file, 200)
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


@pytest.mark.parametrize("snippet", SNIPPETS, ids=range(len(SNIPPETS)))
def test_each_snippet_runs(snippet):
    names = {}
    exec(snippet, names)
    assert "simcore" in names


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_runs(command):
    few = [] if command.startswith("replay") else ["--games", "4"]
    assert execute([*shlex.split(command), *few, "--jobs", "1", "--json"]) == 0
