"""Compile a call tree as one unit: each function is cloned, with compiled forms in place of its globals."""

from collections.abc import Sequence
from types import CellType, FunctionType, ModuleType
from typing import Any

from numba import types

from simcore.engine import primitives, vectors
from simcore.engine.call_tree import Namespace, Node
from simcore.engine.native import (
    groups,  # noqa: F401  (importing it defines their operators)
    intrinsics,
)
from simcore.engine.native import vectors as native_vectors
from simcore.engine.native.internals import Helper, MachineCode
from simcore.engine.native.returns import refuse_fractions, returns_item_of
from simcore.engine.native.types import RecordType
from simcore.engine.records import Record
from simcore.engine.tricks import tricks_on

_COMPILED_FORMS = {primitives.__name__: intrinsics, vectors.__name__: native_vectors}
_HELPERS: dict[tuple[str, str, int, bool], Helper] = {}


def compile_tree(
    node: Node, name: str, arguments: Sequence[Any], result: Any, checked: bool, quiet: bool
) -> tuple[MachineCode, bool]:
    """The root's code, and whether it can return nothing but an item of its second argument."""
    root = _clone(node)
    _bind(root, node, checked)
    root.__qualname__ = name
    code, steps = MachineCode.of(root, arguments, result, checked, not (quiet and "quiet" in tricks_on()))
    if result == types.int64:
        refuse_fractions(steps)
    return code, "proof" in tricks_on() and returns_item_of(steps, 1)


def _clone(node: Node) -> FunctionType:
    """The function with empty globals, which `_bind` fills with compiled forms."""
    function = node.function
    cells = tuple(CellType() for _ in node.cells)
    scope = {"__name__": __name__}  # numba imports this module when it loads the code
    clone = FunctionType(function.__code__, scope, function.__name__, function.__defaults__, cells)
    clone.__qualname__ = f"{function.__name__}_{node.digest}"
    return clone


def _bind(clone: Any, node: Node, checked: bool) -> None:
    clone.__globals__.update({name: _native(value, checked) for name, value in node.names.items()})
    for cell, value in zip(clone.__closure__ or (), node.cells, strict=True):
        cell.cell_contents = _native(value, checked)


def _native(value: Any, checked: bool) -> Any:
    if isinstance(value, Node):
        code = value.function.__code__
        key = (value.digest, code.co_filename, code.co_firstlineno, checked)  # errors name the right line
        if key not in _HELPERS:
            clone = _clone(value)
            _HELPERS[key] = Helper(clone, checked, inlined="outlined" not in vars(value.function))
            _bind(clone, value, checked)
        return _HELPERS[key]
    if isinstance(value, Namespace):
        module = ModuleType("namespace")
        vars(module).update({name: _native(member, checked) for name, member in value.names.items()})
        return module
    if isinstance(value, type) and issubclass(value, Record):
        return RecordType(value._shape, True, checked)
    if isinstance(value, FunctionType) and value.__module__ in _COMPILED_FORMS:
        return getattr(_COMPILED_FORMS[value.__module__], value.__name__)
    return value
