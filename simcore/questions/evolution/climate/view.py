"""What the extremes of Evolution's climate do."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.evolution.climate.estimates import GAIN, NOTICEABLE
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table, ranged
from simcore.reporting.provenance import players_of
from simcore.reporting.text import listing, text_of

SCORE = Column("score_effect", "Score effect", "+.2f", ("low", "high"))
AXIS = "Change in each player's final score"


def present(answer: Answer) -> Presentation:
    events, traits = answer.tables["events"], answer.tables["traits"]
    name, extinctions = Column("name", "Event"), ranged("extinctions", "Extinctions", "+.2f")
    toll = [
        ranged("tokens", "Tokens", "+.1f"),
        ranged("deaths", "Animals lost", "+.2f"),
        ranged("wiped_out", "Players wiped out", "+.3f"),
    ]
    winner = Column("winner_changes", "Winner changes", ".0%")
    fortunes = [
        Column("event"),
        Column("name", "Trait"),
        Column("gain", "Gain", "+.0%", ("low", "high")),
        Column("usual_survival", "Survives a usual turn", ".0%"),
        Column("survival", "Survives the event", ".0%"),
        Column("verdict"),
        Column("species"),
    ]
    tables = [
        Table("One turn of each extreme", events, [name, SCORE, extinctions, winner, Column("verdict")]),
        Table(
            "That turn in detail",
            events,
            [name, Column("meaning"), *toll, Column("forks", "Times tested")],
            detail=True,
        ),
        Table(
            "By turn",
            answer.tables["by_turn"],
            [name, Column("turn"), SCORE, extinctions, Column("forks", "Times tested")],
            detail=True,
        ),
        Table("Which traits gain or lose", traits.sort("event", "gain"), fortunes, detail=True),
    ]
    bars = "Bars are 95% intervals."
    bounds = extinctions.interval
    more = Dots(
        events, "name", "extinctions", interval=bounds, axis="More species lost that turn", reference=0
    )
    heat = HeatMap(
        traits,
        "name",
        "event",
        "gain",
        axis="Change in its share of the surviving traits",
        format="+.0%",
        reference=0,
    )
    plots = [
        Plot(
            "events",
            "Effect on the final score",
            Dots(events, "name", "score_effect", axis=AXIS, reference=0),
            bars,
        ),
        Plot("extinctions", "Effect on extinctions", more, bars),
        Plot(
            "traits", "Which traits gain or lose", heat, "Blue traits gain on the others, and red ones lose."
        ),
    ]
    notes = [
        f"At the start of {events['forks'][0]:,} feeding phases the game was copied and played on the same "
        "luck: once as it stood, and once with each extreme for that turn. The score effect is the change in "
        f"the final score, averaged over the seats; under {NOTICEABLE} points it is slight. Extinctions are "
        "those of that turn, on the whole table. Any change alters later draws, so the winner may change by"
        " luck alone.",
        "A trait's gain is the relative change in its share of the traits that survive the turn. It is "
        f"named if it is beyond chance, and at least {GAIN:.0%}. Traits share species, so one may gain by "
        "the company that it keeps.",
    ]
    findings = [
        _finding(row, traits.filter(event=row["name"]), players_of(answer)) for row in events.to_dicts()
    ]
    return Presentation("What the climate does", findings, tables, plots, notes)


def _finding(row: dict[str, Any], traits: pl.DataFrame, players: str) -> Finding:
    subject = f"One turn of {row['name'].replace('_', ' ')} ({row['meaning']})"
    if not row["forks"]:
        return Finding(f"{subject} was never forked.", "Play more games.")
    text = (
        f"{subject} changes each final score by {text_of(row, 'score_effect', '+.2f')} and that turn's "
        f"extinctions by {text_of(row, 'extinctions', '+.2f')}, with {players} playing. The winner changes "
        f"in {row['winner_changes']:.0%} of games."
    )
    ranked = traits.sort(pl.col("gain").abs(), descending=True, maintain_order=True)
    for verdict, label in (("gains", "Gaining"), ("loses", "Losing")):
        if rows := ranked.filter(verdict=verdict).to_dicts():
            gains = (f"{each['name']} {text_of(each, 'gain', '+.0%')}" for each in rows)
            text += f" {label} among the survivors: {listing(gains, 3)}."
    return Finding(text, "Play more games." if row["verdict"] == "unsure" else "")
