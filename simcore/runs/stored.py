"""Runs that an earlier command stored, read without playing anything."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from simcore.errors import InputError
from simcore.games.contract import RuleSet, find_game
from simcore.inputs.rules import rules_from_json
from simcore.runs.manifest import KEYS, NewerFormat
from simcore.runs.run import read_frames
from simcore.runs.store import FolderStore, chunk_files, is_run, remove_run

if TYPE_CHECKING:
    import pandas as pd


class StoredRun:
    """A folder of Parquet chunks with its manifest."""

    problem: str | None = None  # why it can't be read
    is_newer = False  # in its format

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._store = FolderStore.open(folder)
        self.manifest: dict[str, Any] = self._store.manifest

    @property
    def games(self) -> int:
        """How many games are there from the first on, without a gap."""
        reached = 0
        for start, stop in sorted(self._store.chunks):
            if start != reached:
                break
            reached = stop
        return reached

    @property
    def complete(self) -> bool:
        """False for a run that was interrupted. The same command finishes it."""
        return self.games >= int(self.manifest["games"])

    @property
    def rules(self) -> RuleSet:
        folder = self.manifest.get("folder")  # of a game that isn't installed
        return rules_from_json(self.manifest["rules"], find_game(Path(folder)) if folder else None)

    def frames(self) -> Iterator[pl.DataFrame]:
        """The rows in order, in batches of bounded size."""
        if not self.complete:
            raise InputError(f"{self.folder} is unfinished. Run its command again to resume it.")
        return read_frames(self._store, 0, self.games)

    def to_polars(self) -> pl.DataFrame:
        return pl.concat(self.frames())

    def to_pandas(self) -> "pd.DataFrame":
        return self.to_polars().to_pandas()

    def describe(self) -> dict[str, Any]:
        return {
            "name": self.folder.name,
            **{key: self.manifest[key] for key in ("game", "experiment", "players", "seed", "version")},
            "strategies": [each["name"] for each in self.manifest["strategies"]],
            "games": sum(stop - start for start, stop in self._store.chunks),
            "complete": self.complete,
            "bytes": sum(path.stat().st_size for path in self._store.chunks.values()),
            "damaged": bool(self.problem) and not self.is_newer,
            "problem": self.problem,
        }

    def remove(self) -> None:
        remove_run(self.folder)

    def __repr__(self) -> str:
        return f"StoredRun({str(self.folder)!r}, {self.games:,} games)"


class UnreadableRun(StoredRun):
    """One whose manifest is damaged, or of a newer format. It can be listed, and never passes for whole."""

    def __init__(self, folder: Path, problem: str, *, is_newer: bool) -> None:
        self.folder, self.problem, self.is_newer = folder, problem, is_newer
        self.manifest = dict.fromkeys(KEYS) | {"strategies": []}
        self._store = FolderStore(folder, self.manifest)
        self._store.chunks = dict(chunk_files(folder))

    @property
    def complete(self) -> bool:
        return False

    @property
    def rules(self) -> RuleSet:
        raise InputError(str(self.problem))

    def frames(self) -> Iterator[pl.DataFrame]:
        raise InputError(str(self.problem))

    def remove(self) -> None:
        if self.is_newer:  # we don't know which files are its own
            raise InputError(str(self.problem))
        super().remove()

    def __repr__(self) -> str:
        return f"StoredRun({str(self.folder)!r}, {'of a newer format' if self.is_newer else 'damaged'})"


def stored_in(runs: Path) -> Iterator[StoredRun]:
    for folder in sorted(runs.glob("*")):
        with suppress(FileNotFoundError, PermissionError):  # just deleted, or not ours to look into
            if is_run(folder):
                try:
                    yield StoredRun(folder)
                except InputError as error:
                    yield UnreadableRun(folder, str(error), is_newer=isinstance(error, NewerFormat))
