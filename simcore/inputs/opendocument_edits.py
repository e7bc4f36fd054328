"""Changing cells inside an .ods file, and nothing else in it."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

from lxml import etree

from simcore.inputs.archives import refuse_array, repacked, serialized
from simcore.inputs.grid import Grid, column_letter
from simcore.inputs.opendocument import (
    COLUMNS_REPEATED,
    COLUMNS_SPANNED,
    CONTENT,
    OFFICE,
    ROWS_REPEATED,
    ROWS_SPANNED,
    TABLE,
    TEXT,
    OpenDocument,
    numbered,
    rows_of,
)

CELL = f"{TABLE}table-cell"
_KEPT = (f"{TABLE}style-name", f"{TABLE}content-validation-name")


def edit_opendocument(book: OpenDocument, grid: Grid, edits: Mapping[int, Mapping[int, Any]]) -> bytes:
    """The workbook with new values, by row number and column index, in the grid's sheet."""
    table = book.parts[grid.sheet]
    wanted = {(number, index + 1): value for number, row in edits.items() for index, value in row.items()}
    merged = []
    for rows, row in numbered(rows_of(table), ROWS_REPEATED):
        for columns, cell in numbered(row, COLUMNS_REPEATED):
            array = _area(cell, rows[0], columns[0], "number-matrix")
            if len(array) > 1 and (covered := sorted(wanted.keys() & array)):
                raise refuse_array(grid.label, f"{column_letter(covered[0][1] - 1)}{covered[0][0]}")
            area = _area(cell, rows[0], columns[0], "number")
            if len(area) > 1 and wanted.keys() & area:
                merged.append((cell, columns[0], area))
    for cell, left, area in merged:  # split, now that one of its cards gets a value of its own
        for key in (ROWS_SPANNED, COLUMNS_SPANNED):
            cell.attrib.pop(key, None)
        for number, column in area[1:]:
            shared = grid.rows[number][left - 1] if column == left and number in grid.rows else None
            wanted.setdefault((number, column), shared)
    for (number, column), value in wanted.items():
        row = _single(rows_of(table), ROWS_REPEATED, number)
        for _ in range(column - sum(int(cell.get(COLUMNS_REPEATED, 1)) for cell in row)):
            etree.SubElement(row, CELL)
        _fill(_single(list(row), COLUMNS_REPEATED, column), value)
    return repacked(book.archive, {CONTENT: serialized(book.xml)})


def _area(cell: Any, top: int, left: int, prefix: str) -> list[tuple[int, int]]:
    height, width = (int(cell.get(f"{TABLE}{prefix}-{axis}-spanned", 1)) for axis in ("rows", "columns"))
    return [(top + down, left + across) for down in range(height) for across in range(width)]


def _single(elements: list[Any], repeats: str, number: int) -> Any:
    """The element of one row or column, split from those that it was repeated with."""
    span, element = next(each for each in numbered(elements, repeats) if number in each[0])
    for count, add in ((number - span[0], element.addprevious), (span[-1] - number, element.addnext)):
        if count:
            others = deepcopy(element)
            others.set(repeats, str(count))
            add(others)
    element.attrib.pop(repeats, None)
    return element


def _fill(cell: Any, value: Any) -> None:
    cell.tag = CELL
    for key in set(cell.attrib).difference(_KEPT):
        del cell.attrib[key]
    for paragraph in cell.findall(f"{TEXT}p"):  # a comment or a picture stays
        cell.remove(paragraph)
    if value is None:
        return
    cell.set(f"{OFFICE}value-type", "string" if isinstance(value, str) else "float")
    if not isinstance(value, str):
        cell.set(f"{OFFICE}value", str(value))
    etree.SubElement(cell, f"{TEXT}p").text = str(value)
