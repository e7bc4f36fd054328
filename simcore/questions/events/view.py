"""What each event does."""

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.costs.view import approximate_findings
from simcore.questions.events.panel import AXIS
from simcore.reporting.charts import Dots, HeatMap
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents, ranged
from simcore.reporting.profiles import in_words
from simcore.reporting.provenance import who
from simcore.reporting.text import BARS, BOUNDS, FALSE_ALARMS, text_of

EFFECT = Column("score_effect", "Change in each score", "+.2f", BOUNDS)


@presents("What each event does")
def present(answer: Answer) -> Parts:
    events, part = answer.tables["events"], answer.setup.events
    if not events.height:
        yield Finding("There are no events to measure.", "Name a table of events.")
        return
    rounds, boards = (_nested(events, key) for key in ("by_round", "by_board"))
    name, draws = Column("name", "Event"), Column("draws")
    lost = (f"{part.pieces}_lost", f"{part.pieces.capitalize()} lost", ".1f")
    toll = [lost, ("boards_wiped_out", "Boards wiped out", ".1%")] if part.census else []
    toll.append(("winner_changes", "Winner changes", ".0%"))
    detailed = [ranged(*each) for each in toll]
    yield Table(
        "Events",
        in_words(events),
        [name, EFFECT, Column("verdict"), *(Column(*each) for each in toll), draws],
    )
    yield Table("By round", rounds, [name, Column("round"), EFFECT, *detailed, draws], detail=True)
    yield Table("By board", boards, [name, Column("board"), EFFECT], detail=True)
    ranked = events.drop("by_round", "by_board").sort("score_effect", nulls_last=True, maintain_order=True)
    yield from _findings(answer, ranked)
    yield from approximate_findings(events)
    series = None if events["deck"].has_nulls() else "deck"
    dots = Dots(ranked, "name", "score_effect", axis=AXIS, reference=0, series=series)
    yield Plot("events", "Effect on the final score", dots, BARS)
    if rounds.height:
        grid = rounds.sort("round", maintain_order=True)
        heat = HeatMap(
            grid, "name", "round", "score_effect", column_axis="Round", axis=AXIS, format="+.1f", reference=0
        )
        yield Plot("rounds", "Effect by round", heat, "An event is not drawn in its hatched rounds.")
    yield from [
        "At each draw the game is copied. In the copy the event is drawn but does nothing, and both are "
        "played out on the same luck. The figure is the difference in the final score, averaged over "
        "the seats.",
        *filter(None, [part.census_note]),
        f"An event hardly matters within {answer.summary['noticeable']:g} points of nothing, and harsh if it "
        f"takes over {answer.summary['harsh_share']:.0%} of the final score. {FALSE_ALARMS}",
    ]


def _nested(events: pl.DataFrame, key: str) -> pl.DataFrame:
    return events.filter(pl.col(key).list.len() > 0).select("name", key).explode(key).unnest(key)


def _findings(answer: Answer, events: pl.DataFrame) -> Parts:
    players = who(answer.setup)
    for row in events.filter(verdict="harsh").to_dicts():
        yield Finding(
            f"{row['name']} is harsh: it changes the final score of {players} by "
            f"{text_of(row, 'score_effect', '+.1f')} points, over {answer.summary['harsh_share']:.0%} of it, "
            f"and the winner in {row['winner_changes']:.0%} of games.",
            "",
            "warning",
        )
    for verdict, verb, order in (("harmful", "cost", 1), ("helpful", "give", -1)):
        rows = events.filter(verdict=verdict).to_dicts()[::order]
        effects = (f"{row['name']} ({row['score_effect']:+.1f})" for row in rows)
        yield from Finding.naming(f"These events {verb} {players} points", effects)
    slight = f"move the mean score of {players} by under {answer.summary['noticeable']:g} points"
    for verdict, what, advice in (
        ("harmless", slight, ""),
        ("unmodelled", "are not modelled yet, and do nothing", "Fill in the effect column."),
        ("unsure", "were drawn too seldom, or vary too much, to judge", "Play more games."),
    ):
        yield from Finding.naming(f"These events {what}", events.filter(verdict=verdict)["name"], advice)
