"""Which row of a grid is its header, and which of its cells names each of a table's columns."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from simcore.games.formulas.reading import FormulaError, read_formula
from simcore.games.schema import TableSpec
from simcore.inputs.columns import NAME, Column, columns_of, spelling_of
from simcore.inputs.grid import HEADER_WITHIN, Grid, column_letter
from simcore.inputs.values import Prose, closest, is_blank, is_empty, shown

_SIGNS = re.compile(r"[<>=≥≤≠*]|\w\(")  # text with one was meant as a formula
# Card-making programs leave a row out by such a column.
_SWITCHES = frozenset(
    {"skip", "cut", "exclude", "excluded", "include", "enabled", "disabled", "active", "omitir", "activa"}
)


def header_row(spec: TableSpec, grid: Grid) -> int:
    """The first of the top rows that names the most of our columns, or 0 if there is none."""
    columns = columns_of(spec)
    fits = {
        number: (columns.fit(row), columns.fit(row, usual=False))
        for number, row in islice(grid.rows.items(), HEADER_WITHIN)
    }
    best = max(fits, key=fits.__getitem__, default=0)
    # One match alone may be a card's word, such as the effect `points`.
    return best if best and (fits[best][0] > 1 or NAME in map(columns.find, grid.rows[best])) else 0


def required(spec: TableSpec) -> list[str]:
    return list(dict.fromkeys(("name", *spec.required)))


def missing_columns(spec: TableSpec, grid: Grid) -> list[str]:
    return read_header(spec, grid).missing


@dataclass
class Header:
    spec: TableSpec
    grid: Grid
    row: int
    places: dict[Column, int] = field(default_factory=dict)
    guessed: dict[Column, int] = field(default_factory=dict)  # those under a usual name, and not their own
    warnings: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    _told: set[int] = field(default_factory=set)  # the columns that a message is about already

    @property
    def cells(self) -> list[Any]:
        return self.grid.rows.get(self.row, [])

    @property
    def missing(self) -> list[str]:
        return [name for name in required(self.spec) if name not in map(str, self.places)]

    def read(self) -> None:
        self._place_doubtful()
        self._place_named()
        self._place_usual()
        self._tell_missing()
        self._tell_unread()
        self.places = dict(sorted(self.places.items(), key=lambda place: place[1]))

    def _title(self, index: int) -> str:
        return f"{shown(self.cells[index])}, in column {column_letter(index)}"

    def _tell(self, found: list[str], index: int, text: str) -> None:
        self._told.add(index)
        where = f"{self.grid.label}, row {self.row}, column {column_letter(index)}"
        found.append(f"{where}: {shown(self.cells[index])} {text}")

    def _unread(self) -> list[int]:
        taken = {*self.places.values(), *self._told}
        return [index for index in range(len(self.cells)) if index not in taken]

    def _place(self, column: Column, index: int, *, guessed: bool = False) -> None:
        may_be_notes = column.base in self.spec.newer or (guessed and str(column) not in required(self.spec))
        if may_be_notes and (why := self._why_notes(column, index)):
            self._tell(self.warnings, index, f"is ignored, as it seems to hold notes. {why}")
        elif column in self.places:
            other = f", as in {Column(column.base, column.group + 1)}." if column.group else "."
            self._tell(
                self.problems,
                index,
                f"is a second '{column}' column, after column {column_letter(self.places[column])}. "
                f"Remove or rename one of them{other}",
            )
        else:
            self.places[column] = index
            if guessed:
                self.guessed[column] = index

    def _place_doubtful(self) -> None:
        """A name with two meanings has its second only if another column takes the first."""
        columns = columns_of(self.spec)
        meanings = [columns.find(cell) or columns.usual(cell) for cell in self.cells]
        for index, cell in enumerate(self.cells):
            first, second = meanings[index], columns.doubtful.get(spelling_of(cell))
            if first is None or second is None or second in meanings:
                continue
            rivals = [place for place, each in enumerate(meanings) if each == first and place != index]
            # An amount comes after its effect.
            leads = not any(each and each.group for each in meanings[:index])
            if rivals and (leads or str(second) in required(self.spec)):
                self._place(second, index, guessed=True)
                meanings[index] = second
                doubt = f"is read as '{second}', and {self._title(rivals[0])}, as '{first}'."
                self._tell(self.warnings, index, f"{doubt} Rename it '{second}' if that is right.")
            elif (rivals or leads) and str(second) not in required(self.spec):
                self._place(first, index)
                ignored = f" {self._title(rivals[0])}, is ignored." if rivals else ""
                self._tell(
                    self.warnings, index, f"is read as '{first}'.{ignored} Rename it '{first}' or '{second}'."
                )

    def _place_named(self) -> None:
        for index in self._unread():
            if column := columns_of(self.spec).find(self.cells[index]):
                self._place(column, index)

    def _place_usual(self) -> None:
        """A usual name counts only if the table has no other for that column."""
        columns = columns_of(self.spec)
        offers: dict[Column, list[int]] = {}
        for index in self._unread():
            if (column := columns.usual(self.cells[index])) and column not in self.places:
                offers.setdefault(column, []).append(index)
        lead = next(iter(columns.repeated), "")
        for column, indexes in sorted(offers.items(), key=lambda offer: offer[0].base != lead):
            if column.group > 1 and column.base != lead and Column(lead, column.group) not in self.places:
                continue  # "Second order" alone is about animals
            if len(indexes) == 1:
                self._place(column, indexes[0], guessed=True)
            elif str(column) not in required(self.spec):
                self._told.update(indexes)
                doubt = f"is ignored, and so is {self._title(indexes[1])}."
                self._tell(self.warnings, indexes[0], f"{doubt} Rename the one that is '{column}'.")

    def _tell_missing(self) -> None:
        for name in self.missing:
            self.problems.append(
                f"{self.grid.label}, row {self.row}: there is no '{name}' column. {self._where_to_look(name)}"
            )

    def _where_to_look(self, name: str) -> str:
        columns, unread = columns_of(self.spec), self._unread()
        for row in (self.row - 1, self.row + 1):
            for index, cell in enumerate(self.grid.rows.get(row, [])):
                if str(columns.find(cell)) == name and index not in self.places.values():
                    return (
                        f"The header seems to take two rows, with {shown(cell)} in "
                        f"{column_letter(index)}{row}. Put every column's name in one row."
                    )
        for column, index in self.places.items():
            if str(columns.doubtful.get(spelling_of(self.cells[index]))) == name:
                return (
                    f"Is it {self._title(index)}? That is read as '{column}'. "
                    f"Rename it '{name}' if it is, and '{column}' if it isn't."
                )
        own = [index for index in unread if not is_empty(self.cells[index])]
        if near := [index for index in own if str(columns.look_alike(str(self.cells[index]))) == name]:
            self._told.update(near)
            return f"Is it {', or '.join(map(self._title, near))}? Rename that."
        need = f"the {self.spec.key} need {', '.join(required(self.spec))}."
        if not own:
            return f"Add it: {need}"
        yours = ", ".join(f"{shown(self.cells[index])} ({column_letter(index)})" for index in own[:12])
        return f"If it is among your columns {yours}{'…' * (len(own) > 12)}, rename that. Or add it: {need}"

    def _tell_unread(self) -> None:
        columns, above = columns_of(self.spec), self.grid.rows.get(self.row - 1, [])
        for index in self._unread():
            cell = self.cells[index]
            if is_empty(cell):
                meant = columns.find(above[index]) if index < len(above) else None
                if meant and meant not in self.places and not self.missing and self._filled(index):
                    self.warnings.append(
                        f"{self.grid.label}, row {self.row}, column {column_letter(index)}: this column is "
                        f"ignored, as its name {shown(above[index])} is a row too high. Move it down."
                    )
            elif spelling_of(cell) in _SWITCHES and self._filled(index):
                self._tell(self.warnings, index, "is ignored. To leave a row out, start its name with #.")
            elif (meant := columns.look_alike(str(cell))) and meant not in self.places:
                self._tell(self.warnings, index, f"is ignored. Did you mean '{meant}'?")

    def _filled(self, index: int) -> dict[int, Any]:
        """A column's values by row, less the header's repeats."""
        return {
            row: cells[index]
            for row, cells in self.grid.rows.items()
            if row > self.row and index < len(cells) and not is_blank(cells[index])
            if cells[index] != self.cells[index]
        }

    def _why_notes(self, column: Column, index: int) -> str:
        """Notes are a second column of one name, or one with half its cells nothing like its values."""
        if column in self.places:
            return f"Column {column_letter(self.places[column])} is read in its place."
        together = self.spec.together
        if column.base in together:
            for place, other in enumerate(map(columns_of(self.spec).find, self.cells)):
                if other and other.base == together[0]:
                    filled, prose, _ = self._faults(other, place)
                    if 2 * len(prose) < filled:
                        return ""
        filled, prose, slips = self._faults(column, index)
        if column.base in together[1:]:
            return next(iter(prose + slips), "")
        return prose[0] if prose and 2 * len(prose) >= filled else ""

    def _faults(self, column: Column, index: int) -> tuple[int, list[str], list[str]]:
        """How many cells are filled, those that are nothing like the column's values, and the slips."""
        columns, filled = columns_of(self.spec), self._filled(index)
        prose: list[str] = []
        slips: list[str] = []
        for row, cell in filled.items():
            try:
                value = columns.value(column, cell)
                is_text = isinstance(value, str) and not columns.kinds[column.base].choices
                if is_text and not _SIGNS.search(value):
                    read_formula(value, self.spec.names)
            except ValueError as fault:
                far = isinstance(fault, Prose | FormulaError) or not isinstance(cell, str | int | float)
                if isinstance(fault, FormulaError):  # unless each of its words is nearly one of ours
                    known = [*(name.word for name in self.spec.names), "and", "or", "not"]
                    far = not all(closest(word, known, 0.75) for word in str(cell).lower().split())
                (prose if far else slips).append(f"In row {row}, {fault}")
        return len(filled), prose, slips


def read_header(spec: TableSpec, grid: Grid) -> Header:
    header = Header(spec, grid, header_row(spec, grid))
    if not header.row:
        fault = "no header was found" if grid.rows else "it is empty"
        header.problems.append(
            f"{grid.label}: {fault}. The {spec.key} need a row of column names, with "
            f"{', '.join(spec.required)}, between commas, semicolons or tabs if the file is text."
        )
        return header
    header.read()
    return header
