"""What git knows of the folder that a study is played in."""

import shutil
import subprocess
from pathlib import Path

from simcore.errors import InputError


def _git(*arguments: str, folder: Path = Path()) -> str | None:
    """None without git, or if it fails."""
    if not shutil.which("git"):
        return None
    done = subprocess.run(
        ["git", *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    return None if done.returncode else done.stdout.strip()


def present_commit(folder: Path) -> str:
    """With "-edited" if a tracked file differs from it. Empty outside a repository."""
    return _git("describe", "--always", "--abbrev=12", "--exclude=*", "--dirty=-edited", folder=folder) or ""


def unpack(reference: str, target: Path) -> tuple[Path, str]:
    """Put that commit's files in the target. Gives the repository's folder, and the commit."""
    root = _git("rev-parse", "--show-toplevel")
    if root is None:
        raise InputError(
            "--base needs git, and a folder in a git repository. To compare two files, leave it out."
        )
    commit = _git("rev-parse", "--verify", "--end-of-options", f"{reference}^{{commit}}")
    archive = target.with_suffix(".zip")
    if commit is None or _git("archive", f"--output={archive}", commit, folder=Path(root)) is None:
        raise InputError(
            f"git can't find '{reference}'. Name a branch or a commit, or run `git fetch` first."
        )
    shutil.unpack_archive(archive, target)
    return Path(root).resolve(), commit
