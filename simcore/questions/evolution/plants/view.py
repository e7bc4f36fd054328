"""What each plant of Plantarium does to the game."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.events.panel import AXIS
from simcore.questions.events.view import EFFECT
from simcore.questions.evolution.climate.estimates import NOTICEABLE
from simcore.questions.evolution.climate.view import DEATHS
from simcore.questions.evolution.traits.panel import TESTED
from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents, ranged
from simcore.reporting.profiles import in_words
from simcore.reporting.provenance import who
from simcore.reporting.text import BARS, text_of
from simcore.stats.tables import highest_first


@presents("What each plant does")
def present(answer: Answer) -> Parts:
    plants = highest_first(answer.tables["plants"], "score_effect")
    yield from _findings(plants, who(answer.setup))
    if answer.summary["plantarium_turned_on"]:
        yield Finding("Plantarium is off in these rules, so it was turned on for this question.")
    name = Column("name", "Plant")
    toll = [
        ("eaten", "Food eaten", ".1f"),
        ("extinctions", "Extinctions", "+.2f"),
        ("winner_changes", "Winner changes", ".0%"),
    ]
    yield Table(
        "One more plant",
        in_words(plants),
        [name, EFFECT, *(Column(*each) for each in toll), Column("verdict")],
    )
    yield Table("In detail", plants, [name, *(ranged(*each) for each in toll), DEATHS, TESTED], detail=True)
    dots = Dots(plants, "name", "score_effect", axis=AXIS, reference=0)
    yield Plot("plants", "What each plant adds", dots, BARS)
    yield (
        f"Before {max(plants['forks'], default=0):,} plant arrivals the game was copied and played on the "
        "same luck: once with a blank plant (no food, no shelters), and once with each plant. The score "
        f"effect is the change in the final score, averaged over the seats; under {NOTICEABLE} points it is "
        "slight. Food eaten is from that plant, and extinctions are the whole table's, to the game's end."
    )


def _effect(row: dict[str, Any]) -> str:
    return f"{row['name']} {text_of(row, 'score_effect', '+.2f')}"


def _findings(plants: pl.DataFrame, players: str) -> Parts:
    rows = plants.drop_nulls("score_effect").to_dicts()
    if not rows:
        advice = "Play more games, and see that new plants arrive after the first turn."
        yield Finding("No plant's arrival was tested, so there is nothing to report.", advice, "warning")
        return
    best, worst = _effect(rows[0]), _effect(rows[-1])
    span = f"range from {best} to {worst}" if len(rows) > 1 else f"are {best}"
    text = f"The points that a plant's arrival adds to each final score {span}, with {players} playing."
    yield Finding(text, "Play more games to judge those that are unsure." * ("unsure" in plants["verdict"]))
    harmful, slight = (map(_effect, plants.filter(verdict=word).to_dicts()) for word in ("harms", "slight"))
    advice = "Check that each is meant as a hazard."
    yield from Finding.naming("Worse for the players than no plant at all", harmful, advice)
    yield from Finding.naming("Hardly changing the scores", slight)
