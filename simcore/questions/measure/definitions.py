"""A user's own measure: how it is written, and what it makes of a batch of recorded games."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import polars as pl

from simcore.asking.frames import FRAMES, Frames, Recorder
from simcore.asking.readers import listed, words
from simcore.asking.setup import Setup
from simcore.asking.versions import Version
from simcore.errors import InputError, nearest
from simcore.files import path_of
from simcore.inputs.strategy_modules import load_module
from simcore.inputs.values import shown
from simcore.modules import blaming
from simcore.questions.measure import Definitions
from simcore.reporting.measure_words import is_built_in

PARTS = ("value", "where", "by", "frame")
OF_PLAYER = ("strategy", "win_share")  # turns and events may name these too
_QUOTED = r"""'(?:[^']|'')*'|"[^"]*\""""
_HOW = "Write it as NAME=EXPRESSION [WHERE CONDITION] [BY COLUMN], or NAME=FILE.py:FUNCTION."


class Values(NamedTuple):
    rows: pl.DataFrame  # `game`, `value`, and the columns that make the groups
    absent: float | None  # what a game with no row counts as. None leaves it out


@dataclass(frozen=True)
class Definition:
    name: str
    text: str  # as the command line takes it
    frames: Sequence[str]  # those that it reads
    values: Callable[[Frames], Values]


