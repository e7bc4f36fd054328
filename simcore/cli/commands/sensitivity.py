from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

_POOL = "Strategies to try in every seat: names, NAME=GAMES for a slow one, scripts (the default) or none."


def sensitivity(
    game: GameName,
    questions: Annotated[
        str | None, typer.Option(metavar="A,B", help="What to ask again. Default: run, and traits or costs.")
    ] = None,
    assumptions: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B", help="Rules or groups of them, all or none. Default: the assumed rules."),
    ] = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="KEY=a,b", help="Also try these values. Repeatable.")
    ] = None,
    pool: Annotated[list[str] | None, typer.Option(metavar="A,B", help=_POOL)] = None,
    strong: Annotated[
        bool, typer.Option("--strong", help="Also try the strong players, on fewer games.")
    ] = False,
    **options: Any,
) -> object:
    """Which findings depend on an assumed rule, or on who plays."""
    return simcore.sensitivity(
        game, questions=questions, assumptions=assumptions, vary=vary, pool=pool, strong=strong, **options
    )
