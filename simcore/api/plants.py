from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def plants(game: str = "evolution", **options: Unpack[Options]) -> Result:
    """What each plant's arrival does to scores and extinctions. Plantarium is turned on if it is off."""
    return ask("plants", game, options)
