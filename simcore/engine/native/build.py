"""Compiled functions, kept on disk under a hash of all that went into them."""

import hashlib
import logging
import os
import sys
from collections.abc import Sequence
from typing import Any, get_type_hints

import numba

from simcore.cache import read_cached, write_cached
from simcore.engine.call_tree import call_tree
from simcore.engine.native.compiler import compile_tree
from simcore.engine.native.internals import MachineCode, global_compiler_lock, processor
from simcore.engine.native.types import type_of
from simcore.engine.shapes import Scalar, Shape, shape_of
from simcore.engine.sources import engine_digest
from simcore.engine.tricks import OF_CODE, tricks_on

_LOG = logging.getLogger("simcore")
_LOADED: dict[str, "Compiled"] = {}
_ANNOUNCED: set[str] = set()


class Compiled:
    """Call it from Python with records and numbers, or store it in a record for compiled code to call."""

    def __init__(self, code: MachineCode, picks: bool, arguments: Sequence[Shape]) -> None:
        self.picks = picks  # it can return nothing but an item of its second argument
        self._code = code
        self._arguments = arguments
        self._address = code.address

    def __call__(self, *arguments: Any) -> Any:
        for shape, given in zip(self._arguments, arguments, strict=True):
            if not isinstance(shape, Scalar) and not hasattr(given, "_address"):
                raise TypeError(f"expected a record or a row, not {given!r}")
        return self._code.call(*arguments)


def compiled(
    function: Any,
    checked: bool = False,
    *,
    arguments: Sequence[Shape] | None = None,
    label: str = "",
    quiet: bool = False,
) -> Compiled:
    """Compile a function and all that it calls, by its annotations; or by `arguments`, to return an int.

    `checked` adds bounds and overflow checks, as does SIMCORE_CHECKED=1. `label` names it to a waiting user.
    `quiet` leaves out all that writes to a game's log.
    """
    checked = checked or os.environ.get("SIMCORE_CHECKED") == "1"
    node = call_tree(function)
    result: Shape | None = shape_of(int)
    if arguments is None:
        hints = get_type_hints(node.function, include_extras=True)
        returned = hints.pop("return")
        result = None if returned is type(None) else shape_of(returned)
        arguments = [shape_of(hint) for hint in hints.values()]
    signature = [type_of(shape, True, checked) for shape in (*arguments, result)]
    toolchain = f"{engine_digest()}{numba.__version__}{sys.version}{processor()}"
    tricks = [name for name in tricks_on() if name in OF_CODE]
    recipe = f"{toolchain}{tricks}{node.digest}{signature}{checked}{quiet}"
    key = hashlib.sha256(recipe.encode()).hexdigest()[:24]
    with global_compiler_lock:
        if key not in _LOADED:
            loaded = _load(key)
            if loaded is None:
                _announce(label)
                loaded = compile_tree(node, f"entry_{key}", signature[:-1], signature[-1], checked, quiet)
                _save(key, *loaded)
            _LOADED[key] = Compiled(*loaded, arguments)
        return _LOADED[key]


def _announce(label: str) -> None:
    if label and label not in _ANNOUNCED:
        _ANNOUNCED.add(label)
        _LOG.info(
            "Compiling %s to machine code. This happens once, and again only if its code changes.", label
        )


def _load(key: str) -> tuple[MachineCode, bool] | None:
    content = read_cached("compiled", f"{key}.bin")
    if hashlib.sha256(content[32:]).digest() != content[:32]:
        return None  # damaged machine code must never run
    return MachineCode.from_bytes(content[33:]), bool(content[32])


def _save(key: str, code: MachineCode, picks: bool) -> None:
    if (stored := code.to_bytes()) is None:
        return
    content = bytes([picks]) + stored
    write_cached("compiled", f"{key}.bin", hashlib.sha256(content).digest() + content)
