"""What can be known of a compiled function's result from its typed code."""

from collections import defaultdict

from numba import TypingError, types

from simcore.engine.native.steps import Step, Steps


def _returned(steps: Steps) -> list[Step]:
    return [step for step in steps.all if step.op == "cast"]


def refuse_fractions(steps: Steps) -> None:
    """numba would round a returned 0.5 down, to an action that may happen to be legal."""
    for returned in _returned(steps):
        if isinstance(steps.types[returned.uses[0]], types.Float):
            raise TypingError(f"No conversion from a fraction for the return value\n{returned.place}")


def returns_item_of(steps: Steps, argument: int) -> bool:
    """Whether every result is an item of that row, read by index or by `for`, and not changed since."""
    given = defaultdict(list)
    for step in steps.all:
        given[step.target].append(step)

    def origins(user: Step) -> list[Step]:
        """All that its first operand may hold, through any copies."""
        found, names = [], [user.uses[0]]
        for name in names:
            for step in given[name] or [Step(name, "unset", (), None, "")]:
                if step.op != "copy":
                    found.append(step)
                elif step.uses[0] not in names:
                    names.append(step.uses[0])
        return found

    def is_from_row(step: Step, *ops: str) -> bool:
        if not ops:
            return step.op == "arg" and step.detail == argument
        return step.op == ops[0] and all(is_from_row(each, *ops[1:]) for each in origins(step))

    ways = (["getitem"], ["static_getitem"], ["pair_first", "iternext", "getiter"])
    results = [step for returned in _returned(steps) for step in origins(returned)]
    return bool(results) and all(any(is_from_row(step, *way) for way in ways) for step in results)
