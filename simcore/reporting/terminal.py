"""Presentations as text. Names are never read as markup, and a closed pipe is no error."""

import errno
import io
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from typing import TextIO

from simcore.reporting.presentation import Presentation, Table
from simcore.reporting.text import harmless, one_line, plain

COLOURS = {"problem": "bold red", "warning": "bold yellow", "good": "bold green", "note": "bold"}
PROSE_WIDTH = 110


def say(text: object = "", *, error: bool = False) -> None:
    """Print plain text to standard output, or to standard error."""
    write(harmless(text) + "\n", sys.stderr if error else sys.stdout)


def write(text: str, stream: TextIO | None) -> None:
    if stream is None:
        return
    encoding = stream.encoding or "utf-8"
    try:
        stream.write(text.encode(encoding, "replace").decode(encoding))
        stream.flush()
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows says the second of a closed pipe
            raise
        # The reader has gone, as `head` does. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show(
    presentation: Presentation, heading: str = "", byline: str = "", sources: Sequence[str] = ()
) -> None:
    terminal = sys.stdout.isatty()
    width = shutil.get_terminal_size().columns if terminal else 240
    write(as_text(presentation, heading, byline, sources, width=width, colour=terminal), sys.stdout)


def as_text(
    presentation: Presentation,
    heading: str = "",
    byline: str = "",
    sources: Sequence[str] = (),
    *,
    width: int = 160,
    colour: bool = False,
) -> str:
    from rich.console import Console, detect_legacy_windows
    from rich.text import Text

    buffer = io.StringIO()
    colour = colour and not detect_legacy_windows()
    console = Console(file=buffer, width=width, force_terminal=colour, force_jupyter=False, highlight=False)
    prose = max(min(width, PROSE_WIDTH), 20)
    console.print(Text(one_line(heading or presentation.title), "bold"))
    for line in [byline] * bool(byline) + list(sources):
        console.print(Text(one_line(line), "dim"))
    if presentation.findings:
        console.print()
    for finding in presentation.ranked:
        lines = _wrapped(finding.text, prose - 7)
        advice = _wrapped(finding.advice, prose - 7)
        label = (f"{finding.label:7}", COLOURS[finding.severity])
        console.print(Text.assemble(label, "\n       ".join(lines + advice)), soft_wrap=True)
    for table in presentation.tables:
        if not table.detail and table.frame.height:
            console.print(Text("\n" + _words(table.caption), "bold"))
            console.print(_grid(table))
    if presentation.notes:
        console.print()
    for note in presentation.notes:
        console.print(Text("\n".join(_wrapped(note, prose)), "dim"), soft_wrap=True)
    return "".join(line.rstrip() + "\n" for line in buffer.getvalue().splitlines())


def _words(text: str) -> str:
    return plain(one_line(text))


def _wrapped(text: str, width: int) -> list[str]:
    """A command stays on one line, so that it can be copied."""
    joined = re.sub(r"`[^`]*`", lambda code: code[0].replace(" ", "\0"), _words(text))
    lines = textwrap.wrap(joined, width, break_long_words=False, break_on_hyphens=False)
    return [line.replace("\0", " ") for line in lines]


def _grid(table: Table) -> object:
    from rich import box
    from rich.table import Table as Grid
    from rich.text import Text

    ruled = box.Box("    \n    \n -- \n    \n    \n    \n    \n    \n", ascii=True)
    grid = Grid(box=ruled, show_edge=False, pad_edge=False, collapse_padding=True, header_style="")
    rows = table.frame.to_dicts()
    columns = [column for column in table.shown if any(map(column.text, rows))]
    for column in columns:
        # Fold rather than cut: a number that has lost digits still looks like a number.
        heading = Text(one_line(column.heading))
        grid.add_column(heading, justify="right" if table.is_numeric(column) else "left", overflow="fold")
        if column.interval:
            grid.add_column("Likely range", justify="right", style="dim", overflow="fold")
    for row in rows:
        cells = []
        for column in columns:
            cells += [column.text(row), column.bounds(row)] if column.interval else [column.text(row)]
        grid.add_row(*map(Text, cells))
    return grid
