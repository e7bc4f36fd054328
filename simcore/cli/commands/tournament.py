from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

ENTRANTS = "The entrants, any number: bundled names, FILE.py:NAME or FILE.toml. Default: all the bundled."
SLOW = "The most games for a pairing with a search or plain Python in it. Default: 120, or --games if given."


def tournament(
    game: GameName,
    strategies: Annotated[str | None, typer.Option(metavar="A,B,...", help=ENTRANTS)] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="Players in a game. Default: 2.")] = None,
    slow_games: Annotated[int | None, typer.Option(metavar="N", help=SLOW)] = None,
    **options: Any,
) -> object:
    """Every strategy against every other: win rates, ratings and cycles. --games is for each pairing."""
    return simcore.tournament(game, strategies=strategies, players=players, slow_games=slow_games, **options)
