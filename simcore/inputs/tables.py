"""A grid of cells, read as a table of cards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.games.formulas.reading import FormulaError, read_formula
from simcore.games.schema import CardTable, TableSpec
from simcore.inputs.columns import NAME, Column, RowError, columns_of
from simcore.inputs.grid import Grid, column_letter
from simcore.inputs.sources import header_row, missing_columns, read_grid
from simcore.inputs.values import (
    DASHES,
    SHEET_ERROR,
    Prose,
    Unreadable,
    closest,
    convert,
    fold,
    is_empty,
    shown,
    tidy,
)

TOTALS = frozenset({"total", "totals", "totales", "sum", "suma", "grandtotal", "subtotal"})
_SIGNS = re.compile(r"[<>=≥≤≠*]|\w\(")  # text with one was meant as a formula
_NOTE = re.compile("#(?! ?[0-9])")  # "#1" is a card's number


@dataclass
class Reading:
    """A table's cards, and where each of them and each column is in its file."""

    spec: TableSpec
    grid: Grid
    header: int
    places: dict[Column, int] = field(default_factory=dict)
    cards: dict[int, Any] = field(default_factory=dict)  # by row
    warnings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def cells(self, row: int) -> dict[Column, Any]:
        values = self.grid.rows[row]
        return {column: values[index] for column, index in self.places.items() if index < len(values)}

    def place(self, row: int, column: Column | None = None) -> str:
        where = f"{self.grid.label}, row {row}"
        if column in self.places:
            return f"{where}, column {column_letter(self.places[column])} ({column})"
        return where if column is None else f"{where}, column '{column}' (which the table lacks)"


def read_table(spec: TableSpec, path: Path, sheet: str | None = None) -> tuple[CardTable, list[str]]:
    """The table and its warnings. Raises InputError with all of its problems."""
    reading = read_cards(spec, read_grid(spec, path, sheet))
    if reading.problems:
        raise InputError(*reading.problems)
    cards = tuple(reading.cards.values())
    example = path == spec.bundled or is_example(spec, cards)
    return CardTable(cards, path.absolute(), reading.grid.sheet, example), reading.warnings


@cache  # an edited game comes with new specs
def read_bundled(spec: TableSpec) -> tuple[CardTable, list[str]]:
    return read_table(spec, spec.bundled)


def bundled_table(spec: TableSpec) -> CardTable:
    return read_bundled(spec)[0]


def is_example(spec: TableSpec, cards: Sequence[Any]) -> bool:
    """Whether a table grew out of the bundled one: they share half of the shorter one's names."""
    ours = {fold(card.name) for card in bundled_table(spec).cards}
    shared = len(ours & {fold(card.name) for card in cards})
    return shared > 0 and 2 * shared >= min(len(ours), len(cards))


def read_cards(spec: TableSpec, grid: Grid) -> Reading:
    """Read all that can be read. What is wrong is left in `problems`."""
    reading = Reading(spec, grid, header_row(spec, grid))
    if not reading.header:
        fault = "no header was found" if grid.rows else "it is empty"
        reading.problems.append(
            f"{grid.label}: {fault}. The {spec.key} need a row of column names, with "
            f"{', '.join(spec.required)}, between commas, semicolons or tabs if the file is text."
        )
        return reading
    _read_header(reading)
    if reading.problems:
        return reading
    rows = [row for row in grid.rows if row > reading.header and _is_card(reading, row)]
    if len(rows) > spec.most_rows:
        reading.problems.append(
            f"{grid.label}: {len(rows):,} {spec.key} are over the limit of {spec.most_rows:,}. Remove some."
        )
        return reading
    first_rows: dict[str, int] = {}
    for row in rows:
        _read_row(reading, row, first_rows)
    if not rows:
        found = reading.warnings if spec.optional else reading.problems
        found.append(f"{grid.label}: there are no {spec.key} below the header. Add a row for each.")
    return reading


def _read_header(reading: Reading) -> None:
    columns, grid = columns_of(reading.spec), reading.grid
    missing = missing_columns(reading.spec, grid)
    hints = {}
    for index, header in enumerate(grid.rows[reading.header]):
        where = f"{grid.label}, row {reading.header}, column {column_letter(index)}"
        column = columns.find(header)
        if column and column.base in reading.spec.newer and (why := _why_notes(reading, column, index)):
            reading.warnings.append(f"{where}: {shown(header)} is ignored, as it seems to hold notes. {why}")
        elif column in reading.places:
            reading.problems.append(
                f"{where}: {shown(header)} is a second '{column}' column, after column "
                f"{column_letter(reading.places[column])}. Remove or rename one of them"
                + (f", as in {Column(column.base, column.group + 1)}." if column.group else ".")
            )
        elif column is not None:
            reading.places[column] = index
        elif isinstance(header, str) and (meant := columns.look_alike(header)):
            if str(meant) in missing:
                hints[str(meant)] = f"Is it {shown(header)}, in column {column_letter(index)}? Rename that."
            else:
                reading.warnings.append(f"{where}: {shown(header)} is ignored. Did you mean '{meant}'?")
    for name in missing:
        hint = hints.get(name, f"Add it: the {reading.spec.key} need {', '.join(reading.spec.required)}.")
        reading.problems.append(f"{grid.label}, row {reading.header}: there is no '{name}' column. {hint}")


