"""Each card's best partners."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.profiles import Appraisal, Profile, partners_of


def appraise(answer: Answer, table: pl.DataFrame) -> Appraisal:
    pairs, group = answer.tables.get("pairs"), answer.setup.market.table
    if pairs is None:
        return Appraisal(group, [])
    names = dict.fromkeys([*pairs["name"], *pairs["other"]])
    return Appraisal(group, [Profile(name, partners=partners_of(pairs, name, "synergy")) for name in names])
