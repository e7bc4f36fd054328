"""An .ods workbook's sheets as grids. calamine reads the values; the XML tells what it leaves out."""

import io
import zipfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook

from simcore.inputs.archives import parsed, reading
from simcore.inputs.grid import Grid, refuse_past_limits, source_label, spread_down
from simcore.inputs.values import NO_RESULT, Unreadable, is_empty

OFFICE, TABLE, STYLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "style", "text")
)
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"
ROWS_REPEATED, COLUMNS_REPEATED = f"{TABLE}number-rows-repeated", f"{TABLE}number-columns-repeated"
ROWS_SPANNED, COLUMNS_SPANNED = f"{TABLE}number-rows-spanned", f"{TABLE}number-columns-spanned"
CONTENT = "content.xml"


class OpenDocument:
    def __init__(self, path: Path, content: bytes, archive: zipfile.ZipFile) -> None:
        self.path, self.content, self.archive = path, content, archive
        self.xml = parsed(archive, CONTENT)
        self.parts = {table.get(f"{TABLE}name"): table for table in self.xml.iter(f"{TABLE}table")}
        hidden = self._styles("table", f"{TABLE}display", "false")
        self.visible = [
            name for name, each in self.parts.items() if each.get(f"{TABLE}style-name") not in hidden
        ]
        for name in self.parts:  # calamine lays out every sheet at once, and a repeat can be a million cells
            for row, column, _, _ in self._filled(name):
                refuse_past_limits(source_label(path, name), row, column)

    def _styles(self, family: str, key: str, *values: str) -> set[str]:
        return {
            each.getparent().get(f"{STYLE}name")
            for each in self.xml.iter(f"{STYLE}{family}-properties")
            if each.get(key) in values
        }

    def _filled(self, sheet: str) -> Iterator[tuple[int, int, Any, Any]]:
        """The row and the column of each cell that holds something, from 1, and the elements of both."""
        for rows, row in numbered(rows_of(self.parts[sheet]), ROWS_REPEATED):
            cells = [
                (columns, cell)
                for columns, cell in numbered(row, COLUMNS_REPEATED)
                if len(cell) or {f"{TABLE}formula", f"{OFFICE}value-type"} & set(cell.attrib)
            ]
            for number in rows if cells else ():
                yield from ((number, column, row, cell) for columns, cell in cells for column in columns)

    @cached_property
    def _values(self) -> CalamineWorkbook:
        return CalamineWorkbook.from_filelike(io.BytesIO(self.content))

    def grid(self, sheet: str) -> Grid:
        with reading(self.path):
            cells = list(self._filled(sheet))
            values = self._values.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
            height, width = (max((cell[axis] for cell in cells), default=0) for axis in (0, 1))
            rows: dict[int, list[Any]] = {number: [None] * width for number in range(1, height + 1)}
            for number, row in enumerate(values[:height], 1):
                rows[number][: len(row)] = map(_plain, row[:width])
            lines = self._styles("text", f"{STYLE}text-line-through-style", "solid")
            hidden, formulas, struck, banners = set(), set(), set(), set()
            for number, column, row, cell in cells:
                rows[number][column - 1] = _value(cell, rows[number][column - 1])
                if row.get(f"{TABLE}visibility", "visible") != "visible":
                    hidden.add(number)
                if cell.get(f"{TABLE}formula"):
                    formulas.add((number, column))
                if cell.get(f"{TABLE}style-name") in lines:
                    struck.add((number, column))
                if int(cell.get(COLUMNS_SPANNED, 1)) > 1:
                    banners.add(number)
            for number, column, _, cell in cells:
                spread_down(rows, column, number, number + int(cell.get(ROWS_SPANNED, 1)) - 1)
        filled = {number: row for number, row in rows.items() if not all(map(is_empty, row))}
        return Grid(
            self.path,
            sheet,
            filled,
            frozenset(hidden),
            frozenset(formulas),
            frozenset(struck),
            frozenset(banners),
        )


def rows_of(table: Any) -> list[Any]:
    return list(table.iter(f"{TABLE}table-row"))  # some are inside groups


def numbered(elements: Any, repeats: str) -> Iterator[tuple[range, Any]]:
    """The rows or the columns that each element stands for, from 1."""
    start = 1
    for element in elements:
        yield range(start, start := start + int(element.get(repeats, 1))), element


def _plain(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _value(cell: Any, value: Any) -> Any:
    kind = cell.get(f"{OFFICE}value-type")
    if cell.get(f"{CALC}value-type") == "error":
        return Unreadable(f"it shows the error {cell.findtext(f'{TEXT}p')}. Mend its formula.")
    if cell.get(f"{TABLE}formula") and kind is None and not len(cell):
        return NO_RESULT
    return f"{value * 100:g}%" if kind == "percentage" else value
