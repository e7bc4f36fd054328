"""From `FILE` or `FILE.xlsx:SHEET` to the grid that holds a table."""

import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.errors import InputError, nearest
from simcore.files import path_of
from simcore.games.schema import TableSpec
from simcore.inputs.columns import columns_of
from simcore.inputs.delimited import read_delimited
from simcore.inputs.grid import MOST_WORKBOOK_BYTES, Grid, read_bytes, refuse_large_unpacked
from simcore.inputs.headers import read_header, required
from simcore.inputs.values import fold, shown

if TYPE_CHECKING:
    from simcore.inputs.opendocument import OpenDocument
    from simcore.inputs.workbook import Workbook

    Book = Workbook | OpenDocument

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".ods")
# Usual titles of a sheet. A game can add others to its table's `words`.
_SPANISH_TITLES = {"habilidades": "abilities", "eventos": "events", "rasgos": "traits", "plantas": "plants"}
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = b"application/vnd.oasis.opendocument.spreadsheet"
_OTHER_KINDS = {
    "Index/Document.iwa": "a file of Apple's Numbers or Pages",
    "xl/workbook.bin": "a binary .xlsb workbook",
    "word/document.xml": "a Word document",
}


def split_source(source: str) -> tuple[Path, str | None]:
    """The file and the sheet, if one is named. A drive letter's colon names none."""
    found = re.fullmatch(r"(.+\.(?:xls[xm]|ods)):([^:/\\]+)", source, re.IGNORECASE)
    return (path_of(found[1]), found[2].strip()) if found else (path_of(source), None)


def open_workbook(path: Path, content: bytes) -> "Book | None":
    """None for text. The content decides, since files get renamed."""
    if content.startswith(_OLD_OR_LOCKED):
        raise InputError(f"{path} is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.")
    if not content.startswith(b"PK\x03\x04"):
        return None
    # Imported only now, as their libraries are slow to import.
    from simcore.inputs.archives import reading

    with reading(path):
        archive = zipfile.ZipFile(io.BytesIO(content))
        refuse_large_unpacked(path, archive.infolist())
        names = archive.namelist()
        if "mimetype" in names and archive.read("mimetype").startswith(_OPEN_DOCUMENT):
            from simcore.inputs.opendocument import OpenDocument

            return OpenDocument(path, content, archive)
        for part, kind in _OTHER_KINDS.items():
            if part in names:
                raise InputError(f"{path} is {kind}. Export the table as .xlsx or CSV.")
        from simcore.inputs.workbook import Workbook

        return Workbook(path, content, archive)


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
        return _sheet(book, sheet if sheet in matches else matches[0])
    return _find_sheet(spec, book)


def tables_in(
    specs: Sequence[TableSpec], path: Path, sheet: str | None, loosely: bool
) -> tuple[list[tuple[TableSpec, str | None]], list[str]]:
    """Which tables a file holds and on which sheets, and warnings. `loosely` takes a near header too.

    The sheet is None for the one that is played when only the file is named.
    """
    book = open_workbook(path, read_bytes(path, MOST_WORKBOOK_BYTES))
    titles: list[str | None] = [sheet]
    if book and not sheet:
        titles = [
            name
            for name in book.parts
            if name in book.visible or any(is_named_for(spec, name) for spec in specs)
        ]
    sheets: dict[TableSpec, list[str | None]] = {}
    for title in titles:
        shared = book.grid(title) if book and title and not sheet else None
        ranks = []
        for spec in specs:
            header = read_header(spec, shared or read_grid(spec, path, title))
            fit = columns_of(spec).fit(header.cells)
            named = fit > 0 and is_named_for(spec, title or path.stem)
            ranks.append((not header.missing, named, len(required(spec)) - len(header.missing), fit))
        complete, named, _, fit = best = max(ranks)
        if complete or (loosely and (named or fit > 1)):
            sheets.setdefault(specs[ranks.index(best)], []).append(title)
    found: list[tuple[TableSpec, str | None]] = []
    warnings: list[str] = []
    for spec, titles in sheets.items():
        if book and not sheet:
            try:
                played = _find_sheet(spec, book).sheet
            except InputError as error:
                warnings += error.problems
            else:
                warnings += [
                    f"{path}: the sheet {shown(title)} was not checked, as {shown(played)} is played for the "
                    f"{spec.key}. To check or play it, name it as in {path.name}:SHEET."
                    for title in titles
                    if title != played and title in book.visible
                ]
                titles = [None]
        found += [(spec, title) for title in titles]
    return found, warnings


def is_named_for(spec: TableSpec, name: str) -> bool:
    others = [other for other, word in {**_SPANISH_TITLES, **spec.words}.items() if word == spec.key]
    return fold(name) in {fold(each) for each in (spec.key, *others)}


def _sheet(book: "Book", name: str) -> Grid:
    grid = book.grid(name)
    if name in book.visible:
        return grid
    return replace(grid, warnings=(f"{grid.label}: this sheet is hidden, and is still played.",))


def _find_sheet(spec: TableSpec, book: "Book") -> Grid:
    """A sheet in sight comes before a hidden one, which is often an old version."""
    named = [name for name in book.parts if is_named_for(spec, name)]
    in_sight = [name for name in named if name in book.visible]
    if in_sight or not named:
        return _choose(spec, book, in_sight or book.visible)
    try:
        grid = _choose(spec, book, book.visible)
    except InputError:
        return _choose(spec, book, named)
    if read_header(spec, grid).missing:
        return _choose(spec, book, named)
    warning = (
        f"{grid.label}: this sheet is played, and not the hidden {shown(named[0])}. "
        f"To play that one, name it as in {book.path.name}:SHEET."
    )
    return replace(grid, warnings=(warning,))


def _choose(spec: TableSpec, book: "Book", candidates: list[str]) -> Grid:
    if len(candidates) == 1:
        return _sheet(book, candidates[0])
    headers = []
    refusals: list[str] = []
    for name in candidates:
        try:
            grid = _sheet(book, name)
        except InputError as error:  # it may be a sheet of something else
            refusals += error.problems
            continue
        headers.append(read_header(spec, grid))
    complete = [header for header in headers if not header.missing]
    # A list for the printer may have a Title and a Qty too.
    exact = [each for each in complete if not set(map(str, each.guessed)) & set(required(spec))]
    fitting = [header.grid for header in exact or complete]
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
