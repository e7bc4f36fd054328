from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName


def health(
    game: GameName,
    luck_games: Annotated[
        int | None, typer.Option(metavar="N", help="Games to replay with other luck. Default: an eighth.")
    ] = None,
    **options: Any,
) -> object:
    """Seats, length, margins, comebacks, wipe-outs, and how much is luck."""
    return simcore.health(game, luck_games=luck_games, **options)
