"""The bundled tables as one workbook that is pleasant to edit."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation

from simcore.games.schema import TableSpec
from simcore.inputs.columns import OWN, Column, Columns, columns_of
from simcore.inputs.grid import column_letter
from simcore.inputs.tables import bundled_table
from simcore.inputs.values import Kind
from simcore.inputs.write_back import as_rows

WIDEST = 70


def starter_workbook(tables: Mapping[str, TableSpec]) -> bytes:
    """A sheet for each table, by these titles, with lists of words to pick from, and a guide."""
    book = Workbook()
    words = book.worksheets[0]  # a list typed into the cell's rule may be only 255 letters long
    words.title, words.sheet_state = "word lists", "hidden"
    guide = [["sheet", "column", "holds", "meaning"]]
    lists = 0
    for title, spec in tables.items():
        columns = columns_of(spec)
        rows = as_rows(spec, bundled_table(spec).cards, _every(columns))
        sheet = _add_sheet(book, title, rows)
        for index, column in enumerate(filter(None, map(columns.find, rows[0]))):
            kind, letter = columns.kinds[column.base], column_letter(index)
            if column.group < 2 or column.base.endswith(OWN):
                guide.append([title, str(column), _holds(kind), _meaning(columns, column.base)])
            if kind.base is str:
                sheet.column_dimensions[letter].number_format = "@"
            if choices := ("yes", "no") if kind.base is bool else kind.choices:
                for line, choice in enumerate(choices, 1):
                    words.cell(line, lists + 1, choice)
                source = f"'{words.title}'!${column_letter(lists)}$1:${column_letter(lists)}${len(choices)}"
                picker = DataValidation(type="list", formula1=source, allow_blank=True)
                picker.add(f"{letter}2:{letter}{spec.most_rows + 1}")
                sheet.add_data_validation(picker)
                lists += 1
    _add_sheet(book, "guide", guide)
    book.move_sheet(words, len(book.worksheets) - 1)
    book.active = 0
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _every(columns: Columns) -> list[Column]:
    """The card's columns, and those of two effects. The first effect's own are seldom needed."""
    first = [Column(base, 1) for base in columns.repeated if not base.endswith(OWN)]
    return [*map(Column, columns.single), *first, *(Column(base, 2) for base in columns.repeated)]


def _add_sheet(book: Workbook, title: str, rows: Sequence[Sequence[Any]]) -> Any:
    sheet = book.create_sheet(title)
    for index, values in enumerate(zip(*rows, strict=True)):
        longest = max(len(str(value or "")) for value in values)
        sheet.column_dimensions[column_letter(index)].width = min(max(longest + 3, 9), WIDEST)
        side = "right" if any(isinstance(value, int) for value in values) else "left"
        for line, value in enumerate(values, 1):
            cell = sheet.cell(line, index + 1, value)
            cell.alignment = Alignment(side, "top", wrap_text=longest > WIDEST, indent=1)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"  # never a formula or a date
    for line, row in enumerate(rows, 1):
        if wraps := max(len(str(value)) for value in row) // (WIDEST - 5):
            sheet.row_dimensions[line].height = 15 * (wraps + 1)
    for cell in sheet[1]:
        cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", "1F4E79")
    sheet.freeze_panes = "B2"
    return sheet


def _holds(kind: Kind) -> str:
    if kind.or_formula:
        return "a whole number or a formula"
    return ", ".join(kind.choices) or {int: "a whole number", bool: "yes or no"}.get(kind.base or str, "text")


def _meaning(columns: Columns, base: str) -> str:
    meaning = columns.fields[base].description or ""
    if base in columns.repeated and not base.endswith(OWN):
        meaning += f" A card's further ones go in {base}_2, {base}_3 and so on."
    return meaning.strip()
