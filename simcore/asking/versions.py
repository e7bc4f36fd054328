"""Versions of a rule set, as people name them: files, changes, or rule sets."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from simcore.asking.readers import listed
from simcore.asking.setup import Setup, warn_once
from simcore.engine.records import to_bytes
from simcore.errors import InputError
from simcore.files import path_of
from simcore.games.contract import Game, RuleSet
from simcore.inputs.changes import find_key, flattened, split_change
from simcore.inputs.headers import missing_columns
from simcore.inputs.rules import change_rules, differences, load_rules, read_rule_file, value_of
from simcore.inputs.sources import TABLE_SUFFIXES, read_grid, split_source
from simcore.inputs.values import fold, shown

BASE = "base"
Source = str | PathLike[str] | RuleSet | Mapping[str, Any]
Versions = Source | Sequence[Source] | Mapping[str, Source | Sequence[str]]
_HOW = "Give a rule file, a table file, or [NAME:]KEY=VALUE[;KEY=VALUE]."


@dataclass(frozen=True)
class Version:
    name: str
    rules: RuleSet
    text: str = ""  # its changes, as the command line takes them

    @property
    def argument(self) -> str:
        return self.text if self.name in (self.text, Path(self.text).name) else f"{self.name}:{self.text}"


def read_versions(setup: Setup, given: Versions) -> list[Version]:
    """Every version, checked as far as the game can be checked without playing."""
    if isinstance(given, Mapping):
        # {"rounds": 10} can only be one version's changes, and never a version called "rounds".
        named = [("", given)] if _are_changes(setup.game, given) else [*given.items()]
    else:
        named = [_split_name(setup.game, each) for each in listed(given)]
    versions = [make_version(setup, str(name), source) for name, source in named]
    taken = {BASE}
    for version in versions:
        if version.name in taken:
            raise InputError(
                f"Two versions are called {shown(version.name)}. Name one, as in NAME:{version.text}"
            )
        taken.add(version.name)
    return versions


def make_version(setup: Setup, name: str, source: Any) -> Version:
    try:
        if isinstance(source, RuleSet):
            rules, text = source, _spelled(setup.rules, source)
        elif isinstance(source, Mapping):
            rules, text = change_rules(setup.rules, source), _joined(flattened(source))
        else:
            parts = [part for each in listed(source) for part in _parts(each)]
            rules, text = _from_parts(setup, parts), ";".join(parts)
        setup.game.pack(rules, setup.players)
    except InputError as error:
        label = f"Version {shown(name)}: " if name else ""
        raise InputError(label + error.problems[0]) from None
    warn_once(rules.warnings)
    return Version(name or (Path(text).name if _is_file(text) else text) or "unchanged", rules, text)


def plays_alike(setup: Setup, rules: RuleSet) -> bool:
    """Whether the game is handed the very same numbers under these rules as under the setup's."""
    first, second = (to_bytes(setup.game.pack(each, setup.players)) for each in (setup.rules, rules))
    return first == second


def spelled(value: Any) -> str:
    """A value as --set takes it."""
    if isinstance(value, list | tuple):
        return ",".join(map(spelled, value)) or "none"
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _joined(changes: Iterable[tuple[str, Any]]) -> str:
    return ";".join(f"{key}={spelled(value)}" for key, value in changes)


def _spelled(base: RuleSet, rules: RuleSet) -> str:
    files = {key: value_of(rules, key) for key in rules.tables if value_of(rules, key) != value_of(base, key)}
    changed = [(each.key, each.new) for each in differences(base, rules) if _is_key(base.game, each.key)]
    return _joined([*((key, file) for key, file in files.items() if file), *changed])


def _is_key(game: Game, key: str) -> bool:
    try:
        return bool(find_key(game, key))
    except InputError:
        return False


def _are_changes(game: Game, given: Mapping[str, Any]) -> bool:
    return any(
        not _is_source(game, each) and any(_is_key(game, key) for key, _ in flattened({str(name): each}))
        for name, each in given.items()
    )


def _is_source(game: Game, source: Any) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and all(_is_source(game, each) for each in source)
    if isinstance(source, Mapping):
        return all(_is_key(game, key) for key, _ in flattened(source))
    return isinstance(source, RuleSet) or "=" in str(source) or str(source).lower().endswith(".toml")


def _is_file(text: str) -> bool:
    suffix = split_source(text)[0].suffix.lower()
    return suffix in (".toml", *TABLE_SUFFIXES) and ("=" not in text or split_source(text)[0].is_file())


def _split_name(game: Game, source: Any) -> tuple[str, Any]:
    """A colon also comes after a drive letter, before a sheet, and in the names of cards."""
    if not isinstance(source, str) or ":" not in source:
        return "", source
    name, _, rest = source.partition(":")
    in_key = "=" in name or ("=" in source and _is_key(game, split_change(game, source)[0]))
    in_path = _is_file(name) or (re.match(r"[A-Za-z]:[\\/]", source) and Path(source[:3]).is_dir())
    return ("", source) if in_key or in_path else (name.strip(), rest)


def _parts(source: Any) -> list[str]:
    if not isinstance(source, str | PathLike):
        raise InputError(f"{shown(source)} is not a version. {_HOW}")
    parts, pending = [], ""
    for piece in filter(str.strip, str(source).split(";")):
        pending += piece
        if "=" in pending or _is_file(pending.strip()):
            parts.append(pending.strip())
            pending = ""
        else:
            pending += ";"  # in a card's name
    if pending:
        raise InputError(f"{shown(pending[:-1])} is not a version. {_HOW}")
    return parts


def _from_parts(setup: Setup, parts: list[str]) -> RuleSet:
    rules, changes = setup.rules, []
    for part in parts:
        if not _is_file(part):
            changes.append(part)
        elif part.lower().endswith(".toml"):
            rules = _from_rule_file(setup, path_of(part))
        else:
            changes += [f"{key}={part}" for key in _tables_in(setup.game, part)]
    return change_rules(rules, changes)


def _from_rule_file(setup: Setup, file: Path) -> RuleSet:
    """It takes the place of --rules. What --set changes is kept, unless the file says otherwise."""
    own = {fold(key) for key, _ in flattened(read_rule_file(setup.game, file))}
    shared = setup.flags.get("set") or ()
    pairs = (
        flattened(shared)
        if isinstance(shared, Mapping)
        else (split_change(setup.game, each) for each in shared)
    )
    return load_rules(setup.game, file, {key: value for key, value in pairs if fold(key) not in own})


def _tables_in(game: Game, source: str) -> list[str]:
    """The tables that a file holds, by its columns. A workbook may hold several."""
    if not game.tables:
        raise InputError(f"{game.title} has no card tables, so {source} can't be a version of it.")
    lacking, refusals = {}, []
    for spec in game.tables:
        try:
            lacking[spec.key] = len(missing_columns(spec, read_grid(spec, *split_source(source))))
        except InputError as error:
            refusals.append(error)
    if not lacking:
        raise refusals[0]
    # With no fit, the nearest is read, and that says what it lacks.
    return [key for key, count in lacking.items() if not count] or [min(lacking, key=lacking.__getitem__)]
