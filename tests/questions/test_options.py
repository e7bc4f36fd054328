"""A question declares its options once. Flags, study keys, signatures and help must all show them."""

import ast
import inspect
import pickle
import pydoc
from pathlib import Path

import pytest

import simcore
from simcore.asking.options import SHARED
from simcore.cli.main import execute
from simcore.questions import options_of, registry

QUESTIONS = registry()
PACKAGE = Path(simcore.__file__).parent


def test_the_registry_finds_the_general_questions_and_the_games_own():
    assert {"run", "costs", "traits"} < set(QUESTIONS)
    assert [each.about for each in QUESTIONS["tune"]] == ["", "evolution"]


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_signature_and_the_help_show_every_option(name):
    function, options = getattr(simcore, name), options_of(QUESTIONS[name])
    assert set(SHARED) < set(options) == set(inspect.signature(function).parameters) - {"options"}
    page = " ".join(pydoc.render_doc(function, renderer=pydoc.plaintext).split())
    assert [each.name for each in options.values() if f"{each.name} {each.meaning}" not in page] == []


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_command_has_a_flag_for_each(name, capsys):
    assert execute([name, "--help"]) == 0
    words = capsys.readouterr().out.split()
    flags = [
        f"--{each.flag}" for each in options_of(QUESTIONS[name]).values() if each.flag and not each.argument
    ]
    assert "--games" in flags and [flag for flag in flags if flag not in words] == []


def test_a_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(simcore.costs)) is simcore.costs
    assert pickle.loads(pickle.dumps(simcore.report)) is simcore.report


def test_importing_the_workbench_folder_does_not_hide_the_function():
    import simcore.workbench.live

    assert inspect.isfunction(simcore.workbench)


def test_editors_are_told_of_every_public_name():
    stub = ast.parse((PACKAGE / "__init__.pyi").read_text(encoding="utf-8")).body
    names = {each.targets[0].id for each in stub if isinstance(each, ast.Assign)}
    names |= {alias.asname for each in stub if isinstance(each, ast.ImportFrom) for alias in each.names}
    assert set(simcore.__all__) - names == set()


def test_one_function_decides_what_is_more_than_chance():
    callers = {
        path.relative_to(PACKAGE).as_posix()
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "discoveries"
    }
    assert callers == {"stats/verdicts.py"}
