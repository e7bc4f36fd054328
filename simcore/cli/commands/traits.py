from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

BAND = "The effects that count as ordinary: X either way, or LOW:HIGH. Default: 0.05."
CHANCE = "The chance that each trait play is forked. Default: 0.05."


def traits(
    game: GameName,
    band: Annotated[str | None, typer.Option(metavar="X", help=BAND)] = None,
    fork_chance: Annotated[float | None, typer.Option(metavar="X", help=CHANCE)] = None,
    **options: Any,
) -> object:
    """How strong each trait of Evolution is."""
    return simcore.traits(game, band=band, fork_chance=fork_chance, **options)
