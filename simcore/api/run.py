from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def run(game: str, **options: Unpack[Options]) -> Result:
    """Who wins: the win rate of each seat and each strategy, with scores and game length."""
    return ask("run", game, options)
