"""A better table of traits."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.questions.evolution.traits.charts import EffectDots
from simcore.questions.evolution.traits.panel import TRAIT
from simcore.questions.evolution.traits.view import mark_findings, seldom_findings
from simcore.questions.tune.shared_view import expert_notes, sheet_parts
from simcore.reporting.presentation import Column, Finding, Parts, Plot, SideFile, Table, presents
from simcore.reporting.profiles import in_words
from simcore.reporting.provenance import expert_command, who
from simcore.reporting.text import BARS, BOUNDS, counted, listing, number, text_of
from simcore.stats.tables import highest_first

FORMATS = {"band": "+.1%", "seats": ".1%", "turns": ".2f"}


@presents("Tuned traits")
def present(answer: Answer) -> Parts:
    goals, paths = answer.tables["goals"], answer.summary["files"]
    yield from _findings(answer)
    yield from sheet_parts(answer)
    yield from mark_findings(answer)
    yield from seldom_findings(answer.tables["strategies"])
    both = answer.tables["after"].with_columns(before=answer.tables["before"]["effect"])
    both = highest_first(both, "before")
    effects = [Column("before", "Before", "+.1%"), Column("effect", "After", "+.1%", BOUNDS)]
    yield Table(
        "Added chance of winning", in_words(both), [TRAIT, *effects, Column("verdict", "Verdict after")]
    )
    for goal, label in (("seats", "Win rates"), ("turns", "Game length")):
        if (rows := goals.filter(goal=goal)).height:
            figures = [Column("before", "", FORMATS[goal]), Column("after", "", FORMATS[goal], BOUNDS)]
            yield Table(label, rows, [Column("name", "Figure"), *figures, Column("status", "Goal")])
    after, band = both.with_columns(series=pl.lit("after")), tuple(answer.summary["band"])
    dots = EffectDots(after, series="series", beside=("before", "before"), band=band)
    caption = f"{BARS} The shaded band is ordinary; a negative trait may lie below it."
    yield Plot("tuned", "Before and after tuning", dots, caption)
    yield (
        f"The search measured {counted(answer.summary['trials'], 'trial')}, starting from your table, and "
        "undid the changes that weren't needed. Every figure comes from a seed that it never used. A goal "
        "is met when its whole likely range is inside the limits."
    )
    yield from expert_notes(answer)
    if not paths:
        yield "No file was written, as no output folder was given."
    yield from (
        SideFile("Tuned rules" if path.endswith(".toml") else "Tuned table", path) for path in paths[:-1]
    )


def _findings(answer: Answer) -> Parts:
    changes, goals = answer.tables["changes"], answer.tables["goals"]
    missed, unsure = (goals.filter(status=word).to_dicts() for word in ("missed", "unsure"))
    advice = f"No {counted(answer.summary['most_changes'], 'change')} that were tried meet them. "
    advice += "Change what the trait does, or allow more with --changes and --search."
    yield from Finding.naming("Goals not met", map(_standing, missed), advice, "warning")
    advice = "Play more games. A figure at its very limit may stay unsure."
    yield from Finding.naming("Goals not confirmed either way", map(_standing, unsure), advice, "warning")
    if not missed and not unsure:
        text = f"Every goal is met, on a seed that the search never used, with {who(answer.setup)} playing."
        yield Finding(text, "", "good")
    if changes.is_empty():
        why = "the search found no change that helps" if missed else "no goal was clearly missed"
        why = (
            "the best changes that the search found were no better on fresh games"
            if answer.summary["withdrawn"]
            else why
        )
        why = "with the best changes found, too many games reached a limit" if answer.versions else why
        yield Finding(f"Nothing was changed: {why}.")
        return
    assert answer.advice
    made = listing((cell for each in answer.advice.changes for cell in each.cells), most=8)
    text = f"The search made {counted(changes.height, 'change')}: {made}."
    if mended := goals.filter(pl.col("status") != "missed", status_before="missed").to_dicts():
        moves = (
            f"{row['name']} from {number(row['before'], FORMATS[row['goal']])} to {_after(row)}"
            for row in mended
        )
        text += f" That brings {listing(moves)}."
    yield Finding(
        text,
        ""
        if answer.setup.all_experts
        else f"Before you reprint, ask the experts: `{expert_command(answer)}`",
    )


def _after(row: dict[str, Any]) -> str:
    return text_of(row, "after", FORMATS[row["goal"]])


def _standing(row: dict[str, Any]) -> str:
    low, high = (number(row[end], FORMATS[row["goal"]]) for end in ("wanted_low", "wanted_high"))
    wanted = f"at most {high}" if row["wanted_low"] is None else f"{low} to {high}"
    return f"{row['name']} is {_after(row)} against {wanted}"
