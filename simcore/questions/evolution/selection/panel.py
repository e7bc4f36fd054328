"""Each trait's best partners, and its worth by turn."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.games.evolution.cards import traits_in_play
from simcore.questions.evolution.traits.charts import AXIS
from simcore.reporting.profiles import Appraisal, Profile, partners_of, round_chart


def appraise(answer: Answer, table: pl.DataFrame) -> Appraisal:
    pairs, turns, profiles = answer.tables.get("pairs"), answer.tables.get("by_turn"), []
    for card in traits_in_play(answer.setup.rules):
        rows = () if turns is None else turns.filter(name=card.name).to_dicts()
        chart = round_chart(rows, ("turn", "effect", "forked_games"), "turn", AXIS, "+.1%")
        partners = None if pairs is None else partners_of(pairs, card.name, "points")
        profiles.append(Profile(card.name, by_round=chart, partners=partners))
    return Appraisal("traits", profiles)
