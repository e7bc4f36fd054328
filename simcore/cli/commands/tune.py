from typing import Annotated, Any

import typer

import simcore
from simcore.cli.flags import GameName

KEEP = "A card to leave alone. For Evolution, also NAME.COLUMN or a whole column. Repeatable."
BAND = "Evolution: the goal for trait effects, X either way or LOW:HIGH, or none. Default: 0.05."
SEATS = "Evolution: the goal that every seat's win rate is within X of an even share."
TURNS = "Evolution: the goal for the mean number of turns."
SEARCH = "Evolution: also search this rule or cell, or give a cell its range. Repeatable."
TRIALS = "Evolution: the most trials that optuna spends on one goal. Default: 16."
BOUNDS = "Why Humans Why?: the costs allowed, for all cards or for one. Repeatable."
MEND = "Why Humans Why?: also apply the changes proposed for cards that no price mends."
TOLERANCE = "Why Humans Why?: how many points from its fair cost a card may be."
RELATIVE = "Why Humans Why?: the same as a share of the fair cost, if that is more."
MINIMUM = "Why Humans Why?: a card that is worth fewer points even for free is dead."


def tune(
    game: GameName,
    keep: Annotated[list[str] | None, typer.Option(metavar="NAME", help=KEEP)] = None,
    band: Annotated[str | None, typer.Option(metavar="X", help=BAND)] = None,
    seats: Annotated[float | None, typer.Option(metavar="X", help=SEATS)] = None,
    turns: Annotated[str | None, typer.Option(metavar="LOW:HIGH", help=TURNS)] = None,
    search: Annotated[list[str] | None, typer.Option(metavar="KEY=LOW:HIGH", help=SEARCH)] = None,
    trials: Annotated[int | None, typer.Option(metavar="N", help=TRIALS)] = None,
    bounds: Annotated[list[str] | None, typer.Option(metavar="[NAME=]LOW:HIGH", help=BOUNDS)] = None,
    mend: Annotated[bool, typer.Option("--mend", help=MEND)] = False,
    tolerance: Annotated[float | None, typer.Option(metavar="X", help=TOLERANCE)] = None,
    relative_tolerance: Annotated[float | None, typer.Option(metavar="X", help=RELATIVE)] = None,
    minimum: Annotated[float | None, typer.Option(metavar="X", help=MINIMUM)] = None,
    **options: Any,
) -> object:
    """A better card table, written to --out under its own file name."""
    options |= {"band": band, "seats": seats, "turns": turns, "search": search or None, "trials": trials}
    options |= {"tolerance": tolerance, "relative_tolerance": relative_tolerance, "minimum": minimum}
    return simcore.tune(game, keep=keep or None, bounds=bounds or None, mend=mend, **options)
