"""Strength against budget, and what it says of the game."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Curves, Dots
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table
from simcore.reporting.provenance import players_of
from simcore.reporting.text import counted, text_of

STEP, LEAD = ("step_low", "step_high"), ("lead_low", "lead_high")


def present(answer: Answer) -> Presentation:
    rungs, weight, players = answer.tables["rungs"], answer.summary["weight"], answer.setup.players
    solo, rivals = players == 1, players_of(answer, 1)
    rows = rungs.to_dicts()
    labels = [f"{row['value']:g}" if weight else row["name"] for row in rows]
    rungs = rungs.with_columns(rung=pl.Series(labels))
    across = weight or "Strategy"
    if solo:
        columns = [Column("lead", "Score", ".1f", LEAD), Column("step", "Over the rung below", "+.1f", STEP)]
        curve = Curves(rungs, "rung", "lead", interval=LEAD, across_axis=across, axis="Mean score")
        plots = [Plot("curve", "Score by rung", curve, "The band is a 95% interval.")]
        note = "Every rung played the same games alone."
    else:
        columns = [
            Column("win_rate", f"Wins against {rivals}", ".1%", ("low", "high")),
            Column("lead", "Lead", "+.1f"),
            Column("step", "Wins against the rung below", ".1%", STEP),
        ]
        look: dict[str, Any] = {"format": ".0%", "reference": 1 / players}
        curve = Curves(
            rungs, "rung", "win_rate", across_axis=across, axis=f"Win rate against {rivals}", **look
        )
        steps = Dots(
            rungs.tail(-1), "name", "step", interval=STEP, axis="Win rate against the rung below", **look
        )
        reading = "With 95% intervals. The dashed line is an even share."
        plots = [
            Plot("curve", "Strength by rung", curve, reading),
            Plot("steps", "Each step up", steps, reading),
        ]
        note = (
            f"Each rung took every seat in turn against {rivals}, and then against the rung below. "
            "A lead is the score less the mean of the rivals'."
        )
    table = Table("The ladder", rungs, [Column("rung", across), *columns, Column("verdict", "Step")])
    limit = "The curve shows what these players can do. A flat one may mean that they, not the game, run out."
    findings = [_depth(answer, rows), *([] if solo else [_top(rows[-1], rivals, 1 / players)])]
    return Presentation("How much skill counts", findings, [table], plots, [note, limit])


def _depth(answer: Answer, rows: list[dict[str, Any]]) -> Finding:
    steps, top = rows[1:], rows[-1]
    paid = [row for row in steps if row["verdict"] == "stronger"]
    share = f"{len(paid)} of {counted(len(steps), 'step')} up the ladder"
    if answer.setup.players == 1:
        last = f"scores {text_of(top, 'step', '+.1f')} against"
    else:
        last = f"wins {text_of(top, 'step', '.1%')} against"
    last = f"{top['name']} {last} {rows[-2]['name']}"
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
            "If these rungs really differ in skill, luck decides the game: give choices more weight.",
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
