"""What each plant does."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.events.panel import largest_first, profile
from simcore.reporting.profiles import Appraisal


def appraise(answer: Answer, plants: pl.DataFrame) -> Appraisal:
    return Appraisal("plants", [profile(row) for row in largest_first(plants)])
