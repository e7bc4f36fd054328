"""Stored runs: listing, opening and clearing them."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from simcore.errors import InputError, nearest
from simcore.runs.run import RUNS_FOLDER
from simcore.runs.store import MANIFEST, read_manifest
from simcore.runs.stored import StoredRun


def list_runs(out: str | PathLike[str] = "reports/latest") -> list[StoredRun]:
    """The runs kept under an output folder."""
    folders = sorted(path.parent for path in Path(out, RUNS_FOLDER).glob(f"*/{MANIFEST}"))
    return [StoredRun(folder) for folder in folders if read_manifest(folder)]


def open_run(folder: str | PathLike[str]) -> StoredRun:
    """One stored run: its manifest, its rules and its rows."""
    return StoredRun(Path(folder))


def clear_runs(out: str | PathLike[str] = "reports/latest", names: Sequence[str] = ()) -> list[str]:
    """Delete the named runs, or all of them, and return their names. Other files are left alone."""
    runs = {run.folder.name: run for run in list_runs(out)}
    wanted = [names] if isinstance(names, str) else list(dict.fromkeys(names or runs))
    for name in wanted:
        if name not in runs:
            raise InputError(f"There is no run '{name}' in {out}. {nearest(name, runs)}")
    for name in wanted:
        runs[name].remove()
    return wanted
