"""The shared options that need no game to check. It imports nothing heavy, so a slip is refused at once."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simcore.errors import InputError, nearest

BACKENDS = ("threads", "processes", "dask")
MOST_GAMES = 10**12
MOST_JOBS = 1024
WHOLE_NUMBERS = {
    "players": (0, MOST_JOBS),  # each game then states its own range
    "seed": (0, 2**63 - 1),
    "games": (1, MOST_GAMES),
    "jobs": (1, MOST_JOBS),
    "chunk_size": (1, 1 << 20),
}


def check_flags(options: Mapping[str, Any]) -> None:
    for key in WHOLE_NUMBERS:
        whole(options, key)
    precision = options.get("precision")
    if precision is not None and not (isinstance(precision, int | float) and 0 < precision < float("inf")):
        raise InputError(f"precision must be a number above 0, such as 0.01, not {precision!r}.")
    backend = backend_of(options)
    if backend not in BACKENDS:
        raise InputError(f"There is no backend '{backend}'. {nearest(backend, BACKENDS)}")
    if options.get("scheduler") and backend != "dask":
        raise InputError("A scheduler needs the dask backend: add --backend dask.")
    out = options.get("out")
    if out is not None and Path(out).exists() and not Path(out).is_dir():
        raise InputError(f"{out} is a file. --out needs a folder.")


def whole(options: Mapping[str, Any], key: str) -> int | None:
    value, (least, most) = options.get(key), WHOLE_NUMBERS[key]
    if value is None:
        return None
    if isinstance(value, bool | str) or not least <= value <= most or value != int(value):
        raise InputError(f"{key} must be a whole number from {least} to {most:,}, not {value!r}.")
    return int(value)


def backend_of(options: Mapping[str, Any]) -> str:
    return options.get("backend") or ("dask" if options.get("scheduler") else "threads")
