"""A game, and a rule set of it. Games are found through the `simcore.games` entry point."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from simcore.engine.contract import Machine
from simcore.engine.records import Record
from simcore.errors import InputError, nearest
from simcore.games.parts import Events, Market, whole_numbers
from simcore.games.schema import CardTable, Settings, TableSpec


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    players: range
    settings: type[Settings]
    tables: tuple[TableSpec, ...]
    machine: Machine
    strategies: Path  # the folder of its bundled strategies, one NAME.py or NAME.toml each
    # The machine's rules record for so many players. Raises InputError for what it can't play.
    pack: Callable[["RuleSet", int], Record]
    # The names of the things that a player can hold, as `holds` and `view.barred` number them.
    items: Callable[["RuleSet"], tuple[str, ...]]
    # One row of a table (by its key), read back in plain words.
    describe_card: Callable[["RuleSet", str, Any], str]
    # What a reader of results must know: the assumed rules in force, and that cards are examples.
    caveats: Callable[["RuleSet"], tuple[str, ...]]
    turn_word: str = "turn"
    seat_names: tuple[str, ...] = ()  # where seats differ by more than the order of play
    market: Market | None = None
    events: Events | None = None
    # The cells of an item's row that the workbench can move, as they play.
    numbers: Callable[["RuleSet", Any], dict[str, int]] = whole_numbers
    barring: str = ""  # what becomes of a barred item, in a sentence


@dataclass(frozen=True)
class RuleSet:
    game: Game
    settings: Any  # of the game's Settings class
    tables: Mapping[str, CardTable]
    warnings: tuple[str, ...] = ()

    def cards(self, table: str) -> tuple[Any, ...]:
        return self.tables[table].cards


def game_names() -> list[str]:
    return sorted({entry.name for entry in entry_points(group="simcore.games")})


@cache
def find_game(name: str) -> Game:
    wanted = name.strip().casefold().replace("_", "-")
    for entry in entry_points(group="simcore.games", name=wanted):
        game: Game = entry.load()
        return game
    raise InputError(f"There is no game '{name}'. {nearest(name, game_names())}")
