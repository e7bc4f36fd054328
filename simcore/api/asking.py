"""What every question does: check its options, then play with a progress bar."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from simcore.api.result import Result
from simcore.reporting.progress import bars, log, messages
from simcore.studies.setup import Options, make_setup

_warned: set[str] = set()


def ask(question: str, game: str, options: Options, /, **own: Any) -> Result:
    """Put a question, with the shared options and its own, to `simcore.studies.QUESTION.QUESTION`."""
    with watched(options) as shown:
        setup = make_setup(game, shown)
        warn_once(setup.rules.warnings)
        # Imported only now, so that bad input never waits for polars or numba.
        study = getattr(import_module(f"simcore.studies.{question}"), question)
        return Result(study(setup, **own))


@contextmanager
def watched(options: Options) -> Iterator[Options]:
    """The options with a progress bar, unless they bring their own or say `progress=None`."""
    with messages(), bars() as open_bar:
        wanted: Any = options.get("progress", True)
        yield {**options, "progress": open_bar if wanted is True else wanted or None}


def warn_once(warnings: Iterable[str]) -> None:
    for warning in warnings:
        if warning not in _warned:
            _warned.add(warning)
            log.warning("%s", warning)
