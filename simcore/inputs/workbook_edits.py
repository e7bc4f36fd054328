"""Changing cells inside an xlsx file. Only the sheet's XML is patched.

A round trip through openpyxl would drop every formula's saved result, and any shapes and text boxes.
"""

from collections.abc import Mapping
from typing import Any

from lxml import etree
from openpyxl.formula.translate import Translator
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries

from simcore.inputs.archives import parsed, refuse_array, repacked, serialized
from simcore.inputs.grid import Grid, column_letter
from simcore.inputs.workbook import RECALCULATE, Workbook, links_part

_BEFORE_CALCULATION = ("{*}sheets", "{*}functionGroups", "{*}externalReferences", "{*}definedNames")


def edit_workbook(book: Workbook, grid: Grid, edits: Mapping[int, Mapping[int, Any]]) -> bytes:
    """The workbook with new values, by row number and column index, in the grid's sheet."""
    assert grid.sheet is not None
    sheet = _Sheet(grid, parsed(book.archive, book.parts[grid.sheet]), edits)
    parts: dict[str, bytes | None] = {book.parts[grid.sheet]: serialized(sheet.edited())}
    if any(parsed(book.archive, part).find(".//{*}c/{*}f") is not None for part in book.parts.values()):
        main = parsed(book.archive, book.main_part)
        if _ask_to_recalculate(main):
            parts[book.main_part] = serialized(main)
    for kind, part in book.links.values():
        # Excel calls a file damaged if this index lists a cell with no formula. It makes a missing one anew.
        if kind == "calcChain" and sheet.lost_formulas:
            parts[part] = None
            for listing in ("[Content_Types].xml", links_part(book.main_part)):
                root = parsed(book.archive, listing)
                root[:] = [each for each in root if not any("calcChain" in text for text in each.values())]
                parts[listing] = serialized(root)
    return repacked(book.archive, parts)


class _Sheet:
    def __init__(self, grid: Grid, root: Any, edits: Mapping[int, Mapping[int, Any]]) -> None:
        self.grid, self.root = grid, root
        self.edits = {number: dict(row) for number, row in edits.items()}
        self.lost_formulas = False
        self._shared: dict[str, Translator] = {}  # filled-down formulas that lost their first cell

    def edited(self) -> Any:
        self._unmerge()
        self._refuse_arrays()
        number = 0
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            number = int(row.get("r", number + 1))
            if number in self.edits:
                self._edit_row(row, number)
        self._spell_out()
        self._widen()
        return self.root

    def _edited_in(self, area: str) -> list[str]:
        left, top, right, bottom = range_boundaries(area)
        return [
            f"{column_letter(index)}{number}"
            for number, row in self.edits.items()
            for index in row
            if top <= number <= bottom and left <= index + 1 <= right
        ]

    def _refuse_arrays(self) -> None:
        """Only its first cell holds such a formula, and it would overwrite the others."""
        for formula in self.root.iterfind(".//{*}c/{*}f[@ref]"):
            area = formula.get("ref")
            if formula.get("t") != "shared" and ":" in area and (covered := self._edited_in(area)):
                raise refuse_array(self.grid.label, covered[0])

    def _unmerge(self) -> None:
        """A cell that several cards share is split, when one of them gets a value of its own."""
        for group in self.root.findall("{*}mergeCells"):
            for merged in [each for each in group if self._edited_in(each.get("ref"))]:
                left, top, _, bottom = range_boundaries(merged.get("ref"))
                for number, row in self.grid.rows.items():
                    if top < number <= bottom:
                        self.edits.setdefault(number, {}).setdefault(left - 1, row[left - 1])
                group.remove(merged)
                group.set("count", str(len(group)))
            if not len(group):
                self.root.remove(group)

    def _edit_row(self, row: Any, number: int) -> None:
        cells: dict[int, Any] = {}
        index = -1
        for cell in row.findall("{*}c"):
            index = coordinate_to_tuple(cell.get("r"))[1] - 1 if cell.get("r") else index + 1
            cell.set("r", f"{column_letter(index)}{number}")
            cells[index] = cell
        # A new header looks like the one to its left.
        style = cells[index].get("s") if cells and number == min(self.edits) else None
        for index, value in self.edits[number].items():
            if index not in cells:
                cells[index] = _child(row, "c", r=f"{column_letter(index)}{number}")
                if style and isinstance(value, str):
                    cells[index].set("s", style)
            self._note_formula(cells[index])
            _fill(cells[index], value)
        row.attrib.pop("spans", None)
        row[:] = [*(cells[index] for index in sorted(cells)), *row.findall("{*}extLst")]

    def _note_formula(self, cell: Any) -> None:
        for formula in cell.iterfind("{*}f"):
            self.lost_formulas = True
            if formula.get("t") == "shared" and formula.text:
                self._shared[formula.get("si")] = Translator(f"={formula.text}", cell.get("r"))

    def _spell_out(self) -> None:
        for formula in self.root.iterfind(".//{*}c/{*}f[@si]"):
            if first := self._shared.get(formula.get("si")):
                formula.attrib.clear()
                formula.text = first.translate_formula(formula.getparent().get("r"))[1:]

    def _widen(self) -> None:
        last = max(index for row in self.edits.values() for index in row)
        for dimension in self.root.iterfind("{*}dimension"):
            _, _, right, bottom = range_boundaries(dimension.get("ref"))
            if last >= right:
                dimension.set("ref", f"A1:{column_letter(last)}{max(bottom, *self.grid.rows)}")


def _child(parent: Any, name: str, **attributes: str) -> Any:
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), attributes)


def _fill(cell: Any, value: Any) -> None:
    del cell[:]
    for key in set(cell.attrib) - {"r", "s"}:
        del cell.attrib[key]
    if isinstance(value, int | float) and not isinstance(value, bool):
        _child(cell, "v").text = str(value)
    elif value is not None:
        cell.set("t", "inlineStr")
        _child(_child(cell, "is"), "t").text = str(value)


def _ask_to_recalculate(main: Any) -> bool:
    """Saved results that depend on a changed cell are now stale. False if the workbook asks already."""
    calculation = main.find("{*}calcPr")
    if calculation is None:
        calculation = _child(main, "calcPr")
        list(main.iterchildren(*_BEFORE_CALCULATION))[-1].addnext(calculation)  # the format fixes the order
    if calculation.get("fullCalcOnLoad") in ("1", "true"):
        return False
    calculation.attrib.update({"calcId": RECALCULATE, "fullCalcOnLoad": "1"})
    return True
