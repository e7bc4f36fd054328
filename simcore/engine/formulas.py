"""A formula as steps for a stack, so that editing one compiles nothing. `games/formulas` writes them."""

from typing import Annotated

from simcore.engine.primitives import outlined, scale, scratch
from simcore.engine.random import derive
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I32, U8, U16

NUMBER, NAME, DICE, ROLL, NEGATIVE, NOT, IF = range(7)
PLUS, MINUS, TIMES, OVER, LESSER, GREATER, AND, OR = range(7, 15)  # from PLUS on, each takes two values
UNDER, AT_MOST, ABOVE, AT_LEAST, EQUAL, UNEQUAL = range(15, 21)
LARGEST = 999_999_999  # every result stops here, either way, so that no product overflows
DEEPEST = 20
MOST_STEPS = 1 << 13  # in all the formulas of a rule set
FACES = 6  # as `luck`, 1 to 6 roll nothing: every die shows that face, or as near as its sides allow


class Step(Record):
    kind: U8
    dice: U8
    value: I32  # a number, a name's place, or a die's sides


class Formula(Record):
    """A stretch of the rule set's steps. One with none is its `number`."""

    start: U16
    end: U16
    number: I32


Steps = Annotated[Row[Step], MOST_STEPS]


class Stack(Record):
    values: Annotated[Row[int], 2 * DEEPEST + 2]


def work_out(formula: Formula, steps: Row[Step], names: Row[int], luck: int, label: int) -> int:
    """`names` holds each name's value. `roll` goes by `luck` alone, and other dice by `label` too."""
    if formula.start == formula.end:
        return formula.number
    return _follow(steps[formula.start : formula.end], names, luck, label)


@outlined
def _follow(steps: Row[Step], names: Row[int], luck: int, label: int) -> int:
    stack, size, top, rolled = scratch(Stack).values, 0, 0, 0
    for step in steps:
        kind = step.kind
        if kind <= ROLL:
            stack[size], size = top, size + 1
            if kind == NUMBER:
                top = step.value
            elif kind == NAME:
                top = names[step.value]
            elif kind == ROLL:
                top = _die(luck, 0, FACES)
            else:
                top = 0
                for _ in range(step.dice):
                    rolled += 1
                    top += _die(luck, label << 16 | rolled, step.value)
        elif kind >= PLUS:
            size -= 1
            top = _combine(kind, stack[size], top)
        elif kind == IF:
            size -= 2
            top = stack[size + 1] if stack[size] else top
        else:
            top = -top if kind == NEGATIVE else int(top == 0)
        top = min(max(top, -LARGEST), LARGEST)
    return top


def _die(luck: int, which: int, sides: int) -> int:
    if 0 < luck <= FACES:
        return 1 + (2 * luck - 1) * sides // (2 * FACES)
    return 1 + scale(derive(luck, which), sides)


def _combine(kind: int, left: int, right: int) -> int:
    if kind == PLUS:
        return left + right
    if kind == MINUS:
        return left - right
    if kind == TIMES:
        return left * right
    if kind == OVER:
        return left // right if right else 0
    if kind == LESSER:
        return min(left, right)
    if kind == GREATER:
        return max(left, right)
    if kind == AND:
        return int(left != 0 and right != 0)
    if kind == OR:
        return int(left != 0 or right != 0)
    if left == right:
        return int(kind in (AT_MOST, AT_LEAST, EQUAL))
    if left < right:
        return int(kind in (UNDER, AT_MOST, UNEQUAL))
    return int(kind in (ABOVE, AT_LEAST, UNEQUAL))
