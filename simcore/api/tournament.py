from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def tournament(game: str, *, slow_games: int | None = None, **options: Unpack[Options]) -> Result:
    """Every strategy against every other, through all seats: win rates, ratings and cycles.

    `strategies` lists any number of entrants; by default, all the bundled ones. `players` is 2 by default.
    `games` is for each pairing, and `slow_games` the most for one with a search or plain Python in it.
    """
    entrants = options.pop("strategies", None)
    if options.get("players") is None:
        options["players"] = 2
    return ask("tournament", game, options, entrants=entrants, slow_games=slow_games)
