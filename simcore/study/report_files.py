"""The files of a report. Each bears a mark, and a file without it is someone else's."""

from pathlib import Path

from simcore.errors import InputError

MARK = "<!-- Written by simcore report, and replaced each time. Delete this line to protect the file. -->"
PAGE, SUMMARY, JUNIT, CHANGES = "index.html", "summary.md", "junit.xml", "changes.json"
COMMENT = "comment.md"


def refuse_foreign(out: Path, names: tuple[str, ...] = (PAGE, SUMMARY, JUNIT, CHANGES)) -> None:
    for path in (out / name for name in names):
        if path.exists() and not _is_ours(path):
            raise InputError(f"{path} was not written by simcore. Move it away, or choose another --out.")


def _is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return MARK.encode() in file.read(500)
    except OSError:
        return False
