"""Groups against Python's sets, in plain Python and compiled."""

import random
from typing import Annotated

import pytest
from numba import TypingError

from simcore.engine.groups import Group, everyone_if, fill, first_word, join, leave, only
from simcore.engine.native.build import compiled
from simcore.engine.records import Record, Row, record_class
from simcore.engine.shapes import Bits, Ref


class Wide(Group):
    words: Annotated[Row[Bits], 9]


class Trace(Record):
    count: int
    numbers: Annotated[Row[int], 8192]


class Pair(Record):
    usual: Group
    wide: Wide


WAYS = pytest.mark.parametrize(
    "way", [lambda function: function, compiled, lambda function: compiled(function, True)],
    ids=["python", "compiled", "checked"],
)  # fmt: skip
END = -1


def put(trace, number):
    trace.numbers[trace.count] = number
    trace.count += 1


def put_all(trace, members):
    for number in members:
        put(trace, number)
    put(trace, END)


def traced(function, *arguments):
    trace = Trace()
    function(*arguments, trace)
    return list(trace.numbers[: trace.count])


def listed(*sets):
    return [number for each in sets for number in (*sorted(each), END)]


def some(rng, room):
    """Empty, full, in one word, or anywhere; and often at a word's edge."""
    edges = [number for number in range(room) if number % 64 in (0, 63)]
    start = 64 * rng.randrange(room // 64)
    pool = rng.choice([edges, range(64), range(start, start + 64), range(room)])
    share = rng.choice([0, 0.05, 0.5, 1])
    return {number for number in pool if rng.random() < share}


def holding(group, numbers):
    for number in numbers:
        join(group, number)
    return group


@WAYS
@pytest.mark.parametrize(("kind", "room"), [(Group, 256), (Wide, 576)])
def test_groups_behave_as_sets(way, kind, room):
    Held = record_class("Held", {"before": bool, "groups": Annotated[Row[kind], 2]})

    def ask(held: Ref[Held], changed: kind, number: int, trace: Trace) -> None:
        one, other = held.groups[0], held.groups[1]
        put_all(trace, one)
        for members in (one & other, one | other, one - other, one ^ other):
            put_all(trace, members)
        for answer in (number in one, number not in one - other, one == other, one != one & other, not one):
            put(trace, int(answer))
        put(trace, len(one) if one & other else len(one | other))
        fill(changed, one | other)
        before = changed & changed
        for member in changed:  # it goes on over those that have left
            leave(changed, member, member in other)
            leave(changed, min(member + 1, room - 1), member in one)
            put(trace, member)
        put(trace, END)
        put_all(trace, before - changed)

    rng, run = random.Random(room), way(ask)
    for _ in range(40):
        one = some(rng, room)
        other = rng.choice([one, some(rng, room), some(rng, room)])
        number = rng.choice([-1, room, room + 64, rng.randrange(room), *rng.sample([*one, 0, 63], 2)])
        held = Held()
        holding(held.groups[0], one), holding(held.groups[1], other)
        assert traced(run, held, holding(kind(), some(rng, room)), number) == [
            *listed(one, one & other, one | other, one - other, one ^ other),
            *(number in one, number not in one - other, one == other, one != one & other, not one),
            len(one) if one & other else len(one | other),
            *listed(one | other, (one | other) & (other | {min(each + 1, room - 1) for each in one})),
        ]


def narrowed(group: Group, number: int, trace: Trace) -> None:
    put_all(trace, only(number))
    put_all(trace, group & first_word())
    put_all(trace, group - everyone_if(number & 2))
    for outer in group & only(number):
        for inner in group - only(outer):
            if inner > outer:
                break
            put(trace, inner)


@WAYS
def test_members_made_on_the_spot(way):
    rng, run = random.Random(1), way(narrowed)
    for number in (0, 63, 64, 127, 128, 191, 192, 255, *rng.sample(range(256), 20)):
        numbers = some(rng, 256) | {number}
        expected = listed({number}, numbers & set(range(64)), () if number & 2 else numbers)
        lower = sorted(each for each in numbers if each < number)
        assert traced(run, holding(Group(), numbers), number) == expected + lower


def mixes_sizes(pair: Pair) -> None:
    len(pair.usual & pair.wide)


def fills_from_another_size(pair: Pair) -> None:
    fill(pair.wide, only(1))


def mixes_with_a_number(pair: Pair) -> None:
    len(pair.usual - 3)


def loops_over_a_record(pair: Pair) -> None:
    for number in pair:
        join(pair.usual, number)


@pytest.mark.parametrize(
    "function", [mixes_sizes, fills_from_another_size, mixes_with_a_number, loops_over_a_record]
)
def test_both_ways_refuse_the_same(function):
    with pytest.raises(TypeError):
        function(Pair())
    with pytest.raises((TypingError, TypeError)):
        compiled(function)(Pair())


def joins_a_view(pair: Ref[Pair]) -> None:
    join(pair.usual, 1)


def joins(pair: Pair, number: int) -> None:
    join(pair.usual, number)


def test_a_group_keeps_the_guards_of_its_record():
    with pytest.raises(TypingError, match="read-only"):
        compiled(joins_a_view)
    for run in (joins, compiled(joins, True)):
        for number in (-1, 256):
            with pytest.raises(IndexError):
                run(Pair(), number)
