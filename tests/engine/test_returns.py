"""A strategy's answers go unchecked only when they can be nothing but items of the list."""

import pytest

from simcore.engine.native.build import compiled
from simcore.engine.records import Row


@pytest.mark.parametrize(
    ("body", "picks"),
    [
        ("return actions[len(other) - 1]", True),
        ("return actions[0] if other[0] else actions[1]", True),
        ("best = actions[0]\n for each in actions:\n  if each > best: best = each\n return best", True),
        ("return other[0]", False),
        ("return actions[0] + 1", False),
        ("return actions[0] if other[0] else 7", False),
        ("best = actions[0]\n for each in other:\n  if each > best: best = each\n return best", False),
        ("best = actions[0]\n for _ in other:\n  best += 1\n return best", False),
        ("if other[0]: actions = other\n return actions[0]", False),
        ("for place, each in enumerate(actions):\n  return place\n return actions[0]", False),
        ("if other[0]: best = actions[0]\n return best", False),
    ],
)
def test_only_what_is_read_from_the_row_counts_as_picked(body, picks):
    names = {"Row": Row, "__name__": "cell"}
    exec(f"def choose(other: Row[int], actions: Row[int]) -> int:\n {body}", names)
    assert compiled(names["choose"], checked=True).picks is picks