def read_definitions(setup: Setup, given: Definitions, versions: Sequence[Version] = ()) -> list[Definition]:
    """Each is checked against the columns, as far as it can be without playing."""
    if isinstance(given, Mapping):
        pairs = list(given.items())
    else:
        for each in listed(given):
            if not isinstance(each, str) or not re.match(r"\s*\w+\s*=", each):
                raise InputError(f"The measure {shown(each)} needs a name. {_HOW} In Python, give a dict.")
        pairs = [tuple(part.strip() for part in each.split("=", 1)) for each in listed(given)]
    empty, found = Recorder(setup).empty() if pairs else {}, dict[str, Definition]()
    others = [Recorder(replace(setup, rules=each.rules)).empty() for each in versions if pairs]
    for name, source in pairs:
        if not isinstance(name, str) or not re.fullmatch(r"\w+", name):
            raise InputError(f"{shown(name)} can't name a measure. Use letters, digits and underscores.")
        if name in found or is_built_in(name):
            raise InputError(f"There is a measure called {name} already. Give yours another name.")
        with explained(name):
            found[name] = _read(name, source, empty, others)
    return list(found.values())


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except (InputError, pl.exceptions.PolarsError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        see = "" if isinstance(error, InputError) else " docs/records.md has the columns, and examples."
        raise InputError(f"The measure {name}: {cause}.{see}".replace("?.", "?")) from error


def _read(name: str, source: Any, empty: Frames, others: list[Frames]) -> Definition:
    text = f"{name}={source if isinstance(source, str) else 'YOUR-FILE.py:' + name}"
    if isinstance(source, str) and (file := re.fullmatch(r"(.+\.py):(\w+)", source.strip())):
        source = _function_in(path_of(file[1]), file[2])
    if callable(source):
        return Definition(name, text, FRAMES, lambda frames: _call(source, frames))
    parts = source if isinstance(source, Mapping) else _parts_of(source)
    for key in parts:
        if key not in PARTS:
            raise InputError(f"it has no part {shown(key)}. {nearest(str(key), PARTS)}")
    if isinstance(source, Mapping) and all(isinstance(each, str | list) for each in parts.values()):
        clauses = {"frame": "{}:", "value": "{}", "where": "WHERE {}", "by": "BY {}"}
        said = (
            form.format(",".join(map(str, listed(parts[key]))))
            for key, form in clauses.items()
            if key in parts
        )
        text = f"{name}={' '.join(said)}"
    frames, values = _of_expression(empty, **{"value": None, **parts})
    _check(values(empty).rows)
    for part in filter(lambda each: each is not None, (parts["value"], parts.get("where"))):
        _check_names(part, [each[name].schema for each in (empty, *others) for name in frames])
    return Definition(name, text, frames, values)


def _parts_of(source: Any) -> dict[str, Any]:
    if not isinstance(source, str):
        return {"value": source}
    form = r"(?:\s*(?P<frame>\w+)\s*:(?!:))?(?P<value>.*?)"
    form += r"(?:\bWHERE\b(?P<where>.*?))?(?:\b(?:GROUP\s+)?BY\b(?P<by>.*))?"
    found = re.fullmatch(form, _masked(source, nested=True), re.IGNORECASE | re.DOTALL)
    assert found
    return {key: source[slice(*found.span(key))].strip() for key in PARTS if found[key] is not None}


def _masked(text: str, nested: bool = False) -> str:
    """The text with blanks for what is in quotes, and perhaps for what is in brackets."""
    text = re.sub(_QUOTED, lambda found: "#" * len(found[0]), text)
    while nested and (inner := re.search(r"\([^()]*\)", text)):
        text = text.replace(inner[0], "#" * len(inner[0]))
    return text


def _expression(given: Any) -> pl.Expr:
    if isinstance(given, pl.Expr):
        return given
    if not isinstance(given, str) or not given.strip():
        raise InputError(f"{shown(given)} is not an expression. {_HOW}")
    if re.search(r"\bSELECT\b|;", _masked(given), re.IGNORECASE):  # a query could read files
        raise InputError(f"it is one expression, not a query. {_HOW}")
    # In SQL the sum of nothing is null, which would leave out the games where nothing happened.
    for found in reversed(list(re.finditer(r"\bSUM\s*(?=\()", _masked(given), re.IGNORECASE))):
        depth = 0
        for end, letter in enumerate(_masked(given)[found.end() :], found.end() + 1):
            if not (depth := depth + (letter == "(") - (letter == ")")):
                if not given[end:].lstrip().upper().startswith(("OVER", "FILTER")):
                    given = f"{given[: found.start()]}COALESCE({given[found.start() : end]}, 0){given[end:]}"
                break
    return pl.sql_expr(given)


def _of_expression(
    empty: Frames, value: Any, where: Any = None, by: Any = (), frame: Any = None
) -> tuple[list[str], Callable[[Frames], Values]]:
    measured, kept = _expression(value).alias("value"), [] if where is None else [_expression(where)]
    keys = [str(key).strip('"') for key in words(by)]
    named = list(
        dict.fromkeys([*(name for each in (measured, *kept) for name in each.meta.root_names()), *keys])
    )
    frame = _frame_with(empty, named, frame)
    joined = [name for name in named if name not in empty[frame].columns]
    if "game" in keys or len(set(keys)) < len(keys):
        raise InputError("BY takes each column once, and never `game`, which is the unit.")

    def values(frames: Frames) -> Values:
        rows = frames[frame].lazy()
        if joined:
            players = frames["players"].lazy().select("game", "seat", *joined)
            rows = rows.join(players, on=("game", "seat"), how="left", maintain_order="left")
        # Whatever an expression sums up, it does within one game, so the batches make no difference.
        rows = rows.filter(*(each.over("game") for each in kept)) if kept else rows
        if "held" in keys:
            rows = rows.filter(pl.col("held").list.len() > 0).explode("held")
        of_nothing = rows.clear().select(measured).collect()
        if of_nothing.is_empty():
            return Values(rows.select("game", *keys, measured.over("game")).collect(), None)
        return Values(rows.group_by("game", *keys).agg(measured).collect(), of_nothing.item())

    return [frame, *["players"] * bool(joined)], values


def _frame_with(empty: Frames, columns: list[str], frame: Any) -> str:
    """The first that has them all."""
    has = {name: {*each.columns, *OF_PLAYER * ("seat" in each.columns)} for name, each in empty.items()}
    if frame is not None and frame not in FRAMES:
        raise InputError(f"there is no frame {shown(frame)}. {nearest(str(frame), FRAMES)}")
    if frame is None and not columns:
        raise InputError("it names no column, so say whose rows it counts, as in `events: COUNT(*)`.")
    known = has[frame] if frame else set().union(*has.values())
    for column in columns:
        if column not in known:
            place = f"{frame} has" if frame else "there is"
            raise InputError(f"{place} no column {shown(column)}. {nearest(column, sorted(known))}")
    fitting = [frame] if frame else [name for name in FRAMES if has[name] >= {*columns}]
    if not fitting:
        raise InputError(f"no one frame has all of {', '.join(columns)}. To join frames, write a function.")
    return str(fitting[0])


def _check_names(given: Any, schemas: list[pl.Schema]) -> None:
    """A misspelt name equals nothing, so it would pass for something that never happens."""
    expression = _expression(given)
    if isinstance(given, str):
        texts = [each[1:-1].replace("''", "'") for each in re.findall(_QUOTED, given) if each[0] == "'"]
        is_pattern = bool(re.search(r"LIKE|~|_WITH\b|REGEXP", _masked(given), re.IGNORECASE))
    else:
        tree = expression.meta.serialize(format="json")
        texts = [json.loads(each) for each in re.findall(r'"Str(?:ing)?":("(?:[^"\\]|\\.)*")', tree)]
        is_pattern = "StringExpr" in tree
    types = (schema.get(column) for schema in schemas for column in expression.meta.root_names())
    enums = (each.inner if isinstance(each, pl.List) else each for each in types)
    known = dict.fromkeys(name for each in enums if isinstance(each, pl.Enum) for name in each.categories)
    for text in texts if known and not is_pattern else ():
        if text not in known:
            raise InputError(f"nothing in its columns is called {shown(text)}. {nearest(text, known)}")


def _function_in(path: Path, name: str) -> Callable[..., Any]:
    if not path.is_file():
        raise InputError(f"there is no file {path}. Check the path.")
    functions = {key: each for key, each in vars(load_module(path)).items() if callable(each)}
    if name not in functions:
        raise InputError(f"{path} has no function '{name}'. {nearest(name, functions)}")
    function: Callable[..., Any] = functions[name]
    return function


def _call(function: Callable[..., Any], frames: Frames) -> Values:
    with blaming(Path(getattr(getattr(function, "__code__", None), "co_filename", "its function"))):
        rows = function(SimpleNamespace(**frames))
        rows = rows.collect() if isinstance(rows, pl.LazyFrame) else rows
    if not isinstance(rows, pl.DataFrame) or "game" not in rows or ("value" in rows) == ("count" in rows):
        raise InputError("it must return a polars frame with `game`, and either `value` or `count`.")
    if not rows["game"].is_in(frames["games"]["game"].implode()).all(ignore_nulls=False):
        raise InputError("its `game` column must hold the games that it was given.")
    if "value" in rows:
        return Values(_check(rows), None)
    rows = _check(rows.rename({"count": "value"}))
    return Values(rows.group_by(pl.exclude("value")).sum(), 0)


def _check(rows: pl.DataFrame) -> pl.DataFrame:
    dtype = rows.schema["value"]
    if not dtype.is_numeric() and dtype != pl.Boolean:
        raise InputError(f"it must give numbers, or true and false, not {dtype.base_type()}.")
    if nested := [name for name, kind in rows.schema.items() if kind.is_nested()]:
        raise InputError(f"the column {nested[0]} holds lists, so it can't make groups. Explode it.")
    return rows
