import random
from collections import Counter
from typing import Annotated

import pytest

from simcore.engine.formulas import LARGEST, Formula, Steps, work_out
from simcore.engine.records import Record, Row
from simcore.errors import InputError
from simcore.games.formulas.packing import FormulaPacker
from simcore.games.formulas.reading import FormulaError, read_formula
from simcore.games.formulas.terms import Name
from simcore.games.formulas.wording import amount_in_words, condition_in_words

NAMES = (
    Name("first", ("primer orden",), one="hare", many="hares"),
    Name("second", one="fox", many="foxes"),
    Name("round", ("ronda",), phrase="the round"),
    Name("leader", ("líder",), yes="you lead", no="you don't lead"),
)


class Desk(Record):
    formula: Formula
    names: Annotated[Row[int], len(NAMES)]
    steps: Steps


def worked(text, values=(7, 2, 5, 0), luck=99, label=1):
    desk = Desk()
    FormulaPacker(desk.steps, NAMES).pack(desk.formula, text)
    for place, value in enumerate(values):
        desk.names[place] = value
    return work_out(desk.formula, desk.steps, desk.names, luck, label)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("min(first/3, 4)", 2),
        ("=MIN(First ÷ 3; 4)", 2),
        ("2*min(first, second, round)", 4),
        ("first-second-1", 4),
        ("-first/2", -4),
        ("first/(second-2)", 0),
        ("round>=5 and not leader", 1),
        ("ronda ≥ 5 y no líder", 1),
        ("AND(round<>5, first)", 0),
        ("NOT(leader)*3", 3),
        ("SI(primer orden > 6; 10; 20)", 10),
        ("first*999999999*999999999", LARGEST),
        ("-first*999999999*999999999+1", 1 - LARGEST),
    ],
)
def test_a_formula_has_its_value(text, value):
    assert worked(text) == value


def test_each_die_is_rolled_afresh_but_roll_is_the_cards_one():
    rolls = Counter(worked("d6-d6", luck=luck) for luck in range(100, 700))
    assert set(rolls) == set(range(-5, 6)) and 70 < rolls[0] < 130
    assert {worked("roll-roll", luck=luck) for luck in range(100, 120)} == {0}
    assert all(
        worked("roll", luck=luck, label=1) == worked("roll", luck=luck, label=2) for luck in range(9, 29)
    )
    assert [worked("2d6", luck=face) for face in range(1, 7)] == [2, 4, 6, 8, 10, 12]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min(frist/3, 4)", "'frist' at letter 5. Did you mean 'first'"),
        ("first*0.5", "'.' at letter 8. Use whole numbers"),
        ("2 first", "'first' at letter 3. Put a sign"),
        ("min(first, 4", "Close its bracket"),
        ("1<first<4", "'<' at letter 8. Join two"),
        ("if(first, 1)", "a test and two values, not 2"),
        ("mni(first, 1)", "Did you mean 'min'"),
        ("d1", "Roll 1 to 20 dice"),
        ("1/2", "not a whole number"),
        ("__import__('os')", "at letter 12"),
        ("first+" * 40 + "1", "the limit is 200"),
        ("-" * 30 + "first", "20 steps inside each other"),
    ],
)
def test_a_faulty_formula_is_told_where(text, message):
    with pytest.raises(FormulaError, match=message):
        read_formula(text, NAMES)


def test_too_many_steps_in_all_are_refused():
    desk = Desk()
    packer = FormulaPacker(desk.steps, NAMES)
    with pytest.raises(InputError, match="8,192"):
        for number in range(200):
            packer.pack(desk.formula, f"min(first, {'1, ' * 50}{number})")


def generated(draw, depth, values):
    """A formula with every bracket written, and its value."""
    if depth == 0 or draw.random() < 0.2:
        place, number = draw.randrange(len(NAMES)), draw.choice([0, 1, 2, 3, -4, LARGEST])
        return (NAMES[place].word, values[place]) if draw.random() < 0.6 else (f"({number})", number)
    (a, x), (b, y), (c, z) = (generated(draw, depth - 1, values) for _ in range(3))
    between = {"+": x + y, "-": x - y, "*": x * y, "/": x // y if y else 0, "<": x < y, "<=": x <= y}
    between |= {
        ">": x > y,
        ">=": x >= y,
        "=": x == y,
        "<>": x != y,
        " and ": bool(x and y),
        " or ": bool(x or y),
    }
    forms = {f"({a}{sign}{b})": value for sign, value in between.items()}
    forms |= {f"(-{a})": -x, f"(not {a})": not x, f"if({a},{b},{c})": y if x else z}
    forms |= {f"min({a},{b},{c})": min(x, y, z), f"max({a},{b})": max(x, y)}
    text, value = draw.choice(list(forms.items()))
    return text, min(max(int(value), -LARGEST), LARGEST)


def test_generated_formulas_agree_with_plain_arithmetic_in_either_spelling():
    draw, checked = random.Random(0), 0
    for _ in range(500):
        values = [draw.randrange(-3, 9) for _ in NAMES]
        text, value = generated(draw, 3, values)
        if len(text) < 150 and any(name.word in text for name in NAMES):
            term = read_formula(text, NAMES)
            assert worked(text, values) == value and read_formula(str(term), NAMES) == term
            assert amount_in_words(text, NAMES, "point") and condition_in_words(text, NAMES)
            checked += 1
    assert checked > 300


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("min(first/3, 4)", "1 point for every 3 hares, at most 4"),
        ("2*min(first, second)", "2 points for each set of 1 hare and 1 fox"),
        ("if(leader, 3, 0)", "3 points if you lead"),
        ("d6+d6", "as many points as a roll of a die plus another roll of a die"),
    ],
)
def test_an_amount_reads_as_a_card_would(text, words):
    assert amount_in_words(text, NAMES, "point") == words


def test_a_condition_reads_as_a_card_would():
    words = condition_in_words("round>=5 and not leader and (second=0 or first>3)", NAMES)
    assert (
        words == "the round is at least 5 and you don't lead and "
        "(there are no foxes or there are more than 3 hares)"
    )
