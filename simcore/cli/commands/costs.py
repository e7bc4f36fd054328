from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName


def costs(
    game: GameName,
    tolerance: Annotated[float, typer.Option(metavar="POINTS", help="How far off a fair cost may be.")] = 1.0,
    relative_tolerance: Annotated[
        float, typer.Option(metavar="FRACTION", help="The same as a share of the fair cost, if that is more.")
    ] = 0.05,
    minimum: Annotated[
        float, typer.Option(metavar="POINTS", help="A card that is worth less even for free is dead.")
    ] = 0.5,
    **options: Any,
) -> object:
    """What each card of Why Humans Why? should cost."""
    return simcore.costs(
        game, tolerance=tolerance, relative_tolerance=relative_tolerance, minimum=minimum, **options
    )
