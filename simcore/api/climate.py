from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def climate(game: str = "evolution", **options: Unpack[Options]) -> Result:
    """What a famine, a glut, scarce shelters and a parasite outbreak do, and which traits gain or lose."""
    return ask("climate", game, options)
