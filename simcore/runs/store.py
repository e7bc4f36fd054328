"""Where a run's chunks are kept: a folder of Parquet files with a manifest, or a temporary file."""

import hashlib
import json
import logging
import re
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from simcore.errors import InputError, RunError
from simcore.files import locked, write_whole

FORMAT = 1
MANIFEST = "manifest.json"
_CHUNK = re.compile(r"(\d{13})-(\d{13})-([0-9a-f]{16})\.parquet")
_DRAFT = re.compile(rf"\.({_CHUNK.pattern}|{re.escape(MANIFEST)})\.[0-9a-f]{{8}}\.draft")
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
        if manifest is None:
            raise InputError(f"{folder} is not a stored run: it has no readable {MANIFEST}.")
        store = cls(folder, manifest)
        store.chunks = dict(_chunk_files(folder))
        return store

    @contextmanager
    def writing(self, games: int) -> Iterator[None]:
        """Hold the folder against other processes, and find the sound chunks in it."""
        with _locked(self.folder):
            found = read_manifest(self.folder)
            if found and found["key"] != self.manifest["key"]:
                raise InputError(f"{self.folder} holds another run. Move it away, or choose another --out.")
            if not found or found["games"] < games:  # the most asked for: what tells a whole run from a part
                text = json.dumps(self.manifest | {"games": games}, indent=1, ensure_ascii=False)
                write_whole(self.folder / MANIFEST, text)
            _remove_drafts(self.folder)
            self._find_chunks()
            yield

    def _find_chunks(self) -> None:
        known, self.chunks, reached = self.chunks, {}, 0
        for span, path in _chunk_files(self.folder):
            if span[0] < reached:
                continue  # copied in from a run with other chunk bounds: no game may count twice
            if known.get(span) == path or path.name == self._name(span, path.read_bytes()):
                self.chunks[span], reached = path, span[1]
            else:
                _LOG.warning("The chunk %s is damaged. Its games will be played again.", path)
                path.unlink()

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
        with suppress(OSError):
            if path.name == self._name(span, content := path.read_bytes()):
                return content
        raise RunError(f"The chunk {path} is damaged or gone. Run its command again to play it afresh.")

    def remove(self) -> None:
        """Delete the run's own files, and the folder if nothing else is in it."""
        with _locked(self.folder):
            for _, path in _chunk_files(self.folder):
                path.unlink()
            _remove_drafts(self.folder)
            (self.folder / MANIFEST).unlink(missing_ok=True)
        with suppress(OSError):
            self.folder.rmdir()


def read_manifest(folder: Path) -> dict[str, Any] | None:
    """None if it is missing or damaged. A newer format is refused."""
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        version, ours = manifest["format"], manifest["kind"] == "simcore run"
        if ours and version > FORMAT:
            raise InputError(
                f"{folder / MANIFEST} has format {version}, and this simcore reads up to {FORMAT}. "
                "Upgrade simcore, or choose another --out."
            )
        return manifest if ours and manifest["key"] and manifest["games"] > 0 else None
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _chunk_files(folder: Path) -> list[tuple[Span, Path]]:
    matches = ((_CHUNK.fullmatch(path.name), path) for path in folder.iterdir())
    return sorted(((int(match[1]), int(match[2])), path) for match, path in matches if match)


def _remove_drafts(folder: Path) -> None:
    for path in folder.iterdir():
        if _DRAFT.fullmatch(path.name):
            path.unlink()


def _locked(folder: Path) -> AbstractContextManager[None]:
    # The lock lies beside the folder, so that removing the run doesn't remove a lock that someone awaits.
    return locked(folder, folder.parent / ".locks" / folder.name, is_folder=True)
