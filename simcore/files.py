"""Writing files whole, and finding the ones that ship with simcore."""

import errno
import os
import uuid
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


def bundled(folder: str) -> Path:
    """The `strategies`, `experiments`, `notebooks` or `examples` folder: the checkout's, else the wheel's."""
    package = Path(__file__).parent
    in_wheel = package / folder
    return in_wheel if in_wheel.is_dir() else package.parent / folder
