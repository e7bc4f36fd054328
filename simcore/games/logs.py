"""How a game's log is read into columns, for `record`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

NUMBERS = ("subject", "target", "amount")
YES_OR_NO = (False, True)
SHORT = range(-(1 << 15), 1 << 15)  # as meanings: a number that fits in 16 bits, and stands for itself


class Cell(NamedTuple):
    """Where one of a line's numbers goes."""

    column: str
    # What each number stands for: texts, numbers, or False and True. Any other number leaves the cell empty.
    meanings: Mapping[int, Any] | Sequence[Any] | None = None
    when: tuple[str, int] | None = None  # it means this only if another number is so: ("target", EATEN)


Cells = str | Cell | list[Cell]  # a text is a column that takes the number as it is


class Line(NamedTuple):
    """A kind of line in the log: its name, and where each of its three numbers goes, if anywhere."""

    name: str
    subject: Cells = ""
    target: Cells = ""
    amount: Cells = ""

    def cells(self) -> list[tuple[str, Cell]]:
        found = []
        for number in NUMBERS:
            given = getattr(self, number)
            cells = given if isinstance(given, list) else [Cell(given) if isinstance(given, str) else given]
            found += [(number, cell) for cell in cells if cell.column]
        return found


@dataclass(frozen=True)
class Log:
    """By the `kind` that `note` is given, which is from 0 to 249. Other kinds are not recorded."""

    events: Mapping[int, Line]
    # Lines whose numbers are columns of `turns`: 0 in a turn without one. `score` replaces the machine's.
    turns: Mapping[int, Line] = field(default_factory=dict)
