"""How some rules differ from those that they are set against, card by card."""

from typing import Any

from simcore.asking.advice import Cell
from simcore.games.contract import RuleSet
from simcore.inputs.rules import differences
from simcore.reporting.text import number

Edits = dict[tuple[str, str], list[str]]  # by table and name, what changed. A rule has no table


def edits_of(before: RuleSet, after: RuleSet) -> Edits:
    edits: Edits = {}
    for key, old, new in differences(before, after):
        table, _, rest = key.partition(".")
        if table not in before.tables:
            reordered = key.endswith("(order of rows)")
            edits["", key] = [] if reordered else [_cell("", old, new)]
        elif isinstance(old, dict) or isinstance(new, dict):
            edits[table, rest] = ["added" if old is None else "removed"]
        else:
            name, _, column = rest.rpartition(".")
            edits.setdefault((table, name), []).append(_cell(column, old, new))
    return edits


def _cell(column: str, *sides: Any) -> str:
    old, new = (None if each is None else number(each, ".10g") or "none" for each in sides)
    return str(Cell("", "", column.replace("_", " "), old, new)).strip()
