"""The folder of what can be made again: compiled code, digests of sources, and the expert's networks."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from simcore.errors import RunError
from simcore.files import write_whole


def cache_folder() -> Path:
    return Path(os.environ.get("SIMCORE_CACHE") or platformdirs.user_cache_dir("simcore", appauthor=False))


def read_cached(kind: str, name: str) -> bytes:
    """Empty if it isn't there."""
    try:
        return (cache_folder() / kind / name).read_bytes()
    except OSError:
        return b""


def write_cached(kind: str, name: str, content: bytes | str) -> None:
    with suppress(RunError):  # without a cache we are only slower
        write_whole(cache_folder() / kind / name, content)
