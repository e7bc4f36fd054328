from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

_MEASURES = (
    "seat_win_rate, strategy_win_rate, mean_score, mean_turns, margin, ties, wiped_out; "
    "of an item: played_rate, played_win_rate, held_rate, held_win_rate."
)


def sweep(
    game: GameName,
    ranges: Annotated[
        list[str] | None,
        typer.Argument(metavar="RANGE...", help="One or two of KEY=LOW:HIGH[:STEP] or KEY=a,b,c."),
    ] = None,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="RANGE", help="A range, given as a flag. Repeatable.")
    ] = None,
    measure: Annotated[list[str] | None, typer.Option(metavar="A,B", help=_MEASURES)] = None,
    item: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A card to follow. Default: the one swept.")
    ] = None,
    questions: Annotated[
        str | None, typer.Option(metavar="A,B", help="Also draw these questions' figures: traits, costs...")
    ] = None,
    question_games: Annotated[
        int | None, typer.Option(metavar="N", help="Games for those questions. Default: their own.")
    ] = None,
    **options: Any,
) -> object:
    """One or two rules over a range: curves or a heat map."""
    return simcore.sweep(
        game,
        [*(ranges or ()), *(vary or ())],
        measure=measure,
        item=item,
        questions=questions,
        question_games=question_games,
        **options,
    )
