"""From `FILE` or `FILE.xlsx:SHEET` to the grid that holds a table."""

import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.errors import InputError, nearest
from simcore.games.schema import TableSpec
from simcore.inputs.columns import NAME, columns_of
from simcore.inputs.delimited import read_delimited
from simcore.inputs.grid import HEADER_WITHIN, MOST_WORKBOOK_BYTES, Grid, read_bytes
from simcore.inputs.values import fold, shown

if TYPE_CHECKING:
    from simcore.inputs.workbook import Workbook

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
# Usual titles of a sheet. A game can add others to its table's `words`.
_SPANISH_TITLES = {"habilidades": "abilities", "eventos": "events", "rasgos": "traits", "plantas": "plants"}
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


def split_source(source: str) -> tuple[Path, str | None]:
    """The file and the sheet, if one is named. A drive letter's colon names none."""
    found = re.fullmatch(r"(.+\.xls[xm]):([^:/\\]+)", source, re.IGNORECASE)
    return (Path(found[1]), found[2].strip()) if found else (Path(source), None)


def open_workbook(path: Path, content: bytes) -> "Workbook | None":
    """None for text. The content decides, since files get renamed."""
    if content.startswith(_OLD_OR_LOCKED):
        raise InputError(f"{path} is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.")
    if not content.startswith(b"PK\x03\x04"):
        return None
    from simcore.inputs.workbook import Workbook  # openpyxl is slow to import

    return Workbook(path, content)


def read_grid(spec: TableSpec, path: Path, sheet: str | None = None) -> Grid:
    return grid_in(spec, path, read_bytes(path, MOST_WORKBOOK_BYTES), sheet)


def grid_in(spec: TableSpec, path: Path, content: bytes, sheet: str | None = None) -> Grid:
    book = open_workbook(path, content)
    if book is None:
        return read_delimited(path, content, columns_of(spec).fit)
    if sheet is not None:
        matches = [name for name in book.parts if fold(name) == fold(sheet)]
        if not matches:
            raise InputError(f"{path} has no sheet {shown(sheet)}. {nearest(sheet, book.parts)}")
        return book.grid(sheet if sheet in matches else matches[0])
    return _find_sheet(spec, book)


def tables_in(
    specs: Sequence[TableSpec], path: Path, sheet: str | None, loosely: bool
) -> list[tuple[TableSpec, str | None]]:
    """Which tables a file holds, and on which sheets. `loosely` also takes a header that only comes near."""
    book = open_workbook(path, read_bytes(path, MOST_WORKBOOK_BYTES))
    titles: list[str | None] = [sheet] if book is None or sheet else [*book.visible]
    found = []
    for title in titles:
        shared = book.grid(title) if book and title and not sheet else None
        ranks = []
        for spec in specs:
            grid = shared or read_grid(spec, path, title)
            fit = columns_of(spec).fit(grid.rows.get(header_row(spec, grid), []))
            named = fit > 0 and is_named_for(spec, title or path.stem)
            ranks.append((not missing_columns(spec, grid), named, fit))
        complete, named, fit = best = max(ranks)
        if complete or (loosely and (named or fit > 1)):
            found.append((specs[ranks.index(best)], title))
    return found


def is_named_for(spec: TableSpec, name: str) -> bool:
    others = [other for other, word in {**_SPANISH_TITLES, **spec.words}.items() if word == spec.key]
    return fold(name) in {fold(each) for each in (spec.key, *others)}


def header_row(spec: TableSpec, grid: Grid) -> int:
    """The first of the top rows that names the most of our columns, or 0 if there is none."""
    columns = columns_of(spec)
    fits = {number: columns.fit(row) for number, row in islice(grid.rows.items(), HEADER_WITHIN)}
    best = max(fits, key=fits.__getitem__, default=0)
    # One match alone may be a card's word, such as the effect `points`.
    return best if best and (fits[best] > 1 or NAME in map(columns.find, grid.rows[best])) else 0


def missing_columns(spec: TableSpec, grid: Grid) -> list[str]:
    header = grid.rows.get(header_row(spec, grid), [])
    found = {str(columns_of(spec).find(cell)) for cell in header}
    return [column for column in dict.fromkeys(("name", *spec.required)) if column not in found]


def _find_sheet(spec: TableSpec, book: "Workbook") -> Grid:
    candidates = [name for name in book.parts if is_named_for(spec, name)] or book.visible
    if len(candidates) == 1:
        return book.grid(candidates[0])
    fitting = []
    refusals: list[str] = []
    for name in candidates:
        try:
            grid = book.grid(name)
        except InputError as error:  # it may be a sheet of something else
            refusals += error.problems
            continue
        if not missing_columns(spec, grid):
            fitting.append(grid)
    if len(fitting) == 1:
        return fitting[0]
    if refusals and not fitting:
        raise InputError(*dict.fromkeys(refusals))
    fix = f"Call the right sheet '{spec.key}', or name it as in {book.path.name}:SHEET."
    if fitting:
        names = ", ".join(shown(grid.sheet) for grid in fitting)
        raise InputError(f"{book.path}: the sheets {names} could each be the {spec.key}. {fix}")
    raise InputError(
        f"{book.path}: no sheet has the columns of the {spec.key} ({', '.join(spec.required)}). "
        f"Its sheets are {', '.join(map(shown, book.parts))}. {fix}"
    )
