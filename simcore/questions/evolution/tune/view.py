"""A better table of traits."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.evolution.traits.charts import BandedDots
from simcore.questions.evolution.traits.view import EFFECT, seldom_findings
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, SideFile, Table
from simcore.reporting.provenance import players_of
from simcore.reporting.text import counted, listing, number, text_of

FORMATS = {"band": "+.1%", "seats": ".1%", "turns": ".2f"}


def present(answer: Answer) -> Presentation:
    changes, goals, paths = answer.tables["changes"], answer.tables["goals"], answer.summary["files"]
    both = answer.tables["after"].with_columns(before=answer.tables["before"]["effect"])
    both = both.sort("before", descending=True, nulls_last=True, maintain_order=True)
    columns = [Column("name", "Trait"), Column("before", "Before", "+.1%")]
    columns += [Column("effect", "After", "+.1%", EFFECT.interval), Column("verdict")]
    tables = [Table("Changes", changes)] if changes.height else []
    tables.append(Table("Effects on win share", both, columns))
    for goal, label in (("seats", "Win rates"), ("turns", "Game length")):
        if (rows := goals.filter(goal=goal)).height:
            figures = [
                Column("before", "", FORMATS[goal]),
                Column("after", "", FORMATS[goal], ("low", "high")),
            ]
            tables.append(Table(label, rows, [Column("name", "Figure"), *figures, Column("status", "Goal")]))
    dots = BandedDots(
        both.with_columns(series=pl.lit("after")),
        "name",
        "effect",
        axis="Win share gained over a blank",
        format="+.1%",
        reference=0,
        series="series",
        beside=("before", "before"),
        band=tuple(answer.summary["band"]),
    )
    caption = "Bars are 95% intervals. The shaded band is ordinary; a negative trait may lie below it."
    notes = [
        f"The search measured {counted(answer.summary['trials'], 'trial')}, starting from your table, and "
        "undid the changes that weren't needed. Every figure comes from a seed that it never used. A goal "
        "is met when its whole 95% interval is inside the limits."
    ]
    if not paths:
        notes.append("No file was written, as no output folder was given.")
    files = [SideFile("Tuned rules" if path.endswith(".toml") else "Tuned table", path) for path in paths]
    findings = [*_findings(answer), *seldom_findings(answer.tables["strategies"])]
    plots = [Plot("tuned", "Before and after tuning", dots, caption)]
    return Presentation("Tuned traits", findings, tables, plots, notes, files)


def _findings(answer: Answer) -> list[Finding]:
    changes, goals = answer.tables["changes"], answer.tables["goals"]
    missed, unsure = (goals.filter(status=word).to_dicts() for word in ("missed", "unsure"))
    findings = []
    if missed:
        advice = "Give the search more room with --search, keep less, or ease the goal."
        findings.append(Finding(f"Goals not met: {listing(map(_standing, missed))}.", advice, "problem"))
    if unsure:
        text = f"Goals not confirmed either way: {listing(map(_standing, unsure))}."
        findings.append(
            Finding(text, "Play more games. A figure at its very limit may stay unsure.", "warning")
        )
    if not missed and not unsure:
        text = f"Every goal is met, on a seed that the search never used, with {players_of(answer)} playing."
        findings.append(Finding(text, "", "good"))
    if changes.is_empty():
        why = "the search found no change that helps" if missed else "no goal was clearly missed"
        return [*findings, Finding(f"Nothing was changed: {why}.")]
    made = listing((f"{key} from {old} to {new}" for key, old, new in changes.rows()), most=8)
    text = f"The search made {counted(changes.height, 'change')}: {made}."
    if mended := goals.filter(pl.col("status") != "missed", status_before="missed").to_dicts():
        moves = (
            f"{row['name']} from {number(row['before'], FORMATS[row['goal']])} to {_after(row)}"
            for row in mended
        )
        text += f" That brings {listing(moves)}."
    return [*findings, Finding(text, "Check the result with another strategy before you reprint.")]


def _after(row: dict[str, Any]) -> str:
    return text_of(row, "after", FORMATS[row["goal"]])


def _standing(row: dict[str, Any]) -> str:
    low, high = (number(row[end], FORMATS[row["goal"]]) for end in ("wanted_low", "wanted_high"))
    wanted = f"at most {high}" if row["wanted_low"] is None else f"{low} to {high}"
    return f"{row['name']} is {_after(row)} against {wanted}"
