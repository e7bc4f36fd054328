"""Changing cells inside an xlsx file. Only the sheet's XML is patched.

A round trip through openpyxl would drop every formula's saved result, and any shapes and text boxes.
"""

import io
import re
import zipfile
from collections.abc import Mapping
from typing import Any
from xml.sax.saxutils import escape, unescape

from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from simcore.errors import InputError
from simcore.inputs.grid import Grid, column_letter
from simcore.inputs.workbook import RECALCULATE, Workbook, links_part


def _element(name: str) -> re.Pattern[str]:
    return re.compile(
        rf"<(?P<prefix>(?:\w+:)?){name}(?P<attributes>(?:\s[^>]*?)?)(?:/>|>(?P<inside>.*?)</(?P=prefix){name}>)",
        re.DOTALL,
    )


ROW, CELL, FORMULA = _element("row"), _element("c"), _element("f")
MERGED, ALL_MERGED, CALCULATION = _element("mergeCell"), _element("mergeCells"), _element("calcPr")


def edit_workbook(grid: Grid, content: bytes, edits: Mapping[int, Mapping[int, Any]]) -> bytes:
    """The workbook with new values, by row number and column index, in the grid's sheet."""
    assert grid.sheet is not None
    book = Workbook(grid.path, content)

    def text_of(part: str) -> str:
        return book.archive.read(part).decode("utf-8", "surrogateescape")

    sheet = _Sheet(grid, text_of(book.parts[grid.sheet]), edits)
    parts: dict[str, str | None] = {book.parts[grid.sheet]: sheet.edited()}
    if any(FORMULA.search(text_of(part)) for part in book.parts.values()):
        parts[book.main_part] = _recalculated_on_opening(text_of(book.main_part))
    for kind, part in book.links.values():
        # Excel calls a file damaged if this index lists a cell with no formula. It makes a missing one anew.
        if kind == "calcChain" and sheet.lost_formulas:
            parts[part] = None
            for listing in ("[Content_Types].xml", links_part(book.main_part)):
                parts[listing] = re.sub(r"<[^<>]*calcChain[^<>]*/>", "", text_of(listing))
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for entry in book.archive.infolist():
            fresh = zipfile.ZipInfo(entry.filename, entry.date_time)
            if entry.filename not in parts:
                archive.writestr(fresh, book.archive.read(entry), entry.compress_type)
            elif (text := parts[entry.filename]) is not None:
                archive.writestr(fresh, text.encode("utf-8", "surrogateescape"), entry.compress_type)
    return output.getvalue()


