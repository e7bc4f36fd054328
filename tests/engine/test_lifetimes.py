"""Code with `local` records gives what Python gives, or is refused."""

import textwrap

import pytest
from numba import TypingError

from simcore.engine.native.build import compiled

HEAD = """
from typing import Annotated
from simcore.engine.primitives import scratch
from simcore.engine.shapes import Ref
from simcore.kit import *
class Part(Record):
    worth: int
class Plan(Record):
    worth: int
    part: Part
    steps: Annotated[Row[int], 2]
class Desk(Record):
    plan: Plan
    pinned: Ref[Plan]
def same(plan): return plan
def first(one, other): return one
def both(one, other): return one, other
def last(*plans): return plans[-1]
def pin(desk, plan): desk.pinned = plan
def add(plans, plan): plans.append(plan)
def fresh(): return local(Plan)
def part_of_fresh(): return same(local(Plan)).part
@outlined
def fresh_pair(): return 1, local(Plan)
def fill(worth):
    plan = local(Plan)
    plan.worth += worth
    return plan.worth
def yielding():
    yield local(Plan)
def resuming():
    plan = local(Plan)
    yield 1
    yield plan.worth
def each_step(plan):
    for step in plan.steps:
        yield step
"""
LOOP = """
best = {start}
for worth in (3, 10, 7):
    plan = local(Plan)
    plan.worth = plan.part.worth = plan.steps[0] = worth
    if worth == 10:
        {keep}
return {read}
"""


def loop(keep, start="desk.plan", read="best.worth"):
    return LOOP.format(start=start, keep=keep, read=read)


def function_of(body):
    names = {"__name__": "cell"}
    exec(f"{HEAD}def work(desk: Desk) -> int:\n{textwrap.indent(body, '    ')}", names)
    desk = names["Desk"]()
    desk.plan.worth, desk.pinned = 1, desk.plan
    return names["work"], desk


@pytest.mark.parametrize(
    "body",
    [
        loop("best = plan"),
        loop("best = plan").replace("local(", "scratch("),
        loop("best = plan", start="None"),
        loop("best = plan; best.worth = 1", read="0").replace("    if", "    best.worth = 0\n    if"),
        loop("best = plan.part", start="desk.plan.part"),
        loop("best = plan.steps[:1]", start="desk.plan.steps", read="best[0]"),
        loop("best = worth, plan", start="0, desk.plan", read="best[1].worth"),
        loop("best = same(plan)"),
        loop("best = first(other=best, one=plan)"),
        loop("best = last(best, plan)"),
        loop("best = first(*(plan, best))"),
        loop("_, best = both(best, plan)"),
        loop("best = each_step(plan)", start="each_step(desk.plan)", read="next(best)"),
        loop("best.append(plan)", start="[desk.plan]", read="best[-1].worth"),
        loop("other = best; other[0] = plan", start="[desk.plan]", read="best[0].worth"),
        loop("other = best; other += [plan]", start="[desk.plan]", read="best[1].worth"),
        loop("best = it", start="bits(0)", read="next(best)").replace(
            "    if", "    it = bits(worth)\n    if"
        ),
        "return [local(Plan) for _ in range(2)][0].worth",
        "return sum(list(resuming()))",
    ],
)
def test_a_local_from_an_earlier_pass_is_refused(body):
    with pytest.raises(TypingError, match="earlier pass"):
        compiled(function_of(body)[0], checked=True)


@pytest.mark.parametrize(
    "body",
    [
        "return fresh().worth",
        "return part_of_fresh().worth",
        "return fresh_pair()[1].worth",
        "return next(yielding()).worth",
        "desk.pinned = local(Plan)\nreturn 0",
        "pin(desk, local(Plan))\nreturn 0",
        loop("add(best, plan)", start="[desk.plan]", read="best[1].worth"),
    ],
)
def test_a_local_that_outlives_its_function_is_refused(body):
    with pytest.raises(TypingError, match="can't be returned"):
        compiled(function_of(body)[0], checked=True)


@pytest.mark.parametrize(
    ("body", "result"),
    [
        (loop("copy_record(best, plan)", start="local(Plan)"), 10),
        (loop("best = plan; break"), 10),
        (loop("best = plan.worth", start="0", read="best + plan.worth"), 17),
        (loop("best = first(best, plan)"), 1),
        (loop("best, _ = both(best, plan)"), 1),
        (loop("a, best, c, d = plan, desk.plan, plan, 1"), 1),
        (loop("spare = local(Desk); copy_record(spare, desk); best = spare.pinned"), 1),
        (loop("best = sum([each.worth for each in [plan, same(plan)]])", start="0", read="best"), 20),
        (loop("best = [each for each in (plan, plan)][1].worth", start="0", read="best"), 10),
        (loop("best = sum(list(each_step(plan)))", start="0", read="best"), 10),
        (
            "a, b = local(Plan), local(Plan)\nfor n in 0, 1, 2: a, b = b, a; a.worth += n\nreturn a.worth",
            2,
        ),
        ("return sum([fill(worth) for worth in range(4)])", 6),
    ],
)
def test_sound_uses_agree_with_python(body, result):
    work, desk = function_of(body)
    assert compiled(work, checked=True)(desk) == work(desk) == result
