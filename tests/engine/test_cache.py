import os
import subprocess
import sys
from dataclasses import replace

import pytest

from simcore.engine.call_tree import call_tree
from simcore.engine.table import loop_of
from simcore.games.why_humans_why.machine import MACHINE

PROGRAM = """
import logging
from simcore.engine.native.build import compiled
from helper import bonus

def total(base: int) -> int:
    return base + bonus()

logging.basicConfig(level="INFO")
print(compiled(total, label="it")(1))
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "helper.py").write_text("SIZE = 2\ndef bonus():\n    return SIZE\n")
    environment = os.environ | {"SIMCORE_CACHE": str(tmp_path / "cache")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda: subprocess.Popen(
        [sys.executable, "-B", "program.py"], cwd=tmp_path, env=environment, **pipes
    )


def finish(process):
    out, errors = process.communicate(timeout=120)
    assert process.returncode == 0, errors
    return int(out), "Compiling it" in errors


def test_the_cache_serves_a_new_process_and_sees_an_edit_in_another_file(start, tmp_path):
    assert [finish(process)[0] for process in (start(), start())] == [3, 3]  # both on a cold cache
    assert finish(start()) == (3, False)
    (tmp_path / "helper.py").write_text("SIZE = 5\ndef bonus():\n    return SIZE\n")
    assert finish(start()) == (6, True)


def test_a_damaged_or_unwritable_cache_only_costs_time(start, tmp_path):
    finish(start())
    (file,) = (tmp_path / "cache" / "compiled").iterdir()
    file.write_bytes(file.read_bytes()[:-9] + b"123456789")
    assert finish(start()) == (3, True)
    file.unlink()
    file.parent.rmdir()
    file.parent.write_text("in the way")
    assert finish(start()) == (3, True)


BONUS = 1


def apply_with_bonus(state, action):
    state.view.turn += BONUS


def test_the_loop_of_a_game_follows_an_edit_to_its_rules(monkeypatch):
    loop = loop_of(replace(MACHINE, apply=apply_with_bonus))
    before = call_tree(loop).digest
    monkeypatch.setitem(globals(), "BONUS", 2)
    assert call_tree(loop).digest != before
