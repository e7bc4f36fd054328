"""What the extremes of Evolution's climate do."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.events.panel import AXIS
from simcore.questions.events.view import EFFECT
from simcore.questions.evolution.climate.estimates import GAIN, NOTICEABLE
from simcore.questions.evolution.traits.panel import TESTED, TRAIT
from simcore.questions.evolution.traits.view import mark_findings
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents, ranged
from simcore.reporting.profiles import in_words
from simcore.reporting.provenance import who
from simcore.reporting.text import BARS, BOUNDS, listing

DEATHS = ranged("deaths", "Animals lost", "+.2f")


@presents("What the climate does")
def present(answer: Answer) -> Parts:
    events, by_turn, traits = (answer.tables[name] for name in ("events", "by_turn", "traits"))
    for row in events.to_dicts():
        yield _finding(row, traits.filter(event=row["name"]), who(answer.setup))
    yield from mark_findings(answer)
    name, extinctions = Column("name", "Event"), ranged("extinctions", "Extinctions", "+.2f")
    winner = Column("winner_changes", "Winner changes", ".0%")
    yield Table(
        "One turn of each extreme", in_words(events), [name, EFFECT, extinctions, winner, Column("verdict")]
    )
    toll = [ranged("tokens", "Tokens", "+.1f"), DEATHS, ranged("wiped_out", "Players wiped out", "+.3f")]
    yield Table("That turn in detail", events, [name, Column("meaning"), *toll, TESTED], detail=True)
    yield Table("By turn", by_turn, [name, Column("turn"), EFFECT, extinctions, TESTED], detail=True)
    fortunes = [
        Column("event"),
        TRAIT,
        Column("gain", "Gain", ".0%", BOUNDS),
        Column("usual_survival", "Survives a usual turn", ".0%"),
        Column("survival", "Survives the event", ".0%"),
        Column("verdict"),
        Column("species"),
    ]
    yield Table("Which traits gain or lose", traits.sort("event", "gain"), fortunes, detail=True)
    dots = Dots(events, "name", "score_effect", axis=AXIS, reference=0)
    yield Plot("events", "Effect on the final score", dots, BARS)
    dots = Dots(events, "name", "extinctions", axis="More species lost that turn", reference=0)
    yield Plot("extinctions", "Effect on extinctions", dots, BARS)
    axis = "Change in its share of the surviving traits"
    heat = HeatMap(traits, "name", "event", "gain", axis=axis, format=".0%", reference=0)
    yield Plot(
        "traits", "Which traits gain or lose", heat, "Blue traits gain on the others, and brown ones lose."
    )
    yield from [
        f"At the start of {events['forks'][0]:,} feeding phases the game was copied and played on the same "
        "luck: once as it stood, and once with each extreme for that turn. The first figure is the change in "
        f"the final score, averaged over the seats; under {NOTICEABLE} points it hardly matters. "
        "Extinctions are those of that turn, on the whole table. Any change alters later draws, so the "
        "winner may change by luck alone.",
        "A trait's gain is the relative change in its share of the traits that survive the turn. It is "
        f"named if it is beyond chance, and at least {GAIN:.0%}. Traits share species, so one may gain by "
        "the company that it keeps.",
    ]


def _finding(row: dict[str, Any], traits: pl.DataFrame, players: str) -> Finding:
    subject = f"One turn of {row['name'].replace('_', ' ')} ({row['meaning']})"
    if not row["forks"]:
        return Finding(f"{subject} was never tested.", "Play more games.")
    text = (
        f"{subject} changes each final score by {row['score_effect']:+.1f} among {players}, "
        f"and the winner in {row['winner_changes']:.0%} of games."
    )
    ranked = traits.sort(pl.col("gain").abs(), descending=True, maintain_order=True)
    for verdict, label in (("gains", "Gaining"), ("loses", "Losing")):
        if rows := ranked.filter(verdict=verdict).to_dicts():
            text += f" {label} among the survivors: {listing((each['name'] for each in rows), 3)}."
    return Finding(text, "Play more games." if row["verdict"] == "unsure" else "")
