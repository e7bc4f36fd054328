"""An xlsx workbook's sheets as grids. openpyxl reads the values; the XML tells what it leaves out."""

import io
import posixpath
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from simcore.inputs.archives import parsed, reading, repacked
from simcore.inputs.grid import Grid, refuse_past_limits, source_label, spread_down
from simcore.inputs.values import NO_RESULT, Unreadable, is_empty

RECALCULATE = "0"  # the version of Excel that we claim after an edit: older than any, so it recalculates
# Strict xlsx has the same elements under other namespaces, and openpyxl knows only the usual ones.
_STRICT = b"http://purl.oclc.org/ooxml/"
_NAMESPACES = {
    _STRICT + b"spreadsheetml/main": b"http://schemas.openxmlformats.org/spreadsheetml/2006/main",
    _STRICT
    + b"officeDocument/relationships": b"http://schemas.openxmlformats.org/officeDocument/2006/relationships",
}


@dataclass
class _Survey:
    last_row: int = 0
    last_column: int = 0
    results: dict[tuple[int, int], str | None] = field(default_factory=dict)  # of formulas
    hidden: set[int] = field(default_factory=set)
    merged: list[str] = field(default_factory=list)

    def add_row(self, label: str, number: int, row: ElementTree.Element) -> None:
        column = 0
        if row.get("hidden") in ("1", "true"):
            self.hidden.add(number)
        for cell in row:
            column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            if len(cell) == 0:
                continue
            refuse_past_limits(label, number, column)
            self.last_row = max(self.last_row, number)
            self.last_column = max(self.last_column, column)
            if cell.find("{*}f") is not None:
                result = cell.findtext("{*}v")
                self.results[number, column] = result if result or cell.get("t") == "str" else None


class Workbook:
    def __init__(self, path: Path, content: bytes, archive: zipfile.ZipFile) -> None:
        self.path, self.content, self.archive = path, content, archive
        self.main_part = next(part for kind, part in self._links("").values() if kind == "officeDocument")
        self.links = self._links(self.main_part)
        main = parsed(archive, self.main_part)
        self._is_strict = _STRICT in main.tag.encode()
        self.parts: dict[str, str] = {}  # the file in the archive of each sheet
        self.visible: list[str] = []
        for sheet in main.iterfind("{*}sheets/{*}sheet"):
            kind, part = self.links[next(link for key, link in sheet.items() if key.endswith("}id"))]
            if kind == "worksheet":
                self.parts[sheet.attrib["name"]] = part
                if sheet.get("state", "visible") == "visible":
                    self.visible.append(sheet.attrib["name"])
        self._never_calculated = any(
            each.get("fullCalcOnLoad") in ("1", "true") and each.get("calcId") != RECALCULATE
            for each in main.iterfind("{*}calcPr")
        )

    def grid(self, sheet: str) -> Grid:
        with reading(self.path):
            survey = self._survey(sheet)
            rows: dict[int, list[Any]] = {}
            struck = set()
            if survey.last_row:
                cells = self._values[sheet].iter_rows(1, survey.last_row, 1, survey.last_column)
                for number, line in enumerate(cells, 1):
                    rows[number] = [_value(cell) for cell in line]
                    struck |= {(number, column) for column, cell in enumerate(line, 1) if _is_struck(cell)}
            # Programs that can't calculate save every result as 0, and ask for a calculation on opening.
            placeholders = self._never_calculated and set(survey.results.values()) == {"0"}
            for (row, column), result in survey.results.items():
                if result is None or placeholders:
                    rows[row][column - 1] = NO_RESULT
            banners = set()
            for left, top, right, bottom in map(range_boundaries, survey.merged):
                spread_down(rows, left, top, bottom)
                if right > left:
                    banners.add(top)
        filled = {number: row for number, row in rows.items() if not all(map(is_empty, row))}
        marks = frozenset(survey.hidden), frozenset(survey.results), frozenset(struck), frozenset(banners)
        return Grid(self.path, sheet, filled, *marks)

    @cached_property
    def _values(self) -> Any:
        source = io.BytesIO(self._as_usual() if self._is_strict else self.content)
        return openpyxl.load_workbook(source, read_only=True, data_only=True, keep_links=False)

    def _as_usual(self) -> bytes:
        parts = {
            name: self.archive.read(name)
            for name in self.archive.namelist()
            if name.endswith((".xml", ".rels"))
        }
        for strict, usual in _NAMESPACES.items():
            parts = {name: content.replace(strict, usual) for name, content in parts.items()}
        return repacked(self.archive, parts)

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the file of each part that this one refers to."""
        folder = posixpath.dirname(part)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in parsed(self.archive, links_part(part))
        }

    def _survey(self, sheet: str) -> _Survey:
        """Where the cells really end: a sheet's stated size is often wrong, either way."""
        survey, number = _Survey(), 0
        for _, element in ElementTree.iterparse(self.archive.open(self.parts[sheet])):
            if element.tag.endswith("}mergeCell"):
                survey.merged.append(element.attrib["ref"])
            elif element.tag.endswith("/main}row"):
                number = int(element.get("r", number + 1))
                survey.add_row(source_label(self.path, sheet), number, element)
                element.clear()
        return survey


def links_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _value(cell: Any) -> Any:
    if cell.data_type == "e":
        return Unreadable(f"it shows the error {cell.value}. Mend its formula.")
    if isinstance(cell.value, str):
        return unescape(cell.value)
    if cell.data_type == "n" and cell.value is not None and cell.number_format.endswith(("0%", "0 %", "#%")):
        return f"{cell.value * 100:g}%"  # 100% is stored as 1
    return cell.value


def _is_struck(cell: Any) -> bool:
    with suppress(IndexError):  # some programs save no fonts
        return cell.value is not None and bool(cell.font.strike)
    return False
