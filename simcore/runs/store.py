"""Where a run's chunks are kept: a folder of Parquet files with a manifest, or a temporary file."""

import hashlib
import json
import logging
import os
import re
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from simcore.errors import InputError, RunError
from simcore.files import DRAFT, locked, remove, remove_folder, write_whole
from simcore.room import BLOCK, Bound, Kept, is_idle, make_room, mark_used
from simcore.runs.manifest import KIND, MANIFEST, parsed_manifest, read_manifest

BOUND = Bound("SIMCORE_RUNS_MB", 2000)
LOCKS = ".locks"  # beside the runs, so that a lock is no part of a folder that is being removed
_CHUNK = re.compile(r"(\d{13})-(\d{13})-([0-9a-f]{16})\.parquet")
_OURS = re.compile(f"{_CHUNK.pattern}|{DRAFT}|{re.escape(MANIFEST)}")
_LITTER = (".DS_Store", "desktop.ini", "Thumbs.db")  # left by merely looking at a folder
_IN_USE: "weakref.WeakSet[FolderStore]" = weakref.WeakSet()  # however long ago they were last read
_LOG = logging.getLogger("simcore")

Span = tuple[int, int]


class TemporaryStore:
    """In memory while it is small."""

    folder = None

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=1 << 25)  # noqa: SIM115 - closed with the store
        weakref.finalize(self, self._file.close)
        self.chunks: dict[Span, tuple[int, int]] = {}

    def writing(self, games: int) -> AbstractContextManager[None]:
        return nullcontext()

    def keep(self, start: int, stop: int, content: bytes) -> None:
        try:
            offset = self._file.seek(0, 2)
            self._file.write(content)
        except OSError as error:
            raise RunError(f"Could not write to the temporary folder: {error.strerror}.") from error
        self.chunks[start, stop] = offset, len(content)

    def read(self, span: Span) -> bytes:
        offset, size = self.chunks[span]
        self._file.seek(offset)
        return self._file.read(size)


class FolderStore:
    """A chunk's name holds its games and a checksum that covers the run's key, so no other run's fits."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self.folder = folder
        self.manifest = manifest
        self.chunks: dict[Span, Path] = {}

    @classmethod
    def open(cls, folder: Path) -> "FolderStore":
        manifest = read_manifest(folder)
        if manifest is None and is_run(folder):
            raise InputError(
                f"{folder / MANIFEST} is damaged or missing. Run the command that made it again to mend it, "
                "or delete the run with `simcore runs clear`."
            )
        if manifest is None:
            raise InputError(f"{folder} is not a stored run: it has no readable {MANIFEST}.")
        store = cls(folder, manifest)
        store.chunks = dict(chunk_files(folder))
        return store

    @contextmanager
    def writing(self, games: int) -> Iterator[None]:
        """Hold the folder against other processes, and find the sound chunks in it."""
        _IN_USE.add(self)
        with _locked(self.folder):
            mark_used(self.folder)
            found = read_manifest(self.folder)
            if found and found["key"] != self.manifest["key"]:
                raise InputError(f"{self.folder} holds another run. Move it away, or choose another --out.")
            if not found or found["games"] < games:  # the most asked for: what tells a whole run from a part
                text = json.dumps(self.manifest | {"games": games}, indent=1, ensure_ascii=False)
                write_whole(self.folder / MANIFEST, text)
                _trim(self.folder.parent)
            _remove_drafts(self.folder)
            self._find_chunks()
            yield

    def _find_chunks(self) -> None:
        known, self.chunks, reached = self.chunks, {}, 0
        for span, path in chunk_files(self.folder):
            if span[0] < reached:
                continue  # copied in from a run with other chunk bounds: no game may count twice
            if known.get(span) == path or path.name == self._name(span, path.read_bytes()):
                self.chunks[span], reached = path, span[1]
            else:
                _LOG.warning("The chunk %s is damaged. Its games will be played again.", path)
                remove(path)

    def _name(self, span: Span, content: bytes) -> str:
        checksum = hashlib.sha256(f"{self.manifest['key']}{span}".encode())
        checksum.update(content)
        return f"{span[0]:013}-{span[1]:013}-{checksum.hexdigest()[:16]}.parquet"

    def keep(self, start: int, stop: int, content: bytes) -> None:
        path = self.folder / self._name((start, stop), content)
        write_whole(path, content)
        self.chunks[start, stop] = path

    def read(self, span: Span) -> bytes:
        path = self.chunks[span]
        mark_used(self.folder)
        with suppress(OSError):
            if path.name == self._name(span, content := path.read_bytes()):
                return content
        raise RunError(f"The chunk {path} is damaged or gone. Run its command again to play it afresh.")


def is_run(folder: Path) -> bool:
    """Sound or not. A folder of the user's is none, even with a manifest of some other program."""
    if not folder.is_dir():
        return False
    manifest = parsed_manifest(folder)
    is_named_so = re.fullmatch(r".+-.+-[0-9a-f]{12}", folder.name) and (folder / MANIFEST).is_file()
    return manifest.get("kind") == KIND or bool((is_named_so and not manifest) or chunk_files(folder))


def chunk_files(folder: Path) -> list[tuple[Span, Path]]:
    matches = ((_CHUNK.fullmatch(path.name), path) for path in folder.iterdir())
    return sorted(((int(match[1]), int(match[2])), path) for match, path in matches if match)


def remove_run(folder: Path) -> None:
    with _locked(folder):
        _remove_held(folder)


def _remove_held(folder: Path) -> None:
    """Delete the run's own files, and the folder if nothing else is in it."""
    for _, path in chunk_files(folder):
        remove(path)
    _remove_drafts(folder)
    remove(folder / MANIFEST)  # last, so that what an interruption leaves is still a run
    remove_folder(folder, if_empty=True)
    with suppress(OSError):  # filelock copes if someone awaits it. On Windows it deletes the file itself
        (folder.parent / LOCKS / folder.name).unlink()


def _trim(runs: Path) -> None:
    if BOUND.is_due(runs / LOCKS):
        gone = make_room(_expendable(runs), BOUND.size, _remove_idle)
        BOUND.announce(f"the stored runs in {runs}", gone, "A command that needs one will play it again.")


def _expendable(runs: Path) -> Iterator[Kept]:
    """Not a run that the user has renamed or added to, nor one of the first release, which set no bound."""
    for folder in runs.iterdir():
        with suppress(OSError, InputError):
            manifest = read_manifest(folder) or {}
            if (
                "engine" in manifest
                and folder.name.endswith(manifest["key"][:12])
                and not folder.is_symlink()
            ):
                files = list(os.scandir(folder))
                if all(_OURS.fullmatch(each.name) or each.name in _LITTER for each in files):
                    size = sum(max(each.stat().st_size, BLOCK) for each in files)
                    yield Kept(folder.stat().st_mtime, size, folder)


def _remove_idle(folder: Path) -> None:
    with _locked(folder, wait=False):
        if not is_idle(folder) or any(store.folder.resolve() == folder.resolve() for store in _IN_USE.copy()):
            raise RunError(f"{folder} is in use.")
        _remove_held(folder)


def _remove_drafts(folder: Path) -> None:
    for path in folder.iterdir():
        if re.fullmatch(DRAFT, path.name):
            remove(path)


def _locked(folder: Path, wait: bool = True) -> AbstractContextManager[None]:
    return locked(folder, folder.parent / LOCKS / folder.name, is_folder=True, wait=wait)
