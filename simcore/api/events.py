from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def events(game: str, **options: Unpack[Options]) -> Result:
    """What each event does to scores, animals and the winner. For Evolution, this is `climate`."""
    return ask("events", game, options)
