from pathlib import Path
from typing import Annotated, Any

import typer

import simcore
from simcore.cli.commands.replay import RUN
from simcore.cli.flags import GameName

CARD = "Find a game that this card or trait decided. Default: the one that decides most games."


def telling(
    game: GameName,
    card: Annotated[str | None, typer.Option(metavar="NAME", help=CARD)] = None,
    run: Annotated[Path | None, typer.Option(metavar="FOLDER", help=RUN)] = None,
    **options: Any,
) -> object:
    """Games worth watching: a blowout, the closest, the longest, a typical one, one that a card decided."""
    return simcore.telling(game, card=card, run=run, **options)
