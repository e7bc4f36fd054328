"""A function with all that it calls and reads. Its digest changes when any of that does, in any file."""

import dis
import hashlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from simcore.engine import primitives, vectors
from simcore.engine.records import Record
from simcore.engine.strategy import Strategy

# numba has its own forms of these packages' functions.
_LIBRARIES = {"numpy", "numba", "scipy", *sys.stdlib_module_names}
_LOAD_GLOBAL, _EXTENDED_ARG = dis.opmap["LOAD_GLOBAL"], dis.opmap["EXTENDED_ARG"]


@dataclass(eq=False)
class Node:
    function: FunctionType
    digest: str = ""
    names: dict[str, Any] = field(default_factory=dict)  # its globals: Nodes, Namespaces and constants
    cells: list[Any] = field(default_factory=list)  # likewise, its closure


@dataclass
class Namespace:
    """The members of a module that a function may use."""

    names: dict[str, Any]


_OUR_NODES: dict[FunctionType, Node] = {}  # simcore's own code doesn't change while it runs


def call_tree(function: Any) -> Node:
    node = _resolve(function, (), {})
    if not isinstance(node, Node):
        raise TypeError(f"{function!r} is not a plain Python function")
    return node


def _resolve(value: Any, attributes: tuple[str, ...], seen: dict[FunctionType, Node]) -> Any:
    if isinstance(value, Strategy):
        value = value.function
    if type(value).__module__.startswith("numba.") and hasattr(value, "py_func"):
        value = value.py_func  # a user's own @njit helper is compiled afresh, with bounds checks
    if isinstance(value, ModuleType) and not is_library(value.__name__):
        members = vars(value)
        used = [name for name in attributes if name in members]
        return Namespace(
            {name: _resolve(members[name], tuple(a for a in attributes if a != name), seen) for name in used}
        )
    if not isinstance(value, FunctionType):
        return value
    module = value.__module__ or ""
    if is_library(module) or module in (primitives.__name__, vectors.__name__):
        return value
    if known := seen.get(value) or _OUR_NODES.get(value):
        return known
    node = seen[value] = Node(value)
    codes = list(nested_code(value.__code__))
    attributes = tuple(name for code in codes for name in code.co_names)
    for name in sorted({name for code in codes for name in global_names(code)} & value.__globals__.keys()):
        node.names[name] = _resolve(value.__globals__[name], attributes, seen)
    node.cells = [_resolve(cell.cell_contents, attributes, seen) for cell in value.__closure__ or ()]
    parts = (value.__code__, value.__defaults__, vars(value).get("outlined"), node.names, node.cells)
    node.digest = hashlib.sha256(describe(parts).encode()).hexdigest()[:20]
    if module.startswith("simcore.") and not node.cells:  # a closure may hold someone else's code
        _OUR_NODES[value] = node
    return node


def is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def nested_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested_code(constant)


def global_names(code: CodeType) -> Iterator[str]:
    # dis.get_instructions would do, but at ten times the cost on every start.
    high = 0
    for operation, argument in zip(code.co_code[::2], code.co_code[1::2], strict=True):
        if operation == _LOAD_GLOBAL:
            yield code.co_names[(high | argument) >> 1]
        high = (high | argument) << 8 if operation == _EXTENDED_ARG else 0


def describe(value: Any) -> str:
    """Text that is the same in every process, and differs when the value does."""
    match value:
        case Node():
            return value.digest or value.function.__qualname__  # still open: it calls itself
        case Namespace():
            return describe(value.names)
        case CodeType():
            counts = (value.co_argcount, value.co_kwonlyargcount)
            return describe((value.co_code, value.co_consts, value.co_names, value.co_varnames, counts))
        case dict():
            return describe(list(value.items()))
        case tuple() | list():
            return f"{getattr(value, '_fields', '')}({','.join(map(describe, value))})"
        case set() | frozenset():
            return str(sorted(map(describe, value)))
        case np.ndarray():
            return f"{value.dtype}{value.shape}{hashlib.sha256(value.tobytes()).hexdigest()}"
        case type() if issubclass(value, Record):
            return value._shape.digest
        case type() if issubclass(value, Enum):
            return repr(list(value))
        case type() | FunctionType():
            return f"{value.__module__}.{value.__qualname__}{getattr(value, '_fields', '')}"
        case ModuleType():
            return value.__name__
    return repr(value)
