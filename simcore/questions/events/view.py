"""What each event does."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table, ranged
from simcore.reporting.provenance import players_of
from simcore.reporting.text import FALSE_ALARMS, listing, text_of

TITLE = "What each event does"
AXIS = "Change in each player's final score"
EFFECT = Column("score_effect", "Score effect", "+.2f", ("low", "high"))


def present(answer: Answer) -> Presentation:
    events, part = answer.tables["events"], answer.setup.events
    if not events.height:
        return Presentation(TITLE, [Finding("There are no events to measure.", "Name a table of events.")])
    rounds, boards = (_nested(events, key) for key in ("by_round", "by_board"))
    name, draws = Column("name", "Event"), Column("draws")
    lost = (f"{part.pieces}_lost", f"{part.pieces.capitalize()} lost", ".1f")
    toll = [lost, ("boards_wiped_out", "Boards wiped out", ".1%")] if part.census else []
    toll.append(("winner_changes", "Winner changes", ".0%"))
    detailed = [ranged(*each) for each in toll]
    tables = [
        Table("Events", events, [name, EFFECT, Column("verdict"), *(Column(*each) for each in toll), draws]),
        Table("By round", rounds, [name, Column("round"), EFFECT, *detailed, draws], detail=True),
        Table("By board", boards, [name, Column("board"), EFFECT], detail=True),
    ]
    ranked = events.drop("by_round", "by_board").sort("score_effect", nulls_last=True, maintain_order=True)
    series = None if events["deck"].has_nulls() else "deck"
    dots = Dots(ranked, "name", "score_effect", axis=AXIS, reference=0, series=series)
    plots = [Plot("events", "Effect on the final score", dots, "Bars are 95% intervals.")]
    if rounds.height:
        grid = rounds.sort("round", maintain_order=True)
        heat = HeatMap(
            grid, "name", "round", "score_effect", column_axis="Round", axis=AXIS, format="+.1f", reference=0
        )
        plots.append(Plot("rounds", "Effect by round", heat, "An event is not drawn in its hatched rounds."))
    notes = [
        "At each draw the game is copied. In the copy the event is drawn but does nothing, and both are "
        "played out on the same luck. The score effect is the difference in the final score, averaged over "
        "the seats.",
        *filter(None, [part.census_note]),
        f"An event is harmless within {answer.summary['noticeable']:g} points of nothing, and harsh if it "
        f"takes over {answer.summary['harsh_share']:.0%} of the final score. {FALSE_ALARMS}",
    ]
    return Presentation(TITLE, list(_findings(answer, events)), tables, plots, notes)


def _nested(events: pl.DataFrame, key: str) -> pl.DataFrame:
    return events.filter(pl.col(key).list.len() > 0).select("name", key).explode(key).unnest(key)


def _effect(row: dict[str, Any]) -> str:
    return text_of(row, "score_effect", "+.1f")


def _findings(answer: Answer, events: pl.DataFrame) -> Iterator[Finding]:
    players = players_of(answer)
    rows = events.sort("score_effect", nulls_last=True, maintain_order=True).to_dicts()

    def having(*verdicts: str) -> list[dict[str, Any]]:
        return [row for row in rows if row["verdict"] in verdicts]

    for row in having("harsh"):
        yield Finding(
            f"{row['name']} is harsh: it changes the final score of {players} players by {_effect(row)} "
            f"points, over {answer.summary['harsh_share']:.0%} of it, and the winner in "
            f"{row['winner_changes']:.0%} of games.",
            "Soften it, or offer a card that blunts it, unless it is meant as a disaster.",
            "warning",
        )
    for verdict, order in (("harmful", 1), ("helpful", -1)):
        if found := having(verdict)[::order]:
            effects = listing(f"{row['name']} ({row['score_effect']:+.1f})" for row in found)
            yield Finding(
                f"These events {'cost' if order > 0 else 'give'} {players} players points: {effects}."
            )
    if found := having("harmless"):
        yield Finding(
            f"These events move the mean score of {players} players by under "
            f"{answer.summary['noticeable']:g} points: {listing(row['name'] for row in found)}.",
            "Strengthen them, unless they are meant as a rest.",
        )
    if found := having("unmodelled"):
        names = listing(row["name"] for row in found)
        yield Finding(
            f"These events are not modelled yet, and do nothing: {names}.", "Fill in the effect column."
        )
    if found := having("unsure"):
        names = listing(row["name"] for row in found)
        yield Finding(
            f"These events were drawn too seldom, or vary too much, to judge: {names}.", "Play more games."
        )
