"""The hints edit LLVM's text, so a new LLVM could silence them or, worse, change a result."""

import itertools
import math
import re
import struct

import pytest

import simcore
from simcore.engine.contract import AnyState, Log, note
from simcore.engine.native import hints
from simcore.engine.native.build import compiled
from simcore.engine.records import Row
from simcore.engine.tricks import SWITCH


def blend(numbers: Row[float], flags: int) -> float:
    chosen = numbers[0] if flags & 1 else numbers[1]
    halved = chosen * (0.5 if flags & 2 else -1.0)
    return max(halved, numbers[1]) if flags & 4 else halved - (flags & 8 != 0)


def add_up(numbers: Row[int]) -> int:
    total = 0
    for number in numbers:
        total += number
    return total


def optimised(function, monkeypatch, tmp_path):
    """The function, and LLVM's text of it."""
    seen, keep_selects = [], hints.keep_selects
    monkeypatch.setenv("SIMCORE_CACHE", str(tmp_path))
    monkeypatch.setitem(hints.EDITS, "selects", lambda text: seen.append(keep_selects(text)) or seen[0])
    return compiled(function), seen[0]


def test_fractions_chosen_as_integers_keep_every_bit(monkeypatch, tmp_path):
    native, text = optimised(blend, monkeypatch, tmp_path)
    compared = set(re.findall(r"(\S+) = fcmp", text))
    assert "%as-bits.0 = select" in text
    assert set(re.findall(r"select i1 ([^,]+), double", text)) <= compared
    numbers, values = Row(float, 2), (0.0, -0.0, 1.5, -1e300, 5e-324, math.inf)
    for numbers[0], numbers[1], flags in itertools.product(values, values, range(16)):
        assert struct.pack("d", native(numbers, flags)) == struct.pack("d", blend(numbers, flags))


def test_a_loop_is_compiled_once(monkeypatch, tmp_path):
    native, text = optimised(add_up, monkeypatch, tmp_path)
    assert len(re.findall(r"= load .*i64.*!tbaa", text)) == 1
    numbers = Row(int, 37)
    for place in range(37):
        numbers[place] = place
    assert native(numbers) == 666


def remark(state: AnyState) -> None:
    note(state, 1, 0)


def test_only_quiet_code_leaves_the_log_out():
    state = AnyState()
    state.log, state.logging = Log(), True
    compiled(remark, quiet=True)(state)
    assert state.log.count == 0
    compiled(remark)(state)
    assert state.log.count == 1


@pytest.mark.parametrize("game", ["evolution", "why-humans-why"])
def test_the_games_are_the_same_without_the_tricks(game, monkeypatch):
    options = {"games": 300, "strategies": "balanced,random", "jobs": 1}
    with_tricks, code = simcore.run(game, **options).digest, compiled(add_up)
    monkeypatch.setenv(SWITCH, "all")
    assert compiled(add_up) is not code
    assert simcore.run(game, **options).digest == with_tricks


def test_a_misspelt_trick_is_refused(monkeypatch):
    monkeypatch.setenv(SWITCH, "unrol")
    with pytest.raises(simcore.InputError, match="Did you mean 'unroll'"):
        compiled(add_up)
