"""Records mean the same in Python and compiled."""

import weakref
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore.engine.actions import kind_of, make_action, repeat, subject_of, target_of, times_of
from simcore.engine.native.build import compiled
from simcore.engine.primitives import bits, clear, copy_record, count_bits, local, lowest_bit
from simcore.engine.records import Record, Row, to_bytes
from simcore.engine.shapes import I8, U8, Bits, Ref


class Limits(Record):
    most: U8


class Herd(Record):
    size: U8
    lost: U8
    mood: I8
    marks: Bits
    ages: Annotated[Row[U8], 6]
    limits: Ref[Limits]


def shuffle_about(herd: Herd) -> int:
    before = local(Herd)
    copy_record(before, herd)
    copy_record(herd.ages[1:], herd.ages[:5])
    clear(herd.ages[:1])
    herd.mood = -(herd.size // 2)
    total = herd.size - herd.lost + count_bits(herd.marks) + lowest_bit(herd.marks) + (3 in herd.ages)
    for place, age in enumerate(before.ages[: herd.size % 7]):
        total += place * age
    for bit in bits(herd.marks):
        total += bit
    return total + herd.mood


BYTE = st.integers(0, 255)


@settings(derandomize=True, deadline=None)
@given(BYTE, BYTE, st.integers(0, 2**64 - 1), st.lists(BYTE, min_size=6, max_size=6))
def test_python_and_compiled_code_agree(size, lost, marks, ages):
    seen = set()
    for function in (shuffle_about, compiled(shuffle_about), compiled(shuffle_about, checked=True)):
        herd = Herd()
        herd.size, herd.lost, herd.marks = size, lost, marks
        for place, age in enumerate(ages):
            herd.ages[place] = age
        seen.add((function(herd), to_bytes(herd)))
    assert len(seen) == 1


def past_the_end(herd: Herd) -> int:
    return herd.ages[6]


def before_the_start(herd: Herd) -> int:
    return herd.ages[herd.size - 1]


def long_slice(herd: Herd) -> int:
    return len(herd.ages[: herd.size + 7])


def below_zero(herd: Herd) -> int:
    herd.size -= 1
    return 0


def follow_nothing(herd: Herd) -> int:
    return herd.limits.most


@pytest.mark.parametrize(
    ("function", "error"),
    [
        (past_the_end, IndexError),
        (before_the_start, IndexError),
        (long_slice, IndexError),
        (below_zero, OverflowError),
        (follow_nothing, ValueError),
    ],
)
def test_checked_code_refuses_what_python_refuses(function, error):
    for form in (function, compiled(function, checked=True)):
        with pytest.raises(error):
            form(Herd())


def test_an_action_keeps_its_parts():
    action = repeat(make_action(63, 65535, 9999), 5000)
    assert (kind_of(action), subject_of(action), target_of(action), times_of(action)) == (
        63,
        65535,
        9999,
        5000,
    )
    assert repeat(make_action(1), 1) == make_action(1)
    assert times_of(repeat(make_action(1), -5)) == 0


def test_setting_a_reference_again_keeps_its_target_alive():
    herd, limits = Herd(), Limits()
    memory = weakref.ref(limits._kept[limits._address])
    herd.limits = limits
    del limits
    herd.limits = herd.limits
    assert memory() is not None
