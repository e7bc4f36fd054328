from typing import Any

import simcore
from simcore.cli.flags import GameName


def run(game: GameName, **options: Any) -> object:
    """Who wins: seats and strategies."""
    return simcore.run(game, **options)