class _Sheet:
    def __init__(self, grid: Grid, xml: str, edits: Mapping[int, Mapping[int, Any]]) -> None:
        self.grid, self.xml = grid, xml
        self.edits = {number: dict(row) for number, row in edits.items()}
        self.lost_formulas = False
        self._shared: dict[str | None, Translator] = {}  # filled-down formulas that lost their first cell
        self._number = 0

    def edited(self) -> str:
        xml = ALL_MERGED.sub(self._unmerge, self.xml)
        xml = ROW.sub(self._row, xml)
        if self._shared:
            xml = CELL.sub(self._spell_out, xml)
        return _element("dimension").sub(self._widen, xml, count=1)

    def _unmerge(self, group: re.Match[str]) -> str:
        """A cell that several cards share is split, when one of them gets a value of its own."""
        kept, merged = [], list(MERGED.finditer(group["inside"] or ""))
        for each in merged:
            left, top, right, bottom = range_boundaries(_attribute(each, "ref"))
            rows = [number for number in self.grid.rows if top <= number <= bottom]
            if not any(left <= index + 1 <= right for row in rows for index in self.edits.get(row, ())):
                kept.append(each[0])
                continue
            for number in rows:
                if number > top:
                    self.edits.setdefault(number, {}).setdefault(left - 1, self.grid.rows[number][left - 1])
        if len(kept) == len(merged):
            return group[0]
        tag = f"{group['prefix']}mergeCells"
        return f'<{tag} count="{len(kept)}">{"".join(kept)}</{tag}>' if kept else ""

    def _row(self, row: re.Match[str]) -> str:
        number = self._number = int(_attribute(row, "r") or self._number + 1)
        if number not in self.edits:
            return row[0]
        old: dict[int, re.Match[str]] = {}
        index = -1
        for cell in CELL.finditer(row["inside"] or ""):
            index = coordinate_to_tuple(address)[1] - 1 if (address := _attribute(cell, "r")) else index + 1
            old[index] = cell
        cells = {index: cell[0] for index, cell in old.items()}
        for index, value in self.edits[number].items():
            address = f"{column_letter(index)}{number}"
            if index in old:
                self._note_formula(old[index], address)
            # A new header looks like the one to its left.
            model = old.get(index) or (old[max(old)] if old and number == min(self.edits) else None)
            styled = model and (index in old or isinstance(value, str))
            cells[index] = _cell(row["prefix"], address, _attribute(model, "s") if styled else None, value)
        attributes = re.sub(r"""\sspans=["'][^"']*["']""", "", row["attributes"])
        inside = "".join(cells[index] for index in sorted(cells))
        return f"<{row['prefix']}row{attributes}>{inside}</{row['prefix']}row>"

    def _note_formula(self, cell: re.Match[str], address: str) -> None:
        formula = FORMULA.search(cell[0])
        if formula is None:
            return
        self.lost_formulas = True
        if _attribute(formula, "t") == "shared" and formula["inside"]:
            text = unescape(formula["inside"], {"&quot;": '"', "&apos;": "'"})
            self._shared[_attribute(formula, "si")] = Translator(f"={text}", address)
        elif ":" in (_attribute(formula, "ref") or ""):
            raise InputError(
                f"{self.grid.label}, cell {address}: its formula fills other cells too, so it can't be "
                "changed alone. Paste that column as values."
            )

    def _spell_out(self, cell: re.Match[str]) -> str:
        formula = FORMULA.search(cell[0])
        if formula is None or _attribute(formula, "si") not in self._shared:
            return cell[0]
        text = self._shared[_attribute(formula, "si")].translate_formula(_attribute(cell, "r"))
        return cell[0].replace(formula[0], f"<{cell['prefix']}f>{escape(text[1:])}</{cell['prefix']}f>")

    def _widen(self, dimension: re.Match[str]) -> str:
        _, _, right, bottom = range_boundaries(_attribute(dimension, "ref"))
        last = max(index for row in self.edits.values() for index in row)
        if last < right:
            return dimension[0]
        return (
            f'<{dimension["prefix"]}dimension ref="A1:{column_letter(last)}{max(bottom, *self.grid.rows)}"/>'
        )


def _attribute(element: re.Match[str] | None, name: str) -> str | None:
    found = element and re.search(rf"""\s{name}=["']([^"']*)""", element["attributes"])
    return found[1] if found else None


def _cell(prefix: str, address: str, style: str | None, value: Any) -> str:
    start = f'<{prefix}c r="{address}"' + (f' s="{style}"' if style else "")
    if value is None:
        return f"{start}/>"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{start}><{prefix}v>{value}</{prefix}v></{prefix}c>"
    text = f"<{prefix}t>{escape(str(value))}</{prefix}t>"
    return f'{start} t="inlineStr"><{prefix}is>{text}</{prefix}is></{prefix}c>'


def _recalculated_on_opening(xml: str) -> str:
    """Saved results that depend on a changed cell are now stale."""
    request = f' calcId="{RECALCULATE}" fullCalcOnLoad="1"'
    if found := CALCULATION.search(xml):
        if _attribute(found, "fullCalcOnLoad") in ("1", "true"):
            return xml
        others = re.sub(r"""\s(calcId|fullCalcOnLoad)=["'][^"']*["']""", "", found["attributes"])
        return xml.replace(found[0], f"<{found['prefix']}calcPr{request}{others}/>")
    # The format fixes the order of a workbook's elements.
    before = _element("(?:sheets|functionGroups|externalReferences|definedNames)")
    last = list(before.finditer(xml))[-1]
    return f"{xml[: last.end()]}<{last['prefix']}calcPr{request}/>{xml[last.end() :]}"
