from pathlib import Path
from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import OnlyGame, StudyFile


def nightly(
    study: StudyFile = "nightly",
    budget: Annotated[
        str | None, typer.Option(metavar="TIME", help="As in 90s, 20m or 1h30m. Default: the study's.")
    ] = None,
    history: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: history.json in --out.")
    ] = None,
    game: OnlyGame = None,
    **options: Any,
) -> object:
    """A report on fresh seeds that leads with what changed since the last."""
    return simcore.nightly(study, budget=budget, history=history, game=game, **options)
