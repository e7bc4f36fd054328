from typing import Any

import simcore
from simcore.cli.flags import GameName


def events(game: GameName, **options: Any) -> object:
    """What each event does."""
    return simcore.events(game, **options)
