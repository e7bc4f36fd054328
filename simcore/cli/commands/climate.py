from typing import Any

import simcore
from simcore.cli.flags import GameName


def climate(game: GameName, **options: Any) -> object:
    """What the extremes of Evolution's climate do: the same as `events evolution`."""
    return simcore.climate(game, **options)
