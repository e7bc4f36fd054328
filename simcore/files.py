"""Writing files whole, taking turns at them, and finding the ones that ship with simcore."""

import errno
import logging
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simcore.errors import RunError


def write_whole(path: Path, content: bytes | str) -> None:
    """Write a file whole or not at all, making its folder if need be."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        fix = "Free some space" if error.errno == errno.ENOSPC else "Close it if another program has it open,"
        raise RunError(
            f"Could not write {path}: {error.strerror}. {fix} or choose another folder, "
            "then run the same command again."
        ) from error


@contextmanager
def locked(path: Path, lock_file: Path, *, is_folder: bool = False) -> Iterator[None]:
    """Hold a file against other processes, or a folder, which is made if need be."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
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