def _why_notes(reading: Reading, column: Column, index: int) -> str:
    """Notes are a second column of one name, or one in which half the cells are nothing like its values."""
    if column in reading.places:
        return f"Column {column_letter(reading.places[column])} is read in its place."
    together, header = reading.spec.together, reading.grid.rows[reading.header]
    if column.base in together:
        for place, other in enumerate(map(columns_of(reading.spec).find, header)):
            if other and other.base == together[0]:
                filled, prose, _ = _faults(reading, other, place)
                if 2 * len(prose) < filled:
                    return ""
    filled, prose, slips = _faults(reading, column, index)
    if column.base in together[1:]:
        return next(iter(prose + slips), "")
    return prose[0] if prose and 2 * len(prose) >= filled else ""


def _faults(reading: Reading, column: Column, index: int) -> tuple[int, list[str], list[str]]:
    """How many cells are filled, those that are nothing like the column's values, and the slips."""
    columns, filled = columns_of(reading.spec), 0
    prose: list[str] = []
    slips: list[str] = []
    kind = columns.kinds[column.base]
    for row, cells in reading.grid.rows.items():
        if row <= reading.header or index >= len(cells) or is_empty(cells[index]) or cells[index] in DASHES:
            continue
        filled += 1
        try:
            value = convert(cells[index], kind, columns.words)
            if isinstance(value, str) and not kind.choices and not _SIGNS.search(value):
                read_formula(value, reading.spec.names)
        except ValueError as fault:
            far = isinstance(fault, Prose | FormulaError) or not isinstance(cells[index], str | int | float)
            if isinstance(fault, FormulaError):  # unless each of its words is nearly one of ours
                known = [*(name.word for name in reading.spec.names), "and", "or", "not"]
                far = not all(closest(word, known, 0.75) for word in str(cells[index]).lower().split())
            (prose if far else slips).append(f"In row {row}, {fault}")
    return filled, prose, slips


def _is_card(reading: Reading, row: int) -> bool:
    """False for a note, the header again, or a row of totals."""
    columns = columns_of(reading.spec)
    filled = {column: cell for column, cell in reading.cells(row).items() if not is_empty(cell)}
    if all(columns.find(cell) == column for column, cell in filled.items()):
        return False
    marked = [tidy(str(cell)) for cell in (reading.grid.rows[row][0], filled.get(NAME, ""))]
    if any(_NOTE.match(text) and not SHEET_ERROR.fullmatch(text) for text in marked):
        if len(filled) > 1:
            reading.warnings.append(f"{reading.place(row)}: this row starts with #, and is left out.")
        return False
    has_words = any(columns.kinds[column.base].choices for column in filled)
    if fold(str(filled.get(NAME))).rstrip(":") in TOTALS and not has_words:
        reading.warnings.append(f"{reading.place(row)}: this looks like a row of totals, and is left out.")
        return False
    return True


def _read_row(reading: Reading, row: int, first_rows: dict[str, int]) -> None:
    cells, values = reading.cells(row), reading.grid.rows[row]
    width = len(reading.grid.rows[reading.header])
    if not all(map(is_empty, values[width:])):
        reading.problems.append(
            f"{reading.place(row)}: it has {len(values)} cells, and the header has {width}. "
            'Put quotation marks (") round any text or number that holds the separator.'
        )
        return
    alone = [column for column, cell in cells.items() if not is_empty(cell)] == [NAME]
    if alone and len(reading.places) > 1 and not isinstance(cells[NAME], Unreadable):
        reading.problems.append(
            f"{reading.place(row, NAME)}: {shown(cells[NAME])} is alone in its row. "
            "If it is a card, fill in its other cells. If it is a note or a heading, start it with #."
        )
        return
    name = "" if isinstance(cells.get(NAME), Unreadable) else tidy(str(cells.get(NAME) or "")).casefold()
    if name and first_rows.setdefault(name, row) != row:
        reading.problems.append(
            f"{reading.place(row, NAME)}: {shown(cells[NAME])} is also the name in row {first_rows[name]}. "
            "Give each row a name of its own."
        )
    try:
        reading.cards[row] = columns_of(reading.spec).card(cells)
    except RowError as error:
        reading.problems += [f"{reading.place(row, column)}: {fault}" for column, fault in error.faults]
    if row in reading.grid.hidden:
        reading.warnings.append(f"{reading.place(row)}: this row is hidden, and is still played.")
