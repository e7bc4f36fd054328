from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

STRATEGY = "The strategy whose budget is varied. Default: lookahead. --strategies names its rival."
LADDER = "Strategies to use as the rungs instead, the weakest first."


def skill(
    game: GameName,
    strategy: Annotated[str | None, typer.Option(metavar="NAME", help=STRATEGY)] = None,
    weight: Annotated[
        str | None, typer.Option(metavar="NAME", help="The weight that is its budget. Default: rollouts.")
    ] = None,
    values: Annotated[
        str | None, typer.Option(metavar="X,Y,...", help="Its values, the weakest first. Default: 0,1,4,16.")
    ] = None,
    ladder: Annotated[str | None, typer.Option(metavar="A,B,...", help=LADDER)] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="Players in a game. Default: 2.")] = None,
    **options: Any,
) -> object:
    """Strength against budget: how much skill the game rewards."""
    own: dict[str, Any] = {"strategy": strategy, "weight": weight, "values": values, "ladder": ladder}
    return simcore.skill(game, players=players, **own, **options)
