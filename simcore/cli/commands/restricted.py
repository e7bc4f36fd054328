from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

WITHOUT = "Cards, traits or kinds of action to bar, one at a time; or `cards` or `actions`. Default: all."


def restricted(
    game: GameName,
    without: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help=WITHOUT)] = None,
    **options: Any,
) -> object:
    """The win rate of a player who may never use a card, a trait or a kind of action."""
    return simcore.restricted(game, without=without or None, **options)
