"""An xlsx workbook's sheets as grids. openpyxl reads the values; the XML tells what it leaves out."""

import io
import posixpath
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from simcore.errors import InputError
from simcore.inputs.grid import Grid, refuse_large_unpacked, refuse_past_limits, source_label
from simcore.inputs.values import Unreadable, is_empty

RECALCULATE = "0"  # the version of Excel that we claim after an edit: older than any, so it recalculates
_NO_RESULT = Unreadable(
    "its formula has no saved result. Open the workbook in a spreadsheet program, recalculate and save it."
)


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
    def __init__(self, path: Path, content: bytes) -> None:
        self.path, self.content = path, content
        with self._reading():
            self.archive = zipfile.ZipFile(io.BytesIO(content))
            refuse_large_unpacked(path, self.archive.infolist())
            self.main_part = next(part for kind, part in self._links("").values() if kind == "officeDocument")
            self.links = self._links(self.main_part)
            main = self._xml(self.main_part)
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

    def _xml(self, part: str) -> ElementTree.Element:
        return ElementTree.fromstring(self.archive.read(part))

    def grid(self, sheet: str) -> Grid:
        with self._reading():
            survey = self._survey(sheet)
            rows: dict[int, list[Any]] = {}
            if survey.last_row:
                cells = self._values[sheet].iter_rows(1, survey.last_row, 1, survey.last_column)
                rows = {number: [_value(cell) for cell in row] for number, row in enumerate(cells, 1)}
            # Programs that can't calculate save every result as 0, and ask for a calculation on opening.
            placeholders = self._never_calculated and set(survey.results.values()) == {"0"}
            for (row, column), result in survey.results.items():
                if result is None or placeholders:
                    rows[row][column - 1] = _NO_RESULT
            for merged in survey.merged:
                _spread_down(rows, merged)
        filled = {number: row for number, row in rows.items() if not all(map(is_empty, row))}
        return Grid(self.path, sheet, filled, frozenset(survey.hidden), frozenset(survey.results))

    @cached_property
    def _values(self) -> Any:
        source = io.BytesIO(self.content)
        return openpyxl.load_workbook(source, read_only=True, data_only=True, keep_links=False)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # about features that openpyxl would not save
                yield
        except InputError:
            raise
        except Exception as error:  # damage surfaces as nearly any error of zipfile, zlib, XML or openpyxl
            raise InputError(
                f"{self.path} is damaged, or is not an xlsx workbook. Save it again as .xlsx or CSV."
            ) from error

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the file of each part that this one refers to."""
        folder = posixpath.dirname(part)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self._xml(links_part(part))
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


def _spread_down(rows: dict[int, list[Any]], merged: str) -> None:
    """A cell merged over several rows holds for each of them."""
    column, top, _, bottom = range_boundaries(merged)
    if top in rows and column <= len(rows[top]):
        for number in range(top + 1, min(bottom, len(rows)) + 1):
            rows[number][column - 1] = rows[top][column - 1]
