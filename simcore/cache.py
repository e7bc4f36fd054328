"""The folder of what can be made again: compiled code, digests of sources, and the expert's networks."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from simcore.errors import RunError
from simcore.files import DRAFT, path_of, remove, write_whole
from simcore.room import BLOCK, MEGABYTE, Bound, Kept, make_room, mark_used

BOUND = Bound("SIMCORE_CACHE_MB", 500)
# A command with an expert reads every network that was learned at length, so there is room for few of those.
ROOM_OF_LONG = 5 * MEGABYTE
# Only these are ever deleted, as the folder may be one of the user's. A network that `learn` taught has a
# shorter name, and stays.
_OURS = {
    "compiled": r"[0-9a-f]{24}\.bin",
    "sources": r"[0-9a-f]{20}",
    "networks/*/quick": r"[0-9a-f]{24}\.npz",
    "networks/*/long": r"[0-9a-f]{24}\.npz",
}


def cache_folder() -> Path:
    return path_of(os.environ.get("SIMCORE_CACHE") or platformdirs.user_cache_dir("simcore", appauthor=False))


def read_cached(kind: str, name: str) -> bytes:
    """Empty if it isn't there."""
    path = cache_folder() / kind / name
    mark_used(path)
    try:
        return path.read_bytes()
    except OSError:
        return b""


def write_cached(kind: str, name: str, content: bytes | str) -> None:
    with suppress(RunError):  # without a cache we are only slower
        write_whole(cache_folder() / kind / name, content)
        trim_cache(cache_folder())


def trim_cache(folder: Path) -> None:
    if not BOUND.is_due(folder):
        return
    files = {each.path: each for each in _files(folder)}
    long = (each._replace(size=ROOM_OF_LONG) for path, each in files.items() if path.parent.name == "long")
    gone = [files.pop(each.path) for each in make_room(long, BOUND.size, remove)]
    gone += make_room(files.values(), BOUND.size, remove)
    BOUND.announce(f"the files in {folder}", gone, "What is needed will be compiled or learned again.")


def _files(folder: Path) -> Iterator[Kept]:
    for place, name in _OURS.items():
        for path in folder.glob(f"{place}/*"):
            if re.fullmatch(f"{name}|{DRAFT}", path.name):
                with suppress(OSError):  # another simcore has just deleted it
                    about = path.stat()
                    yield Kept(about.st_mtime, max(about.st_size, BLOCK), path)
