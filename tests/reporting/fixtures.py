"""Fixtures that the tests of reporting, the command line and the nightly share."""

from importlib import import_module
from pathlib import Path

import pytest

from simcore import questions

AWKWARD = ["=1+1", "<b>bold</b> & co", "$5 or $\\frac", "[red]loud[/red]", "bell\x07\x1b[31m", "ñandú 漢字"]
TOY_SECTION = '[[section]]\nquestion = "toy"\ngame = "evolution"\n'


@pytest.fixture
def toy(monkeypatch, tmp_path):
    """Adds the question `toy` by its folder alone, in an empty folder. Gives the setups that it played."""
    monkeypatch.setattr(
        questions, "__path__", [*questions.__path__, str(Path(__file__).parent / "questions")]
    )
    monkeypatch.chdir(tmp_path)
    played = import_module("simcore.questions.toy.measure").PLAYED
    played.clear()
    return played


@pytest.fixture
def study(toy, tmp_path):
    """Writes a study file, and gives its path."""

    def write(text, name="study.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"format = 1\n{text}", encoding="utf-8")
        return path

    return write
