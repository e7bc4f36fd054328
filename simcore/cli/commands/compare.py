from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

_VERSION = "A rule file, a table file, or [NAME:]KEY=VALUE[;KEY=VALUE]."


def compare(
    game: GameName,
    versions: Annotated[list[str] | None, typer.Argument(metavar="VERSION...", help=_VERSION)] = None,
    version: Annotated[
        list[str] | None, typer.Option("--version", metavar="VERSION", help="One more version. Repeatable.")
    ] = None,
    questions: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="Also compare these questions' figures: traits, costs..."),
    ] = None,
    question_games: Annotated[
        int | None, typer.Option(metavar="N", help="Games for those questions. Default: their own.")
    ] = None,
    batches: Annotated[
        int, typer.Option(metavar="N", help="Batches that pair their figures; 1 is quicker, but unpaired.")
    ] = 10,
    skill: Annotated[
        str | None, typer.Option(metavar="STRATEGY", help="Also compare this stronger player's win rate.")
    ] = None,
    skill_games: Annotated[int, typer.Option(metavar="N", help="Games for --skill.")] = 600,
    **options: Any,
) -> object:
    """What a change does: versions against the base, on the same seeds."""
    return simcore.compare(
        game,
        [*(versions or ()), *(version or ())],
        questions=questions,
        question_games=question_games,
        batches=batches,
        skill=skill,
        skill_games=skill_games,
        **options,
    )
