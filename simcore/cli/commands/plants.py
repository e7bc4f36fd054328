from typing import Any

import simcore
from simcore.cli.flags import GameName


def plants(game: GameName, **options: Any) -> object:
    """What each plant of Evolution's Plantarium does."""
    return simcore.plants(game, **options)
