"""What can be known of a compiled function's result from its typed code."""

from collections import defaultdict
from typing import Any

from numba import types
from numba.core import ir
from numba.core.errors import TypingError


def _returned(typed: Any) -> list[Any]:
    return [each for block in typed.blocks.values() for each in block.find_exprs("cast")]


def refuse_fractions(typed: Any) -> None:
    """numba would round a returned 0.5 down, to an action that may happen to be legal."""
    for returned in _returned(typed):
        if isinstance(typed.typemap[returned.value.name], types.Float):
            raise TypingError("No conversion from a fraction for the return value", returned.loc)


def returns_item_of(typed: Any, argument: int) -> bool:
    """Whether every result is an item of that row, read by index or by `for`, and not changed since."""
    given = defaultdict(list)
    for block in typed.blocks.values():
        for assignment in block.find_insts(ir.Assign):
            given[assignment.target.name].append(assignment.value)

    def origins(variable: Any) -> list[Any]:
        """All that the variable may hold, through any copies."""
        found, names = [], [variable.name]
        for name in names:
            for value in given[name] or [None]:
                if not isinstance(value, ir.Var):
                    found.append(value)
                elif value.name not in names:
                    names.append(value.name)
        return found

    def is_from_row(value: Any, *steps: str) -> bool:
        if not steps:
            return isinstance(value, ir.Arg) and value.index == argument
        is_step = isinstance(value, ir.Expr) and value.op == steps[0]
        return is_step and all(is_from_row(each, *steps[1:]) for each in origins(value.value))

    ways = (["getitem"], ["static_getitem"], ["pair_first", "iternext", "getiter"])
    results = [value for returned in _returned(typed) for value in origins(returned.value)]
    return bool(results) and all(any(is_from_row(value, *way) for way in ways) for value in results)
