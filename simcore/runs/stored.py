"""Runs that an earlier command stored, read without playing anything."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from simcore.errors import InputError
from simcore.games.contract import RuleSet, find_game
from simcore.inputs.rules import rules_from_json
from simcore.runs.run import read_frames
from simcore.runs.store import FolderStore

if TYPE_CHECKING:
    import pandas as pd


class StoredRun:
    """A folder of Parquet chunks with its manifest."""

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
        }

    def remove(self) -> None:
        self._store.remove()

    def __repr__(self) -> str:
        return f"StoredRun({str(self.folder)!r}, {self.games:,} games)"
