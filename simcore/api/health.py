from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def health(game: str, *, luck_games: int | None = None, **options: Unpack[Options]) -> Result:
    """Seat advantage, length, ties, margins, lead changes, comebacks, wipe-outs, and luck by source.

    `luck_games` of the games (by default an eighth) are replayed with each source of luck redrawn.
    """
    return ask("health", game, options, luck_games=luck_games)
