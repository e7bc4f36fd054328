"""Rules that use none of a game's extras are compiled without them, so they wait and pay for none."""

from collections.abc import Callable
from types import CellType, FunctionType
from typing import Any, TypeVar, get_type_hints

from simcore.engine.call_tree import Node, call_tree

F = TypeVar("F", bound=Callable[..., Any])
_NOTHING: dict[Any, Any] = {type(None): None, bool: False, int: 0, float: 0.0}
_MADE: dict[tuple[str, str, int], FunctionType] = {}


def extra(function: F) -> F:
    """Unless `Game.needs_extras`, this function is never called, or does nothing and gives 0 or False."""
    vars(function)["extra"] = True
    return function


def lean(function: Any) -> FunctionType:
    """The same function, with a stand-in for each extra that it leads to."""
    return _lean(call_tree(function), {})


def _lean(node: Node, seen: dict[Node, FunctionType]) -> FunctionType:
    if node not in seen:
        function, code = node.function, node.function.__code__
        seen[node] = function  # for one that calls itself
        key = node.digest, code.co_filename, code.co_firstlineno
        if key in _MADE:
            seen[node] = _MADE[key]
        elif "extra" in vars(function):
            seen[node] = _MADE[key] = _stand_in(function)
        elif (made := _with_lean_callees(node, seen)) is not function:
            seen[node] = _MADE[key] = made
    return seen[node]


def _with_lean_callees(node: Node, seen: dict[Node, FunctionType]) -> FunctionType:
    function, callees = node.function, (*node.names.items(), *enumerate(node.cells))
    new: dict[Any, FunctionType] = {
        place: _lean(each, seen)
        for place, each in callees
        if isinstance(each, Node) and _lean(each, seen) is not each.function
    }
    if not new:
        return function
    closure = enumerate(function.__closure__ or ())
    cells = tuple(CellType(new.pop(place)) if place in new else cell for place, cell in closure)
    made = FunctionType(function.__code__, function.__globals__ | new, None, function.__defaults__, cells)
    made.__annotations__ = function.__annotations__
    vars(made).update(vars(function))
    return made


def _stand_in(function: FunctionType) -> FunctionType:
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    code = (lambda: RESULT).__code__  # type: ignore[name-defined]  # noqa: F821
    code = code.replace(
        co_name=function.__name__, co_argcount=len(names), co_nlocals=len(names), co_varnames=names
    )
    scope = {"__name__": __name__, "RESULT": _NOTHING[get_type_hints(function)["return"]]}
    return FunctionType(code, scope, None, function.__defaults__)
