"""The hints edit LLVM's text, so a new LLVM could silence them or, worse, change a result."""

import itertools
import math
import re
import struct

from simcore.engine.contract import AnyState, Log, note
from simcore.engine.native import hints
from simcore.engine.native.build import compiled
from simcore.engine.records import Row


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
    monkeypatch.setitem(
        hints.AFTER_OPTIMISING, "selects", lambda text: seen.append(keep_selects(text)) or seen[0]
    )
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
