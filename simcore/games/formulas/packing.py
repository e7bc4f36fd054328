"""Formulas as the steps that `engine/formulas.py` follows."""

from collections.abc import Iterator

from simcore.engine import formulas
from simcore.engine.formulas import MOST_STEPS, Formula, Step
from simcore.engine.records import Row
from simcore.errors import InputError
from simcore.games.formulas.reading import read_formula
from simcore.games.formulas.terms import COMPARISONS, Names, Term

_SIGNS = ("neg", "not", "if", "+", "-", "*", "/", "min", "max", "and", "or", *COMPARISONS)
_KINDS = {"number": formulas.NUMBER, "name": formulas.NAME, "dice": formulas.DICE, "roll": formulas.ROLL}
_KINDS |= dict(zip(_SIGNS, range(formulas.NEGATIVE, formulas.UNEQUAL + 1), strict=True))


class FormulaPacker:
    """Fills a rule set's row of steps. Formulas that are alike share theirs."""

    def __init__(self, steps: Row[Step], names: Names) -> None:
        self._steps, self._names, self._count = steps, names, 0
        self._places: dict[str, tuple[int, int]] = {}

    def pack(self, formula: Formula, cell: int | str) -> None:
        if isinstance(cell, int):
            formula.number = cell
            return
        if cell not in self._places:
            start, words = self._count, [name.word for name in self._names]
            for term in _postfix(read_formula(cell, self._names)):
                if self._count == MOST_STEPS:
                    raise InputError(
                        f"The tables' formulas have over {MOST_STEPS:,} numbers, names and signs in all. "
                        "Shorten or remove some."
                    )
                step, self._count = self._steps[self._count], self._count + 1
                step.kind, step.dice = _KINDS[term.kind], term.number if term.kind == "dice" else 0
                step.value = words.index(term.word) if term.kind == "name" else term.sides or term.number
            self._places[cell] = start, self._count
        formula.start, formula.end = self._places[cell]


def _postfix(term: Term) -> Iterator[Term]:
    for place, part in enumerate(term.parts):
        yield from _postfix(part)
        if term.kind in ("min", "max") and 0 < place < len(term.parts) - 1:
            yield term
    yield term
