"""Taking a sheet of changes into the designer's own files."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

import tomlkit

from simcore.asking.options import DEFAULT_OUT
from simcore.errors import InputError, nearest
from simcore.files import path_of, write_whole
from simcore.games.contract import Game, find_game
from simcore.games.folders import GAME_FILE
from simcore.inputs.change_sheets import SUFFIX, Edit, read_sheet
from simcore.inputs.changes import Cell, find_key
from simcore.inputs.rules import change_rules, load_rules, value_of
from simcore.inputs.toml_files import toml_text
from simcore.inputs.values import fold
from simcore.inputs.workspaces import workspace_rules
from simcore.inputs.write_back import edited_files
from simcore.reporting.text import counted, harmless

KEPT = "before-adopt"  # a folder beside each changed file


@dataclass(frozen=True, repr=False)
class Adoption:
    changes: tuple[Edit, ...]
    files: Mapping[Path, Path]  # each changed file, and where its old content is

    def to_dict(self) -> dict[str, Any]:
        return {
            "changes": [{"key": each.name, "old": each.old, "new": each.new} for each in self.changes],
            "files": [{"file": str(file), "kept": str(kept)} for file, kept in self.files.items()],
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2)

    def __repr__(self) -> str:
        if not self.changes:
            return "Nothing was changed: your files have all of these changes already."
        lines = [f"  {each.name}: {each.old or 'empty'} → {each.new or 'empty'}" for each in self.changes]
        lines += [f"Changed {file}. The old one is {kept}." for file, kept in self.files.items()]
        return harmless("\n".join([f"Made {counted(len(self.changes), 'change')}:", *lines]))


def adopt(
    sheet: str | PathLike[str] = DEFAULT_OUT,
    *,
    only: Iterable[str] = (),
    skip: Iterable[str] = (),
    rules: str | PathLike[str] | None = None,
) -> Adoption:
    """Make the changes that `tune`, `advice` or a report found in your own files, and keep the old ones.

    `sheet` is a sheet of changes, or a folder of them. `only` and `skip` name cards, or keys.
    Outside a workspace, `rules` is the rule file that names your tables.
    """
    path = path_of(sheet)
    sheets = sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path] * path.exists()
    if not sheets:
        raise InputError(
            f"There is no sheet of changes at {path}. Run `simcore tune` first, or name its sheet."
        )
    edits = _chosen({place: edit for each in sheets for place, edit in read_sheet(each).items()}, only, skip)
    contents: dict[Path, bytes] = {}
    made = []
    for name in dict.fromkeys(edit.game for edit in edits.values()):
        file = path_of(rules) if rules else workspace_rules(name)
        game = _game(name, file.parent if file else Path())
        if not (file or game.folder):
            raise InputError(
                f"No workspace here has rules for {game.title}. Name your rule file with --rules."
            )
        made += _edit(
            game, file, {place: each for place, each in edits.items() if each.game == name}, contents
        )
    kept = {file: _keep(file) for file in contents}
    for file, content in contents.items():
        write_whole(file, content)
    return Adoption(tuple(made), kept)


def _game(name: str, folder: Path) -> Game:
    own = find_game(folder) if (folder / GAME_FILE).is_file() else None
    return own if own and own.answers_to(name) else find_game(name)


def _chosen(edits: dict[str, Edit], only: Iterable[str], skip: Iterable[str]) -> dict[str, Edit]:
    def named(names: Iterable[str]) -> set[str]:
        places = set()
        for name in [names] if isinstance(names, str) else names:
            found = {
                place for place, each in edits.items() if fold(name) in (fold(each.card), fold(each.name))
            }
            if not found:
                valid = dict.fromkeys(each.card or each.name for each in edits.values())
                raise InputError(f"The sheet has no change for '{name}'. {nearest(name, valid)}")
            places |= found
        return places

    wanted = (named(only) or set(edits)) - named(skip)
    return {place: edit for place, edit in edits.items() if place in wanted}


def _edit(game: Game, file: Path | None, edits: dict[str, Edit], contents: dict[Path, bytes]) -> list[Edit]:
    """Put the new content of each file in `contents`, and give the edits that were still to be made."""
    rules, made, problems = load_rules(game, file), [], []
    sources = {key: value_of(rules, key) for key, table in rules.tables.items() if table.path}
    in_tables = load_rules(game, None, sources)
    cells: dict[str, dict[tuple[str, str], str]] = {}
    lines = {}
    for place, edit in edits.items():
        try:
            old, new = (
                value_of(change_rules(rules, {edit.name: each}), edit.name) for each in (edit.old, edit.new)
            )
        except InputError as error:
            problems.append(f"{place}: {error}")
            continue
        now, target = value_of(rules, edit.name), find_key(game, edit.name)
        if now == new:
            continue
        if now not in (old, None):  # an empty cell may be shown as what it plays as
            problems.append(f"{place}: {edit.name} is {now} now, and was {old}. Tune again, or --skip it.")
        made.append(edit)
        if (
            isinstance(target, Cell)
            and (game.folder or rules.tables[target.spec.key].path != target.spec.bundled)
            and value_of(in_tables, edit.name) == now  # or else the rule file overrides it
        ):
            cells.setdefault(target.spec.key, {})[target.name, str(target.column)] = edit.new
        else:
            lines[edit.name] = "" if new is None else new
    if problems:
        raise InputError(*problems, "Nothing was changed.")
    change_rules(rules, {edit.name: edit.new for edit in made})  # they must be sound together too
    contents |= edited_files(rules, cells, contents)
    if lines:
        if file is None:
            raise InputError(f"{min(lines)} goes in a rule file. Name yours with --rules.")
        contents[file] = _with_lines(game, file, lines)
    return made


def _with_lines(game: Game, file: Path, lines: Mapping[str, Any]) -> bytes:
    """A key that the file has, in any spelling, is changed where it stands."""
    document, left = tomlkit.parse(toml_text(file)), {fold(key): key for key in lines}

    def walk(table: Any, prefix: str) -> None:
        for name, value in list(table.items()):
            if isinstance(value, Mapping):
                walk(value, f"{prefix}{name}.")
            elif key := left.pop(fold(prefix + name), None):
                table[name] = lines[key]

    walk(document, "")
    document.update({key: lines[key] for key in left.values()})
    return tomlkit.dumps(document).encode()


def _keep(file: Path) -> Path:
    names = (f"{file.stem}-{datetime.now():%Y-%m-%d}-{number}{file.suffix}" for number in count(1))
    kept = next(path for name in names if not (path := file.parent / KEPT / name).exists())
    write_whole(kept, file.read_bytes())
    return kept
