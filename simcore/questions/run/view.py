"""Who wins: seats and strategies."""

from dataclasses import replace
from statistics import NormalDist
from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Dots
from simcore.reporting.limit_words import KEPT
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table
from simcore.reporting.provenance import ask_experts, who
from simcore.reporting.text import BARS, text_of

# How far from an even share a seat's win rate may lie before it is worth watching.
NOTICEABLE = 0.02
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def present(answer: Answer) -> Presentation:
    seats, strategies = answer.tables["seats"], answer.tables["strategies"]
    even = 1 / answer.setup.players
    findings, tables, plots = [], [_table("Seat", seats)], []
    if seats.height > 1:
        findings.append(replace(_seat_finding(seats, even, answer), topic="seat_advantage"))
        plots.append(_plot("seats", "Win rate by seat", seats, even))
    if strategies.height > 1:
        findings.append(_strategy_finding(strategies))
        tables.append(_table("Strategy", strategies))
        plots.append(_plot("strategies", "Win rate by strategy", strategies, even))
    if not plots:
        scores = Dots(seats, "name", "mean_score", interval=("score_low", "score_high"), axis="Points")
        plots.append(Plot("score", "Mean score", scores, BARS))
    notes = [
        "A shared win counts as part of a win. "
        "Strategies go through every seating, so a seat's figure does not depend on who sat there."
    ]
    return Presentation("Who wins", [*findings, _length_finding(answer)], tables, plots, notes)


def _table(subject: str, frame: pl.DataFrame) -> Table:
    columns = [
        Column("name", subject),
        Column("win_rate", "Win rate", ".1%", ("low", "high")),
        Column("mean_score", "Mean score", ".2f", ("score_low", "score_high")),
        Column("seats", "Seats played"),
    ]
    return Table(f"By {subject.lower()}", frame, columns)


def _plot(name: str, title: str, frame: pl.DataFrame, even: float) -> Plot:
    dots = Dots(frame, "name", "win_rate", axis="Win rate", format=".1%", reference=even)
    return Plot(name, title, dots, f"{BARS} The dashed line is an even share.")


def _rate(row: dict[str, Any]) -> str:
    return text_of(row, "win_rate", ".1%")


def _seat_finding(seats: pl.DataFrame, even: float, answer: Answer) -> Finding:
    setup = answer.setup
    rows = seats.drop_nulls(["win_rate", "low", "high"]).to_dicts()
    if len(rows) < seats.height:
        return Finding("Too few games were played to compare the seats.", "Play more games.")
    seat = max(rows, key=lambda row: abs(row["win_rate"] - even))
    gap = seat["win_rate"] - even
    # This seat was picked for lying furthest out, so its interval is widened for the choice.
    widening = NormalDist().inv_cdf(1 - 0.025 / len(rows)) / NormalDist().inv_cdf(0.975)
    sure = abs(gap) > widening * abs(seat["win_rate"] - seat["low" if gap > 0 else "high"])
    if sure and abs(gap) >= NOTICEABLE:
        place = rows.index(seat)
        name = f"The {ORDINALS[place]} player ({seat['name']})" if place < len(ORDINALS) else seat["name"]
        if setup.game.seat_names:
            name = f"The {setup.game.seat_names[place]} ({seat['name']})"
        return Finding(
            f"{name} is {'favoured' if gap > 0 else 'at a disadvantage'} among {who(setup)}: it wins "
            f"{seat['win_rate']:.1%} of games, where an even share is {even:.1%}.",
            ask_experts(answer),
            "warning",
        )
    reach = max(max(row["high"] - even, even - row["low"]) for row in rows)
    within = f"within {100 * reach:.1f} percentage points of an even share ({even:.1%})"
    if reach < NOTICEABLE and len(set(setup.strategy_names)) > 1:
        text = f"Each seat wins {within}. But the players differ, and a gap in skill can hide a seat's edge."
        return Finding(text, "To judge the seats, put one strategy in all of them.")
    if reach < NOTICEABLE:
        return Finding(f"The seats are fair with {len(rows)} players: each wins {within}.", "", "good")
    return Finding(
        f"No seat has a clear edge that matters, but the win rates are only known to lie {within}.",
        "Play more games to be sure.",
    )


def _strategy_finding(strategies: pl.DataFrame) -> Finding:
    best, second = strategies.sort("win_rate", descending=True, nulls_last=True).head(2).to_dicts()
    rates = f"{best['name']} wins {_rate(best)}, and {second['name']} {_rate(second)}"
    if None not in (best["low"], second["high"]) and best["low"] > second["high"]:
        return Finding(f"The strongest strategy here is {best['name']}: {rates}.")
    return Finding(f"No strategy is clearly the strongest: {rates}.", "Play more games to tell them apart.")


def _length_finding(answer: Answer) -> Finding:
    summary, turn = answer.summary, answer.setup.game.turn_word
    return Finding(
        f"A game lasts {summary['mean_turns']:.1f} {turn}s on average. The mean score is "
        f"{summary['mean_score']:.1f}, and the highest seen was {summary['max_score']:,.0f}.",
        topic=KEPT,
    )
