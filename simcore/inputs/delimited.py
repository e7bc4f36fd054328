"""CSV and TSV text, split so that each field keeps its place and can be replaced by itself.

The `csv` module gives no places, and lets one stray quote swallow the rows below it.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from simcore.inputs.grid import HEADER_WITHIN, MOST_COLUMNS, Grid, column_letter, refuse_past_limits
from simcore.inputs.text_files import encoding_warnings, text_in
from simcore.inputs.values import Unreadable, is_empty, shown

SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_OPEN_QUOTE = Unreadable('it opens a quotation mark (") and never closes it. Close it or remove it.')


class Field(NamedTuple):
    value: str | Unreadable
    start: int
    end: int
    quoted: bool


def find_separator(text: str, fit: Callable[[Sequence[Any]], int]) -> str:
    """The one that a `sep=` line names, or else the one that gives the best header."""
    if declared := _DECLARED.match(text):
        return declared[1]

    def best_fit(separator: str) -> int:
        top = islice(records(text, separator), HEADER_WITHIN)
        return max((fit([field.value for field in fields]) for _, fields in top), default=0)

    return max(SEPARATORS, key=best_fit)


def records(text: str, separator: str) -> Iterator[tuple[int, list[Field]]]:
    """Each row that isn't blank, with its number. A row that is too wide ends them."""
    mark = re.escape(separator)
    field = re.compile(rf' *"((?:[^"]++|"")*+)" *(?=[{mark}\r\n]|\Z)|[^{mark}\r\n]*')
    blank = re.compile(rf'(?:[{mark} \t\xa0\x1a]|""(?!"))*+(?:{_LINE_END.pattern}|\Z)')
    blanks = re.compile(f"(?:{blank.pattern})++")
    declared = _DECLARED.match(text)
    position, number = (declared.end(), 1) if declared else (0, 0)
    while position < len(text):
        if skipped := blanks.match(text, position):
            position, number = skipped.end(), number + _LINE_END.subn("", skipped[0])[1]
            continue
        number += 1
        fields: list[Field] = []
        while found := field.match(text, position):
            fields.append(_field(found))
            position = found.end()
            if len(fields) > MOST_COLUMNS and (rest := blank.match(text, position)):
                position = rest.end()
                break
            if len(fields) > MOST_COLUMNS + 1:
                yield number, fields
                return
            if not text.startswith(separator, position):
                position += len(ending[0]) if (ending := _LINE_END.match(text, position)) else 0
                break
            position += 1
        if not all(is_empty(each.value) for each in fields):
            yield number, fields


def _field(found: re.Match[str]) -> Field:
    if found[1] is not None:
        return Field(found[1].replace('""', '"'), *found.span(), quoted=True)
    unclosed = found[0].lstrip().startswith('"') and found[0].count('"') % 2
    return Field(_OPEN_QUOTE if unclosed else found[0], *found.span(), quoted=False)


def read_delimited(path: Path, content: bytes, fit: Callable[[Sequence[Any]], int]) -> Grid:
    text = text_in(path, content)
    separator, rows, warnings = find_separator(str(text), fit), {}, [*encoding_warnings(path, text)]
    for number, fields in records(str(text), separator):
        trailing_separators = len(fields) == MOST_COLUMNS + 1 and is_empty(fields[-1].value)
        refuse_past_limits(str(path), number, len(fields) - trailing_separators)
        rows[number] = [field.value for field in fields]
        warnings += [
            f"{path}, row {number}, column {column_letter(index)}: its quotation marks enclose what looks "
            f'like a row, {shown(line)}, which is not played. Remove any " that stands for "the same".'
            for index, field in enumerate(fields)
            if (line := _row_inside(field, separator))
        ]
    return Grid(path, None, rows, warnings=tuple(warnings))


def _row_inside(field: Field, separator: str) -> str:
    """Two ditto marks make one cell of all that is between them."""
    lines = _LINE_END.split(field.value)[1:] if field.quoted and isinstance(field.value, str) else []
    rows = (
        line for line in lines if line.count(separator) > 2 and any(map(str.isdecimal, line.split(separator)))
    )
    return next(rows, "")
