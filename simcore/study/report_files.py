"""The files of a report. Each bears a mark, and a file without it is someone else's."""

from pathlib import Path
from typing import TYPE_CHECKING

from simcore.errors import InputError
from simcore.files import write_whole

if TYPE_CHECKING:
    from simcore.study.layout import Layout

MARK = "<!-- Written by simcore report, and replaced each time. Delete this line to protect the file. -->"
PAGE, SUMMARY, JUNIT = "index.html", "summary.md", "junit.xml"


def refuse_foreign(out: Path) -> None:
    for path in (out / name for name in (PAGE, SUMMARY, JUNIT)):
        if path.exists() and not _is_ours(path):
            raise InputError(f"{path} was not written by simcore. Move it away, or choose another --out.")


def _is_ours(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return MARK.encode() in file.read(500)
    except OSError:
        return False


def page(layout: "Layout") -> str:
    from simcore.reporting.pages import render

    return render("report.html", layout.study.plan.portable, title=layout.title, layout=layout, mark=MARK)


def write_report(layout: "Layout", out: Path) -> Path:
    from simcore.study.check_words import junit

    portable = layout.study.plan.portable
    contents = {
        SUMMARY: layout.markdown(MARK),
        JUNIT: portable(junit(layout.title, layout.study.outcomes, MARK)),
        PAGE: page(layout),
    }
    refuse_foreign(out)  # again, since the games took a while
    for chapter in layout.chapters:
        for file in chapter.shown.files:
            file.write(out / chapter.anchor)
    for name, content in contents.items():
        write_whole(out / name, content)
    return out / PAGE
