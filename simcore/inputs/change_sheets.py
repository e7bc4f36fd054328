"""The sheet of changes that `tune` writes and `adopt` reads. A designer may edit it in between."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pydantic import Field

from simcore.errors import InputError
from simcore.games.contract import Game
from simcore.games.schema import Card, TableSpec
from simcore.inputs.sources import read_grid
from simcore.inputs.tables import read_cards
from simcore.inputs.toml_files import check_format
from simcore.inputs.write_back import csv_bytes

FORMAT = 1
SUFFIX = "-changes.csv"


class Edit(Card):
    name: str = Field(min_length=1, max_length=400)  # the cell's or the rule's key, as `--set` takes it
    card: str = ""
    old: str = ""
    new: str = ""
    game: str
    format: int


_REQUIRED = ("name", "old", "new", "game", "format")
_SPEC = TableSpec("changes", Edit, Path(), _REQUIRED, most_rows=2_000, optional=True, headers={"key": "name"})


def sheet_name(game: Game) -> str:
    return game.name + SUFFIX


def sheet_bytes(game: Game, rows: Iterable[Mapping[str, Any]]) -> bytes:
    columns = ("card", "what", "old", "new", "why", "text", "key")

    def typed(value: Any) -> Any:
        return int(value) if isinstance(value, str) and value.removeprefix("-").isdecimal() else value

    lines = (
        [*(typed(row[key]) if key in ("old", "new") else row[key] for key in columns), game.name, FORMAT]
        for row in rows
    )
    return csv_bytes([[*columns, "game", "format"], *lines])


def read_sheet(path: Path) -> dict[str, Edit]:
    """By the place of each row."""
    reading = read_cards(_SPEC, read_grid(_SPEC, path))
    if reading.problems:
        raise InputError(*reading.problems)
    for edit in reading.cards.values():
        check_format(path, edit.format, FORMAT)
    return {reading.place(row): edit for row, edit in reading.cards.items()}
