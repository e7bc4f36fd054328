"""Stored runs: listing, opening and clearing them."""

import logging
from collections.abc import Sequence
from os import PathLike

from simcore.errors import InputError, nearest
from simcore.files import path_of
from simcore.room import mark_used
from simcore.runs.run import RUNS_FOLDER
from simcore.runs.stored import StoredRun, stored_in


def list_runs(out: str | PathLike[str] = "reports/latest") -> list[StoredRun]:
    """The runs kept under an output folder. One that can't be read has a `problem`, and isn't `complete`."""
    return list(stored_in(path_of(out) / RUNS_FOLDER))


def open_run(folder: str | PathLike[str]) -> StoredRun:
    """One stored run: its manifest, its rules and its rows."""
    run = StoredRun(path_of(folder))
    mark_used(run.folder)
    return run


def clear_runs(out: str | PathLike[str] = "reports/latest", names: Sequence[str] = ()) -> list[str]:
    """Delete the named runs, or all of them, and return their names. Other files are left alone."""
    runs = {run.folder.name: run for run in list_runs(out)}
    wanted = [names] if isinstance(names, str) else list(dict.fromkeys(names or runs))
    for name in wanted:
        if name not in runs:
            raise InputError(f"There is no run '{name}' in {out}. {nearest(name, runs)}")
    if newer := [name for name in wanted if runs[name].is_newer]:
        left = f"A newer simcore stored {', '.join(newer)}. Delete such runs with that one."
        if names:
            raise InputError(left)
        logging.getLogger("simcore").warning("%s", left)
    cleared = [name for name in wanted if name not in newer]
    for name in cleared:
        runs[name].remove()
    return cleared
