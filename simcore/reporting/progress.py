"""Progress bars and passing messages: on standard error in a terminal, in the cell in a notebook."""

import html
import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from simcore.reporting.terminal import say
from simcore.reporting.text import one_line
from simcore.reporting.time_left import FIRST_SECONDS, duration
from simcore.runs.pace import clock

if TYPE_CHECKING:
    from simcore.runs.plan import Progress

log = logging.getLogger("simcore")
REDRAW_SECONDS = 0.2


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(("Warning: " if record.levelno >= logging.WARNING else "") + record.getMessage(), error=True)


@contextmanager
def messages() -> Iterator[None]:
    """Show what simcore logs, such as why it is compiling, unless the program has set up logging itself."""
    if log.hasHandlers():
        yield
        return
    handler, level = _Messages(), log.level
    log.addHandler(handler)
    log.setLevel(level or logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


@contextmanager
def bars() -> Iterator[Callable[[str, int], "Progress"] | None]:
    """What opens a bar here, or None in a pipe. However the block ends, no bar is left behind."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    in_notebook = hasattr(shell, "kernel")
    if not in_notebook and not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    board = _Board(in_notebook)
    try:
        yield lambda label, total: _Bar(board, label, total)
    finally:
        board.close()


class _Board:
    """All the bars of one call. A notebook gets plain HTML, which needs no widgets."""

    def __init__(self, in_notebook: bool) -> None:
        from rich import progress
        from rich.console import Console

        self.in_notebook = in_notebook
        self.bars = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.completed:,.0f} of {task.total:,.0f}"),
            progress.TextColumn("{task.fields[left]}", markup=False),
            console=Console(stderr=True, force_jupyter=False),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=1 / REDRAW_SECONDS,
            disable=in_notebook,
        )
        self._cell: Any = None
        self._drawn = time.monotonic()

    def redraw(self) -> None:
        if not self.in_notebook:
            self.bars.start()
        elif time.monotonic() - self._drawn > REDRAW_SECONDS:
            self._drawn = time.monotonic()
            self._display(
                "".join(
                    f'<div><progress value="{task.completed}" max="{task.total}"></progress> '
                    f"{html.escape(task.description)}: {task.completed:,.0f} of {task.total:,.0f}"
                    + f" {task.fields['left']}".rstrip()
                    + "</div>"
                    for task in self.bars.tasks
                )
            )

    def close(self) -> None:
        if self._cell:
            self._display("")
        elif self.bars.live.is_started:
            self.bars.stop()

    def _display(self, markup: str) -> None:
        from IPython.display import display

        bundle = {"text/html": markup, "text/plain": ""}
        if self._cell:
            self._cell.update(bundle, raw=True)
        else:
            self._cell = display(bundle, raw=True, display_id=True)


class _Bar:
    def __init__(self, board: _Board, label: str, total: int) -> None:
        self.board, self._clock = board, clock()
        self.task = board.bars.add_task(one_line(label), total=total, left=self._left())
        board.redraw()

    def advance(self, games: int) -> None:
        self.board.bars.update(self.task, advance=games, left=self._left())
        self.board.redraw()

    def _left(self) -> str:
        """Of the whole work, of which this bar may be one small step."""
        seconds = self._clock.seconds_left if self._clock.seconds >= FIRST_SECONDS else None
        return f"(about {duration(seconds)} left in all)" if seconds and seconds >= 5 else ""

    def close(self) -> None:
        if self.task in self.board.bars.task_ids:
            self.board.bars.remove_task(self.task)
