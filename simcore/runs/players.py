"""Strategies in a form that the compiled loop can call: compiled themselves, or called back in Python."""

import ctypes
import dis
import operator
import re
import warnings
from collections.abc import Callable
from typing import Any

from numba import NumbaError

from simcore.engine.call_tree import Node, call_tree
from simcore.engine.contract import Machine
from simcore.engine.native.build import Compiled, compiled
from simcore.engine.native.types import READ_ONLY
from simcore.engine.random import Stream
from simcore.engine.records import Row, window
from simcore.engine.shapes import Pointer, Shape, shape_of
from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.games.lean import lean

_ADDRESS = ctypes.c_void_p
# numba's convention: a status, the places for the result and an exception, then the arguments, flattened.
_CALLBACK = ctypes.CFUNCTYPE(
    ctypes.c_int32, ctypes.POINTER(ctypes.c_int64), *[_ADDRESS] * 3, ctypes.c_int64, *[_ADDRESS] * 3
)
_NO_ACTION = -1


def compile_strategy(
    strategy: Strategy, machine: Machine, checked: bool = False, is_lean: bool = False
) -> Compiled:
    arguments: list[Shape] = [
        Pointer(machine.view._shape, writable=False),
        Pointer(shape_of(Row[int]), writable=False),
        Pointer(strategy.weights_record()._shape, writable=False),
        Stream._shape,
        strategy.memory._shape,
    ]
    try:
        with warnings.catch_warnings(action="ignore"):
            return compiled(
                lean(strategy) if is_lean else strategy,
                checked or strategy.checked,
                arguments=arguments,
                label=f"the strategy '{strategy.name}'",
            )
    except Exception as error:
        other_way = ", or run it as plain Python with compiled=False"
        raise _refusal(f"The strategy '{strategy.name}'", strategy.function, error, other_way) from error


def compile_rule(
    function: Callable[..., Any], title: str, checked: bool, is_lean: bool, quiet: bool = False
) -> Compiled:
    try:
        return compiled(
            lean(function) if is_lean else function, checked, label=f"the rules of {title}", quiet=quiet
        )
    except NumbaError as error:
        raise _refusal(f"The rules of {title}", function, error) from error


def _refusal(subject: str, function: Callable[..., Any], error: Exception, other_way: str = "") -> InputError:
    """numba's pages of diagnosis, cut to the cause and the line."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    causes = [
        line.strip() for line in text.splitlines() if line.strip() and not line.startswith("Failed in ")
    ]
    cause = causes[0] if causes else type(error).__name__
    if READ_ONLY in text:
        cause = READ_ONLY
    elif cause.startswith("No implementation") and len(causes) > 1:
        cause = f"it can't do {re.sub(r'_[0-9a-f]{12}[a-z_]*', '', causes[1]).removeprefix('>>> ')}"
    elif other_way and cause.startswith("No conversion from") and "return" in cause:
        cause = "it must return one of the actions"
    places = [
        (file or other_file, line or other_line)
        for file, line, other_file, other_line in re.findall(
            r'File "(.+?)", line (\d+)| at (.+) \((\d+)\)$', text, re.M
        )
    ]
    if missing := re.search(r"name '(\w+)' is not defined", text):  # numba gives this one no line
        places = _uses(call_tree(function), missing[1], set()) + places
    code = function.__code__
    file, line = next(
        (each for each in places if not is_ours(each[0])), (code.co_filename, code.co_firstlineno)
    )
    fix = f"Mend that line{'' if cause == READ_ONLY or missing else other_way}."
    return InputError(f"{subject} can't be compiled. {file}, line {line}: {cause.rstrip('.')}. {fix}")


def _uses(node: Node, name: str, seen: set[Node]) -> list[tuple[str, Any]]:
    """The lines of a call tree that read a global name which isn't there."""
    seen.add(node)
    code = node.function.__code__
    places = [
        (code.co_filename, each.positions.lineno)
        for each in dis.get_instructions(code)
        if each.opname == "LOAD_GLOBAL" and each.argval == name and name not in node.names and each.positions
    ]
    for callee in node.names.values():
        if isinstance(callee, Node) and callee not in seen:
            places += _uses(callee, name, seen)
    return places


def is_ours(file: str) -> bool:
    return bool(re.search(r"simcore[/\\](engine|games|kit|runs)[/\\]|site-packages[/\\]num(ba|py)", file))


class PythonPlayer:
    """A plain Python function behind an address. What it raises is kept in `error`, and stops the game."""

    def __init__(
        self, strategy: Strategy, machine: Machine, choose: Callable[..., Any], kept: dict[int, Any]
    ) -> None:
        self.error: BaseException | None = None
        weights = strategy.weights_record()
        read_only_weights = window(weights._shape, weights._address, False, weights._kept)

        def ask(
            result: Any, _: int, view: int, actions: int, count: int, __: int, rng: int, memory: int
        ) -> int:
            result[0] = _NO_ACTION
            try:
                action = choose(
                    window(machine.view._shape, view, False, kept),
                    window(shape_of(Row[int], count), actions, False, kept),
                    read_only_weights,
                    window(Stream._shape, rng, True, kept),
                    window(strategy.memory._shape, memory, True, kept),
                )
                if not hasattr(action, "__index__") or abs(action) >= 1 << 63:
                    raise TypeError(f"it returned {action!r}, not one of the actions")
                result[0] = operator.index(action)
            except BaseException as error:  # Ctrl-C too: nothing can be raised through C
                self.error = error
            return 0

        self._callback = _CALLBACK(ask)
        self._address = ctypes.cast(self._callback, _ADDRESS).value
