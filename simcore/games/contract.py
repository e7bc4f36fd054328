"""A game, and a rule set of it. A game is found through the `simcore.games` entry point, or in its folder."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.engine.contract import Machine
from simcore.engine.records import Record
from simcore.errors import InputError, nearest
from simcore.files import path_of
from simcore.games import folders
from simcore.games.logs import Log
from simcore.games.parts import Events, Market, Sight, whole_numbers
from simcore.games.schema import CardTable, Settings, TableSpec

if TYPE_CHECKING:
    from simcore.games.narration import Narrator


def plain_action(rules: "RuleSet", view: Any, action: int) -> str:
    """Its kind and its numbers."""
    numbers = subject_of(action), target_of(action)
    return rules.game.machine.action_kinds[kind_of(action)].replace("_", " ") + f" {numbers}" * any(numbers)


@dataclass(frozen=True)
class Limit:
    """What a game has reached when its outcome is `capped`."""

    name: str = "a limit that the rules set"  # to follow "reached"
    advice: str = "Look for a rule that lets the game stall or grow without end."
    is_rule: bool = False  # it is part of the real game, so games that reach it are sound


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
    # (rules, view, action) -> str. A legal action in words, which tell it from the others.
    describe_action: Callable[["RuleSet", Any, int], str] = field(default=plain_action, kw_only=True)
    turn_word: str = "turn"
    seat_names: tuple[str, ...] = ()  # where seats differ by more than the order of play
    market: Market | None = None
    events: Events | None = None
    sight: Sight | None = None
    log: Callable[["RuleSet"], Log] | None = None  # its lines as columns. Without it, actions are recorded
    # The cells of an item's row that the workbench can move, as they play.
    numbers: Callable[["RuleSet", Any], dict[str, int]] = whole_numbers
    # Whether a rules record needs the functions marked `@extra`. If not, they are left out of its code.
    needs_extras: Callable[[Any], bool] = lambda packed: True
    limit: Callable[["RuleSet"], Limit] = field(default=lambda rules: Limit(), kw_only=True)
    barring: str = ""  # what becomes of a barred item, in a sentence
    narrator: "type[Narrator] | None" = None  # what tells a replay. Without one, it lists actions and scores
    folder: Path | None = None  # where it was found, if it isn't installed. `find_game` fills this in

    @property
    def address(self) -> str:
        """What finds this game again, in a command or in `find_game`. Two folders may share a `name`."""
        return self.name if self.folder is None else folders.typed(self.folder)

    def answers_to(self, name: str, beside: Path = Path()) -> bool:
        """Whether a file in `beside` means this game: by its name, however it is spaced, or by its folder."""
        same = re.sub("[ _-]", "", name).casefold() == self.name.replace("-", "")
        return same or str(self.folder) in (
            os.path.realpath(start / path_of(name)) for start in (beside, Path())
        )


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


def find_game(name: str | os.PathLike[str], beside: Path = Path()) -> Game:
    """An installed game by its name, or else the game in a folder, whose path starts from `beside`."""
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"A game is a name or a folder, not {name!r}. {nearest('', game_names())}")
    if isinstance(name, str) and (game := _installed(name.strip().casefold().replace("_", "-"))):
        return game
    path = beside / path_of(name)
    if str(name).strip() and os.path.isdir(path):  # noqa: PTH112 (a Path raises for a name that is too long)
        return _in_folder(path)
    if path.name == folders.GAME_FILE and path.is_file():
        return _in_folder(path.parent)
    if re.search(r"[/\\]", str(name)) or not isinstance(name, str):
        raise InputError(f"There is no folder {path}. Check the path to the game.")
    raise InputError(
        f"There is no game '{name}'. {nearest(name, game_names())} Your own is its folder's path."
    )


@cache
def _installed(name: str) -> Game | None:
    return next((entry.load() for entry in entry_points(group="simcore.games", name=name)), None)


_loaded: dict[Path, tuple[Game, dict[Path, bytes]]] = {}


def _in_folder(path: Path) -> Game:
    """It is loaded again after any edit to its code or its tables."""
    folder = path.resolve()
    if folder in _loaded and _loaded[folder][1] == _contents(folder, _loaded[folder][0].tables):
        return _loaded[folder][0]
    file = folders.game_file(folder)
    if file is None:
        raise InputError(
            f"The folder {path} is not a game: it has no {folders.GAME_FILE}. "
            "Name a game's folder, or start one with `simcore init DIR --new-game`."
        )
    before = _contents(folder, ())  # now, so that an edit made while it loads counts next time
    game = folders.run_game_file(folder, file).get("GAME")
    if not isinstance(game, Game):
        raise InputError(f"{file} describes no game. End it with GAME = Game(...).")
    if not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", str(game.name)) or game.name != str(game.name).casefold():
        raise InputError(f"{file}: {game.name!r} can't name a game. Use small letters, digits and hyphens.")
    # The paths in game.py are its folder's, wherever the command is run.
    tables = tuple(replace(spec, bundled=file.parent / spec.bundled) for spec in game.tables)
    game = replace(game, folder=folder, tables=tables, strategies=file.parent / game.strategies)
    _loaded[folder] = game, _contents(folder, tables) | before
    return game


def _contents(folder: Path, tables: tuple[TableSpec, ...]) -> dict[Path, bytes]:
    files = [*folders.sources(folder), *(spec.bundled for spec in tables)]
    return {file: file.read_bytes() for file in files if file.is_file() and os.access(file, os.R_OK)}
