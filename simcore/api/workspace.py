"""Making a workspace, and checking one."""

import json
import os
import shutil
import textwrap
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from simcore.api.checking import Checker, ReadBack
from simcore.errors import InputError
from simcore.files import path_of, write_whole
from simcore.games.contract import find_game, game_names
from simcore.inputs.starter import (
    NEW_GAME_COMMANDS,
    github_files,
    new_game_files,
    next_commands,
    starter_files,
)
from simcore.reporting.text import counted, harmless

WIDEST_NAME = 24


@dataclass(frozen=True, repr=False)
class Workspace:
    folder: Path
    written: tuple[str, ...]
    kept: tuple[str, ...]  # they were there already
    commands: tuple[str, ...]  # what to type next, in the folder

    def to_dict(self) -> dict[str, Any]:
        return {"folder": str(self.folder), "written": list(self.written), "kept": list(self.kept)}

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2)

    def __repr__(self) -> str:
        lines = []
        if self.written:
            lines += [f"Made in {self.folder}:", *(f"  {name}" for name in self.written), ""]
        if self.kept:
            lines += ["Already there, and left as they are:", *(f"  {name}" for name in self.kept), ""]
        place = f'"{self.folder}"' if " " in str(self.folder) else str(self.folder)
        commands = self.commands if place == "." else (f"cd {place}", *self.commands)
        if ".gitignore" not in (*self.written, *self.kept):
            lines += ["For a nightly report and comments on pull requests, run this again with --github.", ""]
        return "\n".join([*lines, "Edit a table and save it. Then:", *(f"  {each}" for each in commands)])


@dataclass(frozen=True, repr=False)
class Checkup:
    files: tuple[Path, ...]
    problems: tuple[str, ...]
    warnings: tuple[str, ...]
    tables: tuple[ReadBack, ...]

    @property
    def ok(self) -> bool:
        return not self.problems

    def to_dict(self) -> dict[str, Any]:
        cards = [
            {"game": table.game, "table": table.table, "source": table.source, "name": name, "text": text}
            for table in self.tables
            for name, text in table.cards.items()
        ]
        return {
            "ok": self.ok,
            "files": list(map(str, self.files)),
            "problems": list(self.problems),
            "warnings": list(self.warnings),
            "cards": cards,
            "tables_read": [{"game": each.game} | each.read.to_dict() for each in self.tables],
        }

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2)

    def __repr__(self) -> str:
        """The cards, and then the problems, so that those stay on the screen."""
        lines, width = [], max(shutil.get_terminal_size((110, 24)).columns, 60) - 1
        for table in self.tables:
            margin = min(max(map(len, table.cards), default=0), WIDEST_NAME) + 4
            lines.append(f"{table.source}: the {table.table} of {table.title}")
            for name, text in table.cards.items():
                lines += textwrap.wrap(
                    f"{f'  {name}':{margin - 2}}  {text}", width, subsequent_indent=" " * margin
                )
            lines += [
                *textwrap.wrap(
                    f"  Read {table.read.size}. {table.read.columns}", width, subsequent_indent="  "
                ),
                "",
            ]
        lines += [f"Warning: {warning}" for warning in self.warnings]
        lines += [f"Problem: {problem}" for problem in self.problems]
        counts = map(
            counted, map(len, (self.problems, self.warnings, self.files)), ("problem", "warning", "file")
        )
        return harmless("\n".join([*lines, "Found {} and {} in {}.".format(*counts)]))


def init(
    folder: str | PathLike[str], *, workbook: bool = False, new_game: bool = False, github: bool = False
) -> Workspace:
    """Make a workspace: tables, rule files, strategies, a study and notebooks. No file is overwritten.

    The tables are CSV files, or with `workbook` the sheets of one xlsx file.
    With `new_game`, the folder gets a small deck-building game instead, to be made into your own.
    With `github`, it also gets workflows for the nightly and for pull requests, and a .gitignore.
    """
    folder = path_of(folder)
    if new_game and workbook:
        raise InputError("A new game keeps its cards in a CSV file. Leave out --workbook.")
    games = [find_game(name) for name in game_names()]
    files = new_game_files() if new_game else starter_files(games, workbook)
    files |= github_files() if github else {}
    for parent in {parent for name in files for parent in (folder / name).parents}:
        if parent.exists() and not parent.is_dir():
            raise InputError(f"{parent} is a file, and the workspace needs a folder there. Name another.")
    kept = [name for name in files if os.path.lexists(folder / name)]
    written = sorted(files.keys() - kept, key=lambda name: ("/" in name, name))
    for name in written:
        write_whole(folder / name, files[name])
    return Workspace(
        folder, tuple(written), tuple(kept), NEW_GAME_COMMANDS if new_game else next_commands(games)
    )


def check(path: str | PathLike[str] = ".") -> Checkup:
    """All the problems of a workspace or of one file, and each card in plain words. Nothing is played."""
    checker = Checker()
    checker.check(path_of(path))
    return Checkup(
        tuple(dict.fromkeys(checker.files)),
        tuple(dict.fromkeys(checker.problems)),
        tuple(dict.fromkeys(checker.warnings)),
        tuple(checker.tables),
    )
