"""Digests of code by its source, which are the same under every version of Python, as bytecode is not."""

import ast
import hashlib
import json
import linecache
import sys
import warnings
from collections import defaultdict
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

from simcore.cache import read_cached, write_cached
from simcore.engine.call_tree import describe, nested_code


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:20]


@cache
def files_digest(*places: Path) -> str:
    """Of these files, and of the Python files under these folders."""
    files = [file for place in places for file in sorted(place.rglob("*.py")) or [place]]
    return hashlib.sha256(b"".join(file.read_bytes().replace(b"\r", b"") for file in files)).hexdigest()[:20]


def engine_digest() -> str:
    """What no call tree shows: the random generator, how records lie in memory, and the compiler."""
    return files_digest(Path(__file__).parent)


def source_digest(code: CodeType) -> str:
    """Comments and layout don't count. Without the very source that made this code, its bytecode serves."""
    linecache.checkcache(code.co_filename)
    name = _name(code)
    return _digests_in("".join(linecache.getlines(code.co_filename))).get(name) or name.partition(" ")[0]


def _name(code: CodeType) -> str:
    return f"{digest_of(describe(code))} {code.co_firstlineno}"


@lru_cache(maxsize=256)
def _digests_in(source: str) -> dict[str, str]:
    """For each function that this source compiles to. Kept on disk: parsing a game would slow every start."""
    key = digest_of(f"{engine_digest()}{sys.version}{source}")
    with suppress(ValueError):
        return dict(json.loads(read_cached("sources", key)))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            module = compile(tree, "", "exec", dont_inherit=True)
    except (SyntaxError, ValueError):
        return {}
    by_line = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            line = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            by_line[line, getattr(node, "name", "<lambda>")].append(_dump([node.args, node.body]))
    digests = {}
    for code in nested_code(module):
        if dumps := by_line[code.co_firstlineno, code.co_name]:
            digests[_name(code)] = digest_of("".join(dumps))
            dumps.append("+")  # the next lambda on this line is another
    write_cached("sources", key, json.dumps(digests))
    return digests


def _dump(node: Any) -> str:
    """Unlike `ast.dump`, it leaves out the empty fields that each new Python adds."""
    if isinstance(node, list):
        return f"[{','.join(map(_dump, node))}]"
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return ascii(node)
    fields = [f"{name}={_dump(value)}" for name, value in ast.iter_fields(node) if value]
    return f"{type(node).__name__}({','.join(fields)})"
