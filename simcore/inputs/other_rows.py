"""The rows below a header that are no cards: notes, headings, totals, spare rows and the header again."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import Any

from simcore.inputs.columns import NAME, Column, columns_of, spelling_of
from simcore.inputs.headers import Header
from simcore.inputs.values import SHEET_ERROR, Kind, convert, fold, is_blank, tidy

TOTALS = frozenset({"total", "totals", "totales", "sum", "suma", "grandtotal", "subtotal", "subtotals"})
_SUMMARIES = TOTALS | {"average", "avg", "promedio"}
# A name is a label if it has one of those, and otherwise only these.
_FILLERS = frozenset(
    {"grand", "sub", "all", "of", "the", "in", "number", "count", "size", "card", "cards", "copies", "deck"}
    | {"cost", "de", "del", "en", "el", "las", "general", "cartas", "copias", "mazo", "costo"}
)
_NOTE = re.compile("#(?! ?[0-9])")  # "#1" is a card's number
_COLOUR = re.compile("#([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)
_HEADING = re.compile(r"[-=*_~—–]{2,}.*[-=*_~—–]{2,}|.*:")
_COPIES = Column("copies")
_SURE_SUM = 10  # a smaller number may equal the sum of some rows by chance
_IS_TOTAL = "this looks like a row of totals, and is left out."
_IS_HEADING = "this looks like a heading, and is left out."


def other_rows(header: Header) -> dict[int, str]:
    """Each with its warning, if it needs one."""
    rows = _Rows(header)
    for row in rows.filled:
        if (why := rows.why_left_out(row)) is not None:
            rows.left_out[row] = why
        else:
            rows.cards.append(row)
    return rows.left_out


def number_in(cell: Any) -> float | None:
    with suppress(ValueError):
        return convert(cell, Kind(float))
    return None


class _Rows:
    def __init__(self, header: Header) -> None:
        self.header, self.grid, self.columns = header, header.grid, columns_of(header.spec)
        self.filled = {
            row: {
                column: cells[index]
                for column, index in header.places.items()
                if index < len(cells) and not is_blank(cells[index])
            }
            for row, cells in self.grid.rows.items()
            if row > header.row
        }
        self.numbers = {
            row: {
                column: number
                for column, cell in filled.items()
                if column != NAME and (number := number_in(cell)) is not None
            }
            for row, filled in self.filled.items()
        }
        self.left_out: dict[int, str] = {}
        self.cards: list[int] = []  # so far

    def why_left_out(self, row: int) -> str | None:
        filled = self.filled[row]
        if all(self._repeats_header(column, cell) for column, cell in filled.items()):
            return ""
        name = tidy(str(filled.get(NAME, "")))
        first = tidy(str(self.grid.rows[row][0]))
        marked = [name] if _COLOUR.fullmatch(first) else [name, first]
        if any(_NOTE.match(text) and not SHEET_ERROR.fullmatch(text) for text in marked):
            return "this row starts with #, and is left out." if len(filled) > 1 else ""
        typed = {column: cell for column, cell in filled.items() if not _is_nothing(cell)}
        if not typed:  # formulas and tick boxes, filled down past the last card
            return ""
        words = [column for column in typed if column != NAME and column not in self.numbers[row]]
        if any(self.columns.kinds[column.base].choices for column in words):
            labelled = not name and all(self._is_label(typed[column]) for column in words)
            return _IS_TOTAL if labelled else None
        if not name:
            labelled = any(map(self._is_label, self.grid.rows[row]))
            calculated = all(self._is_formula(row, column) for column in typed)
            return _IS_TOTAL if labelled or calculated or self._adds_up(row, hinted=True) else None
        if self._is_label(name):
            return _IS_TOTAL
        if words:
            return None
        if not typed.keys() - {NAME}:
            calculated = len(filled) > 1 and all(
                self._is_formula(row, each) for each in filled.keys() - {NAME}
            )
            return _IS_HEADING if calculated or row in self.grid.banners or _HEADING.fullmatch(name) else None
        named_so = bool(_SUMMARIES.intersection(_words(name)))
        copies = self.numbers[row].get(_COPIES, 0)
        if (
            named_so
            and copies >= _SURE_SUM
            and copies > max(self._column(self.cards, _COPIES), default=copies)
        ):
            return _IS_TOTAL
        hinted = named_so or bool(_HEADING.fullmatch(name)) or self._is_formula(row, _COPIES)
        return _IS_TOTAL if self._adds_up(row, hinted) else None

    def _repeats_header(self, column: Column, cell: Any) -> bool:
        title = self.header.cells[self.header.places[column]]
        return self.columns.find(cell) == column or spelling_of(cell) == spelling_of(title)

    def _is_label(self, cell: Any) -> bool:
        words = set(_words(cell)) if isinstance(cell, str) else set()
        return bool(words & _SUMMARIES) and words <= _SUMMARIES | _FILLERS | {self.header.spec.key}

    def _is_formula(self, row: int, column: Column) -> bool:
        return (row, self.header.places.get(column, -1) + 1) in self.grid.formulas

    def _column(self, rows: list[int], column: Column) -> list[float]:
        return [self.numbers[row][column] for row in rows if column in self.numbers[row]]

    def _adds_up(self, row: int, hinted: bool) -> bool:
        """Whether each of its numbers is a sum: of the cards above, of its section, or of the next one."""
        numbers = self.numbers[row]
        if not numbers or len(self.cards) > self.header.spec.most_rows:
            return False
        if not hinted and max(numbers.values()) < _SURE_SUM:
            return False
        fewest = 2 if hinted or numbers.get(_COPIES, 0) >= _SURE_SUM else 4
        start = max((each for each in self.left_out if each < row), default=0)
        below = (each for each in self.filled if each > row)
        following = list(takewhile(lambda each: len(self.filled[each]) > len(numbers) + 1, below))
        runs = [self.cards, [each for each in self.cards if each > start], following]
        return any(
            all(sum(self._column(run, column)) == number for column, number in numbers.items())
            for run in runs
            if len(run) >= fewest
        )


def _words(text: str) -> list[str]:
    return [fold(word) for word in re.findall(r"\w+", text.replace("_", " "))]


def _is_nothing(cell: Any) -> bool:
    return number_in(cell) == 0 or fold(str(cell)) in ("false", "falso")
