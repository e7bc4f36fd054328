"""What a table of traits says of each."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.evolution.traits.charts import AXIS, EffectDots
from simcore.reporting.presentation import Column, Plot, Table, ranged
from simcore.reporting.profiles import Appraisal, Profile, Worth, in_words
from simcore.reporting.text import BARS, BOUNDS, number
from simcore.stats.tables import bounded, highest_first

TRAIT, TESTED = Column("name", "Trait"), Column("forks", "Times tested")
EFFECT = Column("effect", AXIS, "+.1%", BOUNDS)
POINTS = ranged("points", "Added points", "+.2f")


def appraise(answer: Answer, traits: pl.DataFrame) -> Appraisal:
    ranked, wrong = highest_first(traits, "effect"), pl.col("verdict").is_in(["strong", "weak"])
    worst = ranked.sort(wrong * pl.col("effect").abs(), descending=True, nulls_last=True, maintain_order=True)
    picture = effect_plot(ranked, answer.summary["band"])
    return Appraisal("traits", list(map(_profile, worst.to_dicts())), picture, effect_table(ranked))


def effect_plot(traits: pl.DataFrame, band: Sequence[float]) -> Plot:
    marked = pl.when("negative").then(pl.col("name") + " (negative)").otherwise("name")
    dots = EffectDots(in_words(traits).with_columns(name=marked), series="verdict", band=tuple(band))
    caption = f"Against a blank card. The shaded band is ordinary; a negative trait may lie below it. {BARS}"
    return Plot("effects", "What each trait adds", dots, caption)


def effect_table(traits: pl.DataFrame) -> Table:
    columns = [
        TRAIT,
        EFFECT,
        Column("verdict"),
        POINTS,
        Column("stayed_rate", "Kept as a trait", ".0%"),
        TESTED,
    ]
    return Table("What revealing each trait is worth", in_words(traits), columns)


def _profile(row: dict[str, Any]) -> Profile:
    facts = [
        (label, number(row[key], spec) + unit)
        for key, label, spec, unit in (
            ("points", "Added points", "+.1f", ""),
            ("stayed_rate", "Kept as a trait at", ".0%", " of its reveals"),
        )
        if row[key] is not None
    ]
    return Profile(row["name"], Worth(AXIS, "+.1%", bounded(row, "effect")), row["verdict"], facts=facts)
