"""One module knows numba's private names, so a new numba means reading one file."""

import ast
from functools import cache
from pathlib import Path

import llvmlite
import numba
import pytest

import simcore

PACKAGE = Path(simcore.__file__).parent
INTERNALS = PACKAGE / "engine" / "native" / "internals.py"
PUBLIC = {"numba", "numba.types", "numba.extending", "llvmlite", "llvmlite.ir", "llvmlite.binding"}
# Reached without an import, from the objects that the extension API hands out.
UNDOCUMENTED = {
    "core",
    "call_conv",
    "codegen",
    "fndesc",
    "library",
    "overloads",
    "type_annotation",
    "typemap",
}


@cache
def their_source():
    folders = Path(numba.__file__).parent / "core", Path(llvmlite.__file__).parent
    return "".join(path.read_text("utf-8") for folder in folders for path in folder.rglob("*.py"))


def private_names(source):
    nodes = list(ast.walk(ast.parse(source)))
    imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            inner = [alias.name for alias in node.names if alias.name == "core" or alias.name[0] == "_"]
            imported += [node.module or "", *(f"{node.module}.{name}" for name in inner)]
    theirs = {name for name in imported if name.partition(".")[0] in ("numba", "llvmlite")}
    if not theirs and "simcore.engine.native.internals" not in imported:
        return set()
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    hidden = {name for name in attributes if name[0] == "_" and name[-1] != "_"} - {"_shape", "_address"}
    defined = {
        name for name in hidden if f"def {name}(" in their_source() or f"self.{name} =" in their_source()
    }
    own = {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute)
        and isinstance(node.ctx, ast.Store)
        and ast.unparse(node.value) == "self"
    }
    return (theirs - PUBLIC) | (defined - own) | (attributes & UNDOCUMENTED)


def test_only_one_module_uses_private_names():
    found = {path: private_names(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}
    assert found.pop(INTERNALS)
    assert not {path: names for path, names in found.items() if names}


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("from numba.core import cgutils", "numba.core"),
        ("from numba import core", "numba.core"),
        ("import llvmlite.binding.ffi", "llvmlite.binding.ffi"),
        ("from numba.extending import _Intrinsic", "numba.extending._Intrinsic"),
        ("import numba\nnumba.core.ir", "core"),
        ("import numba\nproxy._getvalue()", "_getvalue"),
        ("import numba\ncontext.call_conv", "call_conv"),
    ],
)
def test_a_private_name_is_noticed(source, name):
    assert private_names(source) == {name}
