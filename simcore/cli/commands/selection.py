from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

PARTS = "Some of claim, survival, pairs, turns, players and strategies. Default: all."
POOL = "The strategies to compare, each in all seats. Default: those playing, breeder, hunter and mutator."


def selection(
    game: GameName,
    parts: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help=PARTS)] = None,
    pool: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help=POOL)] = None,
    **options: Any,
) -> object:
    """Evolution's traits in depth, and what selection does to them."""
    return simcore.selection(game, parts=parts or (), pool=pool or (), **options)
