"""What each extreme of the climate does."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.events.panel import largest_first, profile
from simcore.reporting.profiles import Appraisal


def appraise(answer: Answer, events: pl.DataFrame) -> Appraisal:
    turns = answer.tables["by_turn"]
    profiles = [
        profile(row, turns.filter(name=row["name"]).to_dicts(), ("turn", "forks"), "turn")
        for row in largest_first(events)
    ]
    return Appraisal("climate", profiles)
