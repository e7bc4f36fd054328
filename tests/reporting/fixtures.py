"""Fixtures that the tests of reporting, the command line and the nightly share."""

from importlib import import_module
from pathlib import Path

import pytest

from simcore import api, studies
from simcore.cli import commands
from simcore.reporting import views

AWKWARD = ["=1+1", "<b>bold</b> & co", "$5 or $\\frac", "[red]loud[/red]", "bell\x07\x1b[31m", "ñandú 漢字"]
TOY_SECTION = '[[section]]\nquestion = "toy"\ngame = "evolution"\n'


@pytest.fixture
def toy(monkeypatch, tmp_path):
    """Adds the question `toy` by its files alone, in an empty folder. Gives the setups that it has played."""
    for package in (studies, views, api, commands):
        folder = Path(__file__).parent / "toy" / package.__name__.rpartition(".")[2]
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(folder)])
    monkeypatch.chdir(tmp_path)
    played = import_module("simcore.studies.toy").PLAYED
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
