from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName


def adapt(
    game: GameName,
    trials: Annotated[
        int | None, typer.Option(metavar="N", help="Sets of weights to try. Default: 120.")
    ] = None,
    trial_games: Annotated[
        int | None, typer.Option(metavar="N", help="Games for each of those. Default: 600.")
    ] = None,
    also_players: Annotated[
        str, typer.Option(metavar="N,N", help="Tune it for these numbers of players too.", show_default=False)
    ] = "",
    name: Annotated[str, typer.Option(metavar="WORD", help="The tuned strategy's name.")] = "adapted",
    **options: Any,
) -> object:
    """Tune the first strategy's weights against the others, and see whether one style dominates."""
    return simcore.adapt(
        game, trials=trials, trial_games=trial_games, also_players=also_players, name=name, **options
    )
