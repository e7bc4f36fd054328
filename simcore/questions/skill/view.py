"""Strength against budget, and what it says of the game."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Curves, Dots
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents, ranged
from simcore.reporting.provenance import players_of
from simcore.reporting.text import BANDS, BOUNDS, counted, text_of


@presents("How much skill counts")
def present(answer: Answer) -> Parts:
    rungs, weight, players = answer.tables["rungs"], answer.summary["weight"], answer.setup.players
    solo, rivals = players == 1, players_of(answer, 1)
    rows = rungs.to_dicts()
    labels = [f"{row['value']:g}" if weight else row["name"] for row in rows]
    rungs = rungs.with_columns(rung=pl.Series(labels))
    across = weight or "Strategy"
    yield _depth(answer, rows)
    if solo:
        columns = [ranged("lead", "Score", ".1f"), ranged("step", "Over the rung below", "+.1f")]
        curve = Curves(rungs, "rung", "lead", across_axis=across, axis="Mean score")
        yield Plot("curve", "Score by rung", curve, BANDS)
        yield "Every rung played the same games alone."
    else:
        yield _top(rows[-1], rivals, 1 / players)
        columns = [
            Column("win_rate", f"Wins against {rivals}", ".1%", BOUNDS),
            Column("lead", "Points ahead of the average rival", "+.1f"),
            ranged("step", "Wins against the rung below", ".1%"),
        ]
        look: dict[str, Any] = {"format": ".0%", "reference": 1 / players}
        reading = "Bars and bands are the likely range. The dashed line is an even share."
        curve = Curves(
            rungs, "rung", "win_rate", across_axis=across, axis=f"Win rate against {rivals}", **look
        )
        yield Plot("curve", "Strength by rung", curve, reading)
        steps = Dots(rungs.tail(-1), "name", "step", axis="Win rate against the rung below", **look)
        yield Plot("steps", "Each step up", steps, reading)
        yield (f"Each rung took every seat in turn against {rivals}, and then against the rung below.")
    yield Table("The ladder", rungs, [Column("rung", across), *columns, Column("verdict", "Step")])
    yield "The curve shows what these players can do. A flat one may mean that they, not the game, run out."


def _depth(answer: Answer, rows: list[dict[str, Any]]) -> Finding:
    steps, top = rows[1:], rows[-1]
    paid = [row for row in steps if row["verdict"] == "stronger"]
    share = f"{len(paid)} of {counted(len(steps), 'step')} up the ladder"
    verb, spec = ("scores", "+.1f") if answer.setup.players == 1 else ("wins", ".1%")
    last = f"{top['name']} {verb} {text_of(top, 'step', spec)} against {rows[-2]['name']}"
    if top["verdict"] == "stronger":
        return Finding(
            f"The game rewards skill, and the ceiling is not in sight: {share} paid, and at the top {last}.",
            "Expect practised players to keep improving, and check card values with the strongest player.",
            "good",
        )
    if top["verdict"] == "weaker":
        return Finding(
            f"The top rung is not the strongest: {last}.", "List the rungs from weakest to strongest."
        )
    if paid and top["verdict"] == "level":
        return Finding(
            f"Skill pays up to {paid[-1]['name']}, and then levels off: {share} paid, but {last}.",
            f"{paid[-1]['name']} is as good a judge of cards as the rungs above it.",
        )
    if all(row["verdict"] == "level" for row in steps):
        return Finding(
            f"No step up the ladder made a difference that matters: at the top, {last}.",
            "If these rungs really differ in skill, luck decides the game.",
            "warning",
        )
    return Finding(
        f"{share} clearly paid. Whether more skill would is open: at the top, {last}.",
        "Play more games, or put the rungs further apart.",
    )


def _top(top: dict[str, Any], rivals: str, even: float) -> Finding:
    text = (
        f"Against {rivals}, {top['name']} wins {text_of(top, 'win_rate', '.1%')}, "
        f"where an even share is {even:.1%}."
    )
    if top["low"] is not None and top["low"] > 0.9:
        return Finding(f"{text} Luck seldom saves the weaker player.", "Match players of like experience.")
    if top["low"] is not None and even < top["low"] and top["high"] < 0.9:
        return Finding(f"{text} Luck still gives the weaker side {1 - top['win_rate']:.0%} of the games.")
    return Finding(text)
