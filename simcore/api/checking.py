"""Every problem in a workspace or in one file, and its cards in plain words. No game is played."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from simcore.engine.strategy import Strategy
from simcore.errors import InputError
from simcore.games.contract import Game, RuleSet, find_game, game_names
from simcore.games.folders import GAME_FILE, importing_from, sources
from simcore.games.schema import TableSpec
from simcore.inputs import workspaces
from simcore.inputs.changes import Changes, changed_settings, find_key, flattened, source_of
from simcore.inputs.grid import MOST_WORKBOOK_BYTES, read_bytes, source_label
from simcore.inputs.receipts import TableRead, table_read
from simcore.inputs.rules import load_rules, read_rule_file
from simcore.inputs.sources import TABLE_SUFFIXES, read_grid, split_source, tables_in
from simcore.inputs.strategies import load_strategy
from simcore.inputs.strategy_modules import load_module
from simcore.inputs.tables import bundled_table, read_cards
from simcore.inputs.toml_files import read_toml, toml_warnings

DEEPEST = 3  # folders below the workspace
SKIPPED = frozenset({"reports", "before-adopt", "__pycache__", "node_modules", "site-packages"})
STUDY_KEYS = frozenset({"section", "sections", "defaults", "check"})
_DECLARES_STRATEGY = re.compile(rb"^@(\w+\.)*strategy\(", re.MULTILINE)
_DECLARES_GAME = re.compile(rb"\bGame\b.*^GAME\b", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class ReadBack:
    game: str
    table: str
    source: str
    cards: dict[str, str]  # each name's text
    title: str  # the game's
    read: TableRead


@dataclass
class Checker:
    files: list[Path] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    tables: list[ReadBack] = field(default_factory=list)
    _unplayable: list[str] = field(default_factory=list)  # the games' own words, with no place added
    _games: list[Game] = field(default_factory=lambda: list(map(find_game, game_names())))

    def check(self, path: Path) -> None:
        file, sheet = split_source(str(path))
        if not path.is_dir():
            with self._noting():
                read_bytes(file, MOST_WORKBOOK_BYTES)
                if not (self._game_around(file) or self._file(file, sheet, alone=True)):
                    raise InputError(
                        f"{file} is not a card table, a rule file, a study or a strategy. "
                        'A table needs a row of column names; a TOML file needs a line game = "GAME".'
                    )
            return
        files = sorted(_files_under(path), key=_turn)
        with self._noting():
            self._game_around(path)
        for folder in filter(None, map(_game_folder, files)):
            known = len(self.problems)
            with self._noting():
                self._game(folder)
            if len(self.problems) > known:  # each of its other files would only repeat that
                files = [file for file in files if folder.resolve() not in file.resolve().parents]
        for file in files:
            with self._noting():
                self._file(file, None, alone=False)
        if not self.files:
            self.problems.append(f"{path} has no tables, rules or strategies. `simcore init` makes some.")

    @contextmanager
    def _noting(self, prefix: str = "") -> Iterator[None]:
        try:
            yield
        except InputError as error:
            told = (*self.problems, *self._unplayable)  # a study repeats the problems of its rule files
            self.problems += [prefix + each for each in error.problems if not each.endswith(told)]

    def _game_around(self, path: Path) -> bool:
        """Meet the game whose folder this is in. If it is that game's own code or table, check the game."""
        path = path.resolve()
        folder = next(filter(None, (_game_folder(each / GAME_FILE) for each in path.parents[:2])), None)
        if folder is None:
            return False
        self._games.append(game := find_game(folder))
        if own := path in (*sources(folder), *(spec.bundled for spec in game.tables)):
            self._game(folder)
        return own

    def _game(self, folder: Path) -> None:
        self.files += map(_short, sources(folder))
        self._games.append(game := find_game(folder))
        rules, known = RuleSet(game, game.settings(), {}), len(self.problems)
        for spec in game.tables:
            rules = self._with_table(rules, spec, spec.bundled, None)
        if len(self.problems) == known:
            self._play_limits(rules, folder)
        for spec in game.tables:
            self._read_back(rules, spec)

    def _nearest_first(self, file: Path) -> list[Game]:
        return sorted(self._games, key=lambda game: game.folder not in file.resolve().parents)

    def _named(self, name: str, file: Path) -> Game:
        known = (game for game in self._nearest_first(file) if game.answers_to(name, file.parent))
        return next(known, None) or find_game(name, file.parent)

    def _file(self, file: Path, sheet: str | None, alone: bool) -> bool:
        """Whether it is one of ours."""
        if file.suffix.lower() == ".toml":
            return self._toml(file)
        if file.suffix.lower() == ".py":
            return self._script(file, alone)
        return (alone or file.suffix.lower() in TABLE_SUFFIXES) and self._table(file, sheet, alone)

    def _toml(self, file: Path) -> bool:
        self.files.append(file)
        if file.name == workspaces.FILE:
            for name in workspaces.read_workspace(file):
                self._named(name, file)
            return True
        data = read_toml(file)
        if data.keys() & STUDY_KEYS:
            self.warnings += toml_warnings(file)
            self._study(file)
            return True
        is_strategy = bool(data.keys() & {"base", "weights", "idea"})
        try:
            named = "game" in data and self._named(str(data["game"]), file)
            game = named or _game_that_fits(self._nearest_first(file), data, is_strategy)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        if game is None:
            self.files.pop()
        elif is_strategy:
            self.warnings += toml_warnings(file)
            load_strategy(game, str(file))
        else:
            self._rule_file(game, file)
        return game is not None

    def _study(self, file: Path) -> None:
        # Imported only now, so that checking a table never waits for them.
        from simcore.study.plan import plan_report

        for rules in (part.setup.rules for part in plan_report(file, {}).parts):
            self.warnings += rules.warnings
            self._games += [rules.game] * (rules.game not in self._games)
            for spec in rules.game.tables:
                if (path := rules.tables[spec.key].path) and _short(path) not in self.files:
                    self._read_back(rules, spec)

    def _rule_file(self, game: Game, file: Path) -> None:
        try:
            rules = load_rules(game, file)
        except InputError as error:
            self.problems += error.problems
            self._what_can_be_read(game, file)
            return
        self.warnings += rules.warnings
        self._play_limits(rules, file)
        for spec in game.tables:
            self._read_back(rules, spec)

    def _what_can_be_read(self, game: Game, file: Path) -> None:
        """The sound rows of a faulty rule file's tables: a warning there often explains a problem."""
        rules, changes = load_rules(game), Changes(game)
        with suppress(InputError):
            changes.add(read_rule_file(game, file), file)
            rules = replace(rules, settings=changed_settings(game, rules.settings, changes.settings))
        for spec in game.tables:
            with suppress(InputError):
                if spec.key in changes.files and (source := source_of(spec, changes.files[spec.key])):
                    self._read_back(self._with_table(rules, spec, *source), spec)

    def _with_table(self, rules: RuleSet, spec: TableSpec, file: Path, sheet: str | None) -> RuleSet:
        reading = read_cards(spec, read_grid(spec, file, sheet))
        self.problems += reading.problems
        self.warnings += reading.warnings
        table = reading.table()
        return replace(rules, tables={**rules.tables, spec.key: table})

    def _table(self, file: Path, sheet: str | None, alone: bool) -> bool:
        if _short(file) in self.files:
            return True
        games = {spec: game for game in self._nearest_first(file) for spec in game.tables}
        try:
            found, warnings = tables_in(list(games), file, sheet, loosely=alone)
        except InputError as error:
            if alone:
                raise
            self.warnings.append(f"{error} It was not checked.")  # it may be no table of ours
            return False
        self.warnings += warnings
        for spec, title in found:
            known = len(self.problems)
            rules = self._with_table(load_rules(games[spec]), spec, file, title)
            self._read_back(rules, spec)
            if len(self.problems) == known:
                self._play_limits(rules, file)
        if found and not alone and not self.problems:  # a faulty file may be the one that names it
            self.warnings.append(f"{file}: no rule file here names it, so it is played only through --set.")
        return bool(found)

    def _play_limits(self, rules: RuleSet, file: Path) -> None:
        refused: dict[str, list[int]] = {}
        for players in rules.game.players:
            try:
                rules.game.pack(rules, players)
            except InputError as error:
                for problem in error.problems:
                    refused.setdefault(problem, []).append(players)
        self._unplayable += refused
        for problem, counts in refused.items():
            some = len(counts) < len(rules.game.players)
            when = f", with {' or '.join(map(str, counts))} players" if some else ""
            self.problems.append(f"{file}{when}: {problem.removeprefix(f'{file.name}: ')}")

    def _read_back(self, rules: RuleSet, spec: TableSpec) -> None:
        game, table = rules.game, rules.tables[spec.key]
        if table.path is None or (not game.folder and table is bundled_table(spec)):
            return
        cards = {card.name: game.describe_card(rules, spec.key, card) for card in table.cards}
        source = source_label(_short(table.path), table.sheet)
        read_back = ReadBack(
            game.name, spec.key, source, cards, game.title, table_read(spec, table, _short(table.path))
        )
        self.files.append(_short(table.path))
        if read_back not in self.tables:
            self.tables.append(read_back)

    def _script(self, file: Path, alone: bool) -> bool:
        # Loading a file runs it, so one that declares no strategy is left alone.
        if not (alone or _DECLARES_STRATEGY.search(read_bytes(file))):
            return False
        self.files.append(file)
        with importing_from(next((game.folder for game in self._nearest_first(file) if game.folder), None)):
            members = vars(load_module(file)).items()
        found = {name: each for name, each in members if isinstance(each, Strategy) and not each.source}
        for name, each in found.items():
            with self._noting(f"{file}, {name}: "):
                load_strategy(self._named(each.game, file), f"{file}:{name}")
        return bool(found)


