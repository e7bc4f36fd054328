"""Nothing in interface.ini may go. Additions pass."""

import ast
from importlib import import_module
from pathlib import Path

import pytest

import simcore
from simcore.questions import registry
from simcore.study.entries import VERDICTS
from tests.release import interface

STORED = interface.stored()


def lost(today, wanted):
    return [
        f"[{name}] {key}: {' '.join(sorted(gone)) or 'all of it'}"
        for name in wanted
        for key, words in STORED[name].items()
        if (gone := words - today.get(name, {}).get(key, set())) or key not in today.get(name, {})
    ]


def test_the_python_api_keeps_its_names_and_parameters():
    wanted = [name for name in STORED if name.startswith(("simcore", "class"))]
    assert len(wanted) >= 7 and lost(interface.python_interface(), wanted) == []


def test_the_commands_keep_their_flags():
    assert lost(interface.flags(), ["flags"]) == []


@pytest.mark.parametrize("case", [name.removeprefix("json ") for name in STORED if name.startswith("json ")])
def test_json_keeps_its_keys(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data, columns = interface.printed(case, tmp_path)
    assert lost(interface.json_keys(case, data, columns), [f"json {case}"]) == []
    # Or a study's `never` would refuse the verdict.
    assert {figure["verdict"] or "unsure" for figure in data.get("figures", ())} <= set(VERDICTS)


def test_every_command_has_its_json_pinned():
    pinned = {name.split()[1] for name in STORED if name.startswith("json ")}
    assert pinned == {name.split()[0] for name in interface.flags()["flags"]} - {"SHARED"}


def test_a_removal_is_noticed_and_an_addition_is_not():
    today = interface.flags()
    today["flags"]["costs"] = today["flags"]["costs"] - {"--minimum"} | {"--maximum"}
    assert lost(today, ["flags"]) == ["[flags] costs: --minimum"]


def test_type_checkers_are_shown_each_export_where_python_finds_it():
    lines = ast.parse(Path(simcore.__file__).with_suffix(".pyi").read_text(encoding="utf-8")).body
    imports = [line for line in lines if isinstance(line, ast.ImportFrom)]
    shown = {name.name: line.module for line in imports for name in line.names if name.asname == name.name}
    questions = {line.targets[0].id for line in lines if isinstance(line, ast.Assign)} - {"_P", "_R"}
    assert questions == set(registry()) and shown.keys() | questions == set(simcore.__all__)
    for name, module in shown.items():
        assert getattr(import_module(module), name) is getattr(simcore, name)
