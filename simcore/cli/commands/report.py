from typing import Any

import simcore
from simcore.cli.flags import OnlyGame, StudyFile


def report(study: StudyFile = "default", game: OnlyGame = None, **options: Any) -> object:
    """Play a whole study, and write it up as index.html in --out."""
    return simcore.report(study, game=game, **options)
