"""A grid of cells, read as a table of cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.games.schema import CardTable, TableSpec
from simcore.inputs.columns import NAME, Column, RowError, columns_of
from simcore.inputs.grid import Grid, column_letter
from simcore.inputs.headers import read_header
from simcore.inputs.other_rows import number_in, other_rows
from simcore.inputs.sources import read_grid
from simcore.inputs.values import Unreadable, fold, is_blank, is_dash, is_empty, shown, tidy


@dataclass
class Reading:
    """A table's cards, and where each of them and each column is in its file."""

    spec: TableSpec
    grid: Grid
    header: int
    places: dict[Column, int] = field(default_factory=dict)
    guessed: dict[Column, int] = field(default_factory=dict)  # the places under a usual name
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

    def table(self) -> CardTable:
        titles = dict(enumerate(self.grid.rows.get(self.header, [])))
        rows = (cells for row, cells in self.grid.rows.items() if row > self.header)
        filled = {index for cells in rows for index, cell in enumerate(cells) if not is_blank(cell)}
        ignored = tuple(
            (column_letter(index), "" if is_empty(titles.get(index)) else shown(titles[index])[1:-1])
            for index in sorted(filled - set(self.places.values()))
        )
        read_as = tuple((tidy(titles[index]), str(column)) for column, index in self.guessed.items())
        cards = tuple(self.cards.values())
        return CardTable(cards, self.grid.path.absolute(), self.grid.sheet, ignored=ignored, read_as=read_as)


def read_table(spec: TableSpec, path: Path, sheet: str | None = None) -> tuple[CardTable, list[str]]:
    """The table and its warnings. Raises InputError with all of its problems."""
    reading = read_cards(spec, read_grid(spec, path, sheet))
    if reading.problems:
        raise InputError(*reading.problems)
    table = reading.table()
    return replace(table, example=path == spec.bundled or is_example(spec, table.cards)), reading.warnings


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
    header = read_header(spec, grid)
    warnings = [*grid.warnings, *header.warnings]
    reading = Reading(spec, grid, header.row, header.places, header.guessed, {}, warnings, header.problems)
    if reading.problems:
        return reading
    left_out = other_rows(header)
    reading.warnings += [f"{reading.place(row)}: {why}" for row, why in left_out.items() if why]
    rows = [row for row in grid.rows if row > reading.header and row not in left_out]
    if len(rows) > spec.most_rows:
        reading.problems.append(
            f"{grid.label}: {len(rows):,} {spec.key} are over the limit of {spec.most_rows:,}. Remove some."
        )
        return reading
    first_rows: dict[str, int] = {}
    for row in rows:
        if problem := _another_header(reading, row):
            reading.problems.append(f"{reading.place(row)}: {problem}")
            break  # each row below would only repeat it
        _read_row(reading, row, first_rows)
        _warn_of_marks(reading, row)
    if not rows:
        found = reading.warnings if spec.optional else reading.problems
        found.append(f"{grid.label}: there are no {spec.key} below the header. Add a row for each.")
    return reading


def _another_header(reading: Reading, row: int) -> str:
    columns, values = columns_of(reading.spec), reading.grid.rows[row]
    if columns.fit(values) < 2 or any(number_in(cell) is not None for cell in values):
        return ""
    with suppress(RowError):
        columns.card(reading.cells(row))
        return ""
    if row == reading.header + 1:
        return "the header seems to take two rows. Put every column's name in one row."
    return "this looks like the header of another table. Give each table a file or a sheet of its own."


def _read_row(reading: Reading, row: int, first_rows: dict[str, int]) -> None:
    cells, values = reading.cells(row), reading.grid.rows[row]
    width = len(reading.grid.rows[reading.header])
    if not all(map(is_empty, values[width:])):
        reading.problems.append(
            f"{reading.place(row)}: it has {len(values)} cells, and the header has {width}. "
            'Put quotation marks (") round any text or number that holds the separator.'
        )
        return
    alone = [column for column, cell in cells.items() if not is_blank(cell)] == [NAME]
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


def _warn_of_marks(reading: Reading, row: int) -> None:
    """Where the designer may see something other than what is played."""
    grid, fields = reading.grid, columns_of(reading.spec).fields
    struck = [column for column, index in reading.places.items() if (row, index + 1) in grid.struck]
    if row in grid.hidden or NAME in struck:
        reading.warnings.append(
            f"{reading.place(row)}: this row is {'hidden' if row in grid.hidden else 'struck out'}, "
            "and is still played. To leave it out, start its name with #."
        )
    elif struck:
        reading.warnings.append(f"{reading.place(row, struck[0])}: it is struck out, and is still read.")
    for column, cell in reading.cells(row).items():
        default = fields[column.base].default
        if is_dash(cell) and type(default) is int and default:  # a spreadsheet may show 0 as a dash
            reading.warnings.append(
                f"{reading.place(row, column)}: a dash is an empty cell, which is {default} here. "
                "Write 0 if you mean none."
            )
