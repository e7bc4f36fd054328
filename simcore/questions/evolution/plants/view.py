"""What each plant of Plantarium does to the game."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.evolution.climate.estimates import NOTICEABLE
from simcore.questions.evolution.climate.view import AXIS, SCORE
from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table, ranged
from simcore.reporting.provenance import players_of
from simcore.reporting.text import listing, text_of


def present(answer: Answer) -> Presentation:
    plants = answer.tables["plants"].sort(
        "score_effect", descending=True, nulls_last=True, maintain_order=True
    )
    findings = _findings(plants, players_of(answer))
    if answer.summary["plantarium_turned_on"]:
        findings.append(Finding("Plantarium is off in these rules, so it was turned on for this question."))
    name = Column("name", "Plant")
    toll = [
        ("eaten", "Food eaten", ".1f"),
        ("extinctions", "Extinctions", "+.2f"),
        ("winner_changes", "Winner changes", ".0%"),
    ]
    detailed = [
        *(ranged(*each) for each in toll),
        ranged("deaths", "Animals lost", "+.2f"),
        Column("forks", "Times tested"),
    ]
    tables = [
        Table("One more plant", plants, [name, SCORE, *(Column(*each) for each in toll), Column("verdict")]),
        Table("In detail", plants, [name, *detailed], detail=True),
    ]
    dots = Dots(plants, "name", "score_effect", axis=AXIS, reference=0)
    notes = [
        f"Before {max(plants['forks'], default=0):,} plant arrivals the game was copied and played on the "
        "same luck: once with a blank plant (no food, no shelters), and once with each plant. The score "
        f"effect is the change in the final score, averaged over the seats; under {NOTICEABLE} points it is "
        "slight. Food eaten is from that plant, and extinctions are the whole table's, to the game's end."
    ]
    plots = [Plot("plants", "What each plant adds", dots, "Bars are 95% intervals.")]
    return Presentation("What each plant does", findings, tables, plots, notes)


def _effect(row: dict[str, Any]) -> str:
    return f"{row['name']} {text_of(row, 'score_effect', '+.2f')}"


def _findings(plants: pl.DataFrame, players: str) -> list[Finding]:
    rows = plants.drop_nulls("score_effect").to_dicts()
    if not rows:
        advice = "Play more games, and see that new plants arrive after the first turn."
        return [Finding("No plant's arrival was forked, so there is nothing to report.", advice, "warning")]
    span = (
        f"range from {_effect(rows[0])} to {_effect(rows[-1])}"
        if len(rows) > 1
        else f"are {_effect(rows[0])}"
    )
    unsure = "unsure" in plants["verdict"]
    text = f"The points that a plant's arrival adds to each final score {span}, with {players} playing."
    findings = [Finding(text, "Play more games to judge those that are unsure." if unsure else "")]
    if harmful := plants.filter(verdict="harms").to_dicts():
        text = f"Worse for the players than no plant at all: {listing(map(_effect, harmful))}."
        findings.append(Finding(text, "Check that each is meant as a hazard."))
    if slight := plants.filter(verdict="slight").to_dicts():
        text = f"Hardly changing the scores: {listing(map(_effect, slight))}."
        findings.append(Finding(text, "If a plant should matter more, give it more food or faster growth."))
    return findings
