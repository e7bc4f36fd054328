"""Advice as a sheet: a row for each cell that changes, with any text of the designer's that it outdates."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import polars as pl

from simcore.asking.advice import Advice, Cell
from simcore.games.contract import RuleSet
from simcore.inputs.columns import columns_of
from simcore.inputs.sources import read_grid
from simcore.inputs.tables import read_cards
from simcore.stats.tables import table_of

_NUMBERS = "one two three four five six seven eight nine ten "
_NUMBERS += "uno dos tres cuatro cinco seis siete ocho nueve diez"
_DIGITS = {word: str(place % 10 + 1) for place, word in enumerate(_NUMBERS.split())}


def sheet_of(rules: RuleSet, advice: Advice) -> pl.DataFrame:
    cells = {cell: change for change in advice.changes for cell in change.cells}
    texts = dict(_outdated(rules, list(cells)))
    rows = [
        (cell.name, cell.label, *(None if each is None else str(each) for each in (cell.old, cell.new)))
        + (
            change.why if change.subject == cell.name else f"{change.subject} is {change.why}",
            texts.get(cell),
            cell.key,
        )
        for cell, change in cells.items()
    ]
    return table_of(rows, **dict.fromkeys(("card", "what", "old", "new", "why", "text", "key"), str))


def _numbers_in(text: str) -> Counter[str]:
    return Counter(_DIGITS.get(word, word) for word in re.findall(r"[0-9]+|[^\W\d]+", text.lower()))


def _outdated(rules: RuleSet, cells: Sequence[Cell]) -> Iterator[tuple[Cell, str]]:
    """A changed effect outdates the card's text. So does a cost, if no other cell explains its number."""
    for spec in rules.game.tables:
        table, columns = rules.tables[spec.key], columns_of(spec)
        own = [cell for cell in cells if cell.key.startswith(f"{spec.key}.") and cell.old is not None]
        if not own or table.path is None:
            continue
        reading = read_cards(spec, read_grid(spec, table.path, table.sheet))
        rows = {card.name: row for row, card in reading.cards.items()}
        for cell in (each for each in own if each.name in rows):
            row, column = rows[cell.name], cell.key.rpartition(".")[2]
            notes = (
                each
                for place, each in enumerate(reading.grid.rows[row])
                if place not in reading.places.values()
            )
            text = " / ".join(each for each in notes if isinstance(each, str) and " " in each.strip())
            others = [
                str(value)
                for key, value in columns.cells(reading.cards[row]).items()
                if str(key) not in (column, "name", "copies")
            ]
            unexplained = _numbers_in(text) - _numbers_in(" ".join(others))
            if text and (column not in ("cost", "copies") or str(cell.old) in unexplained):
                yield cell, text
