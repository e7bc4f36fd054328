"""A digest of code and all that it reads, in any folder: the same in every process, under every Python."""

import copyreg
import dataclasses
import dis
import hashlib
import os
import re
import sys
from enum import EnumType
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import FunctionType, MappingProxyType, ModuleType
from typing import Any

import numpy as np

from simcore.engine.call_tree import Namespace, Node, global_names, is_library, nested_code
from simcore.engine.shapes import Shape
from simcore.engine.sources import digest_of, files_digest, source_digest
from simcore.engine.strategy import Strategy


def fingerprint(value: Any) -> str:
    """Of call trees, or of any objects of plain Python. It raises if one of them hides its state."""
    seen: dict[int, tuple[Any, str]] = {}  # it holds each value, so that no other gets its id

    def digest(value: Any, depth: int) -> str:
        if value is None or type(value) in (bool, int, float, complex, str):
            return ascii(value)
        if type(value) in (bytes, bytearray):
            return hashlib.sha256(value).hexdigest()
        if id(value) not in seen:
            seen[id(value)] = value, f"the one at depth {depth}"  # for whatever refers back to it
            parts = [digest(part, depth + 1) for part in _parts(value)]
            kind = type(value).__name__ if type(value) in (list, tuple, dict, set, frozenset) else ""
            seen[id(value)] = value, digest_of(f"{kind}{sorted(parts) if 'set' in kind else parts}")
        return seen[id(value)][1]

    return digest(value, 0)


def sources_digest(function: Any) -> str:
    """Of a plain function's code, and the user's own files that its module draws on, however indirectly."""
    files: dict[str, bytes] = {}

    def follow(scope: dict[str, Any]) -> None:
        file = scope.get("__file__") or ""
        if file in files or _installed(scope.get("__name__") or "") or not Path(file).is_file():
            return
        files[file] = hashlib.sha256(Path(file).read_bytes().replace(b"\r\n", b"\n")).digest()
        for value in list(scope.values()):
            value = value.function if isinstance(value, Strategy) else value
            module = value if isinstance(value, ModuleType) else sys.modules.get(type(value).__module__)
            module = sys.modules.get(value.__module__) if isinstance(value, type) else module
            follow(value.__globals__ if isinstance(value, FunctionType) else vars(module) if module else {})

    follow(function.__globals__)
    return fingerprint([source_digest(function.__code__), sorted(files.values())])


def _parts(value: Any) -> Any:
    if type(value) in (list, tuple, set, frozenset):
        return value
    if type(value) in (dict, MappingProxyType):
        return [each for pair in value.items() for each in pair]
    match value:
        case Node():
            return (
                source_digest(value.function.__code__),
                value.function.__defaults__,
                value.names,
                value.cells,
            )
        case Namespace():
            return sorted(value.names.items())
        case FunctionType():
            return _function_parts(value)
        case type():
            return _installed(value.__module__, value.__qualname__) or _class_parts(value)
        case ModuleType():
            members = {name: each for name, each in vars(value).items() if not name.startswith("__")}
            return _installed(value.__name__, value.__name__) or sorted(members.items())
        case np.ndarray() if not value.dtype.hasobject and type(value) is np.ndarray:
            return str(value.dtype), value.shape, value.tobytes()
        case property():
            return value.fget, value.fset
        case cached_property():
            return [value.func]
        case staticmethod() | classmethod():
            return type(value), value.__func__
        case os.PathLike():
            return [os.fspath(value)]
    if isinstance(value, Shape):
        return [value.digest]
    if (wrapped := getattr(value, "__dict__", {}).get("__wrapped__")) and _installed(type(value).__module__):
        return type(value), wrapped  # by `cache` or `njit`, say
    reduced = copyreg.dispatch_table.get(type(value), lambda each: each.__reduce_ex__(4))(value)
    if isinstance(reduced, str):
        return _installed(getattr(value, "__module__", None) or "builtins", reduced) or (
            type(value),
            reduced,
            vars(value),
        )
    return *reduced[:3], *(list(items or ()) for items in reduced[3:5])


def _installed(module: str, name: str = "") -> tuple[str, ...]:
    """What stands for something of a library, which isn't followed. Empty for anything else."""
    package = module.partition(".")[0]
    if is_library(module) or (
        package == "simcore" and not module.startswith(("simcore.kit", "simcore.games"))
    ):
        return package.lstrip("_"), name
    file = Path(getattr(sys.modules.get(package), "__file__", None) or "")
    if package == "simcore" or not {"site-packages", "dist-packages"} & set(file.parts):
        return ()
    return package, name, files_digest(file.parent if file.stem == "__init__" else file)


def _function_parts(function: FunctionType) -> Any:
    module, code = function.__globals__.get("__name__") or "", function.__code__
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    if known := _installed(module, function.__qualname__):
        return known, vars(function).get("__wrapped__"), [each for each in cells if callable(each)]
    codes = list(nested_code(code))
    names = {name for each in codes for name in global_names(each)} & function.__globals__.keys()
    imports = [
        step.argval for each in codes for step in dis.get_instructions(each) if step.opname == "IMPORT_NAME"
    ]
    read = {name: function.__globals__[name] for name in sorted(names)}
    defaults = function.__defaults__, function.__kwdefaults__
    return (
        source_digest(code),
        read,
        cells,
        defaults,
        vars(function),
        [import_module(name) for name in sorted(imports)],
    )


def _class_parts(kind: type) -> Any:
    """What its author wrote. The rest differs between versions of Python."""
    if isinstance(kind, EnumType):
        given = {name: member.value for name, member in kind.__members__.items()}  # type: ignore[var-annotated]
    else:
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        given = {each.name: _defaults(each) for each in fields}
    written = {
        name: member
        for name, member in vars(kind).items()
        if name not in given
        and name not in ("__annotate_func__", "_abc_impl", "_asdict", "_make", "_replace")
        if not re.fullmatch("_.+_" if isinstance(kind, EnumType) else "__.+__", name) or _is_written(member)
    }
    return kind.__qualname__, kind.__bases__, given, sorted(written.items())


def _defaults(field: dataclasses.Field[Any]) -> dict[str, Any]:
    both = {"value": field.default, "factory": field.default_factory}
    return {kind: each for kind, each in both.items() if each is not dataclasses.MISSING}


def _is_written(member: Any) -> bool:
    function = getattr(member, "__func__", member)
    if not isinstance(function, FunctionType) or _installed(function.__globals__.get("__name__") or ""):
        return False
    return (
        not function.__code__.co_qualname.startswith("__create_fn__")
        and "_tuple_new" not in function.__globals__
    )