def _game_folder(file: Path) -> Path | None:
    """If this file describes a game. Loading it runs it, so any other game.py is left alone."""
    if file.name == GAME_FILE and file.is_file() and _DECLARES_GAME.search(file.read_bytes()):
        return file.resolve().parents[1] if file.with_name("__init__.py").is_file() else file.parent
    return None


def _game_that_fits(games: list[Game], data: dict[str, Any], is_strategy: bool) -> Game | None:
    """For a file that names no game: the one that knows the most of its keys."""

    def known_keys(game: Game) -> int:
        if is_strategy:
            with suppress(InputError, TypeError):
                weights = load_strategy(game, str(data.get("base", "balanced"))).weights
                return 1 + sum(name in weights for name in data.get("weights", ()))
            return 0
        count = 0
        for key, _ in flattened(data):
            with suppress(InputError):
                count += bool(find_key(game, key))
        return count

    fits = list(map(known_keys, games))
    return games[fits.index(max(fits))] if any(fits) else None


def _turn(file: Path) -> int:
    """Rule files, then studies, then the rest: a table is read with the rules that use it."""
    if file.suffix.lower() != ".toml":
        return 2
    with suppress(InputError):
        return int(bool(read_toml(file).keys() & STUDY_KEYS))
    return 0


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        deep = len(Path(parent).relative_to(folder).parts) >= DEEPEST
        folders[:] = sorted(name for name in folders if not (deep or name in SKIPPED or name[0] == "."))
        if "pyvenv.cfg" in names:
            folders.clear()
            continue
        files = (Path(parent, name) for name in sorted(names) if not name.startswith((".", "~$")))
        yield from filter(Path.is_file, files)


def _short(path: Path) -> Path:
    """One spelling for a file: from the current folder, if it is inside it."""
    whole, here = path.resolve(), Path.cwd().resolve()
    return whole.relative_to(here) if whole.is_relative_to(here) else whole
