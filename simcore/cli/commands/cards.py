from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

PARTS = "Any of rounds, strategies, first_pick, lengths, pairs, events and beaten. Default: all."
STYLES = "Strategies to set beside the players'. Default: the bundled scripts."
LENGTHS = "Numbers of rounds to price the cards at. Default: 7,10."


def cards(
    game: GameName,
    parts: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help=PARTS)] = None,
    styles: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help=STYLES)] = None,
    lengths: Annotated[list[str] | None, typer.Option(metavar="N,N,...", help=LENGTHS)] = None,
    **options: Any,
) -> object:
    """The cards of Why Humans Why? in depth."""
    return simcore.cards(game, parts=parts or (), styles=styles or (), lengths=lengths or (), **options)
