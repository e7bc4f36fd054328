"""Reading a sheet of games that were played at a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from simcore.errors import InputError, nearest
from simcore.games.contract import RuleSet
from simcore.inputs.delimited import read_delimited
from simcore.inputs.grid import HEADER_WITHIN, MOST_WORKBOOK_BYTES, Grid, column_letter, read_bytes
from simcore.inputs.sources import open_workbook, split_source
from simcore.inputs.values import convert, fold, is_empty, kind_of, shown, tidy

HEADINGS = {
    "game": ("game", "partida"),
    "player": ("player", "jugador"),
    "score": ("score", "points", "puntos", "puntuación"),
    "cards": ("cards", "held", "traits", "cartas", "rasgos"),
}
NOTHING = ("none", "ninguna", "ninguno")
_COLUMN_OF = {fold(word): column for column, words in HEADINGS.items() for word in words}


@dataclass
class Played:
    """One game, by player."""

    row: int
    names: list[str] = field(default_factory=list)
    scores: list[int] = field(default_factory=list)
    cards: list[set[str] | None] = field(default_factory=list)  # None where nobody noted them

    @property
    def has_cards(self) -> bool:
        return None not in self.cards


def read_playtests(rules: RuleSet, source: str) -> tuple[list[Played], list[str]]:
    """The games, and the headings that were not read."""
    grid, games = _grid(source), dict[str, Played]()
    top = _header(grid)
    columns = [_COLUMN_OF.get(fold(str(cell))) for cell in grid.rows[top]]
    if twice := next((each for each in columns if each and columns.count(each) > 1), None):
        raise InputError(f"{grid.label}, row {top}: two columns give the {twice}. Rename one.")
    items = {fold(name): name for name in rules.game.items(rules)}
    for number, row in grid.rows.items():
        if number <= top:
            continue
        cells, column = dict(zip(columns, row, strict=False)), "game"
        try:
            game = games.setdefault(fold(_filled(cells, column, str)), Played(number))
            game.scores.append(_filled(cells, column := "score", int))
            game.cards.append(_cards(cells.get(column := "cards"), items))
            if not is_empty(name := cells.get(column := "player")):
                if fold(str(name)) in game.names:
                    raise ValueError(f"{shown(name)} is in this game twice. Give each game its own number.")
                game.names.append(fold(str(name)))
        except ValueError as error:
            raise InputError(
                f"{grid.label}, cell {column_letter(columns.index(column))}{number}: {error}"
            ) from None
    allowed = rules.game.players
    for game in games.values():
        if len(game.scores) not in allowed:
            raise InputError(
                f"{grid.label}, row {game.row}: {rules.game.title} is for {allowed[0]} to {allowed[-1]} "
                f"players, and this game has {len(game.scores)}. Give it one row for each player."
            )
    if not games:
        raise InputError(f"{grid.label} has no games. Add a row for each player of each game.")
    unread = (cell for cell, column in zip(grid.rows[top], columns, strict=True) if not column)
    return list(games.values()), [tidy(str(cell)) for cell in unread if not is_empty(cell)]


def _fit(row: Sequence[Any]) -> int:
    return len({_COLUMN_OF.get(fold(str(cell))) for cell in row} & {"game", "score"})


def _header(grid: Grid) -> int:
    """Its row, or 0."""
    return next((number for number, row in islice(grid.rows.items(), HEADER_WITHIN) if _fit(row) == 2), 0)


def _grid(source: str) -> Grid:
    path, title = split_source(source)
    content = read_bytes(path, MOST_WORKBOOK_BYTES)
    if book := open_workbook(path, content):
        titles = [each for each in book.parts if fold(each) == fold(title)] if title else book.visible
        if title and not titles:
            raise InputError(f"{path} has no sheet {shown(title)}. {nearest(title, book.parts)}")
        grids = [book.grid(each) for each in titles]
    else:
        grids = [read_delimited(path, content, _fit)]
    fitting = list(filter(_header, grids))
    if not fitting:
        raise InputError(
            f"{source} needs the columns game and score, with a row for each player of each game."
        )
    if len(fitting) > 1:
        raise InputError(
            f"{path} has several sheets of games. Name one, as in {path.name}:{fitting[0].sheet}"
        )
    return fitting[0]


def _filled(cells: dict[Any, Any], column: str, kind: type) -> Any:
    if is_empty(cells.get(column)):
        raise ValueError(f"the {column} is missing. Fill it in on every row.")
    return convert(cells[column], kind_of(kind))


def _cards(cell: Any, items: dict[str, str]) -> set[str] | None:
    if is_empty(cell):
        return None
    found = set()
    for part in [str(cell)] if fold(str(cell)) in items else re.split(r"[;\n]", str(cell)):
        for name in filter(
            fold, [part] if fold(part) in items else part.split(",")
        ):  # a name may hold a comma
            if fold(name) in items:
                found.add(items[fold(name)])
            elif fold(name) not in NOTHING:
                raise ValueError(f"these rules have no card {shown(name)}. {nearest(name, items.values())}")
    return found
