"""Naming files, writing them whole, deleting them, taking turns at them, and finding those that we ship."""

import errno
import hashlib
import logging
import os
import shutil
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path

from simcore.errors import RunError

DRAFT = r"\.(.+\.)?[0-9a-f]{8}\.draft"  # the first release put the file's own name in it
LONGEST_NAME = 45  # of a file or folder that is named after a card or a section
WINDOWS_PATH = 259  # characters
PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.6, 0.8)  # seconds


def path_of(given: str | PathLike[str]) -> Path:
    """A path as a user gave it. As in a shell, `~` is the home folder, and `~nobody` is just a name."""
    path = Path(given)
    first = "".join(path.parts[:1])
    with suppress(RuntimeError, ValueError, OSError):
        # Windows makes up a home for any name, even for `~draft.csv`.
        if first == "~" or (first.startswith("~") and Path(first).expanduser().is_dir()):
            return path.expanduser()
    return path


def relative(path: str | PathLike[str], start: Path = Path()) -> Path:
    """The way to it from `start`, or its whole path if it is on another drive."""
    try:
        return Path(os.path.relpath(path, start))
    except ValueError:
        return Path(path).absolute()


def shortened(name: str, most: int = LONGEST_NAME) -> str:
    """Names that differ only in what is cut off stay different."""
    return (
        name if len(name) <= most else f"{name[: most - 7]}-{hashlib.sha256(name.encode()).hexdigest()[:6]}"
    )


def write_whole(path: Path, content: bytes | str) -> None:
    """Write a file whole or not at all, making its folder if need be."""
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            _patiently(lambda: draft.replace(path))
        finally:
            with suppress(RunError):
                remove(draft)
    except OSError as error:
        fix = "Close it if another program has it open, or choose another folder"
        if error.errno == errno.ENOSPC:
            fix = "Free some space or choose another folder"
        elif error.errno in (errno.ENOENT, errno.ENAMETOOLONG) and len(str(path.absolute())) > WINDOWS_PATH:
            fix = "Choose a folder with a shorter path"
        raise RunError(
            f"Could not write {path}: {error.strerror}. {fix}, then run the same command again."
        ) from error


def remove(path: Path) -> None:
    """Delete a file, if it is there."""
    try:
        _patiently(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise RunError(
            f"Could not delete {path}: {error.strerror}. Close it if another program has it open, "
            "then run the same command again."
        ) from error


def remove_folder(folder: Path, *, if_empty: bool = False) -> None:
    """Tidy away a folder of our own. If it can't go, nothing is lost."""
    with suppress(OSError):
        _patiently(lambda: folder.rmdir() if if_empty else shutil.rmtree(folder))


@contextmanager
def temporary_folder() -> Iterator[Path]:
    folder = Path(tempfile.mkdtemp(prefix="simcore-"))
    try:
        yield folder
    finally:
        remove_folder(folder)


def _patiently(change: Callable[[], object]) -> object:
    """Windows refuses to replace or delete a file while a virus scanner or OneDrive is reading it."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return change()
        time.sleep(pause)
    return change()


@contextmanager
def locked(path: Path, lock_file: Path, *, is_folder: bool = False, wait: bool = True) -> Iterator[None]:
    """Hold a file against other processes, or a folder, which is made if need be."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            if not wait:
                raise RunError(f"Another simcore is writing {path}.") from None
            logging.getLogger("simcore").info("Another simcore is writing %s. Waiting for it.", path)
            lock.acquire()
        if is_folder:
            path.mkdir(exist_ok=True)
    except OSError as error:
        fix = "Choose another --out." if is_folder else "Choose another folder."
        raise RunError(f"Could not write in {path.parent}: {error.strerror}. {fix}") from error
    try:
        yield
    finally:
        lock.release()


def bundled(folder: str) -> Path:
    """A folder or file that lies beside the package in a checkout, and inside it in the wheel."""
    package = Path(__file__).parent
    in_wheel = package / folder
    return in_wheel if in_wheel.exists() else package.parent / folder
