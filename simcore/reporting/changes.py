"""Played changes in words. Nothing else is ever called a fix."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from simcore.asking.advice import Advice, Change
from simcore.games.contract import Game
from simcore.reporting.measure_words import capital, heading, spec_of, unit_of
from simcore.reporting.presentation import Column, Finding, Table
from simcore.reporting.text import bare, listing, number
from simcore.stats.estimate import Estimate


def told(advice: Advice) -> list[Change]:
    """A fault that outlasts its own change is told with that change."""
    changed, left = (
        {(each.subject, each.measure): each.why for each in advice.changes if bool(each.cells) == has}
        for has in (True, False)
    )
    return [
        replace(each, why=f"{each.why}, and still {left[fault]} afterwards")
        if each.cells and fault in left
        else each
        for each in advice.changes
        if (fault := (each.subject, each.measure)) not in changed or each.cells
    ]


def what_to_change(change: Change) -> str:
    """As in "Nesting Sites: cost 5 → 16". A card is named once."""
    said, named = [], ""
    for cell in change.cells:
        said.append(str(cell).removeprefix(f"{named}: ") if named else str(cell))
        named = cell.name
    return "; ".join(said) or f"{change.subject}: no small change works"


def what_it_does(game: Game, change: Change) -> str:
    """As in "Too strong. Added chance of winning: +9.2 → +4.1 percentage points"."""
    named = not change.cells or all(cell.name == change.subject for cell in change.cells)
    why = capital(change.why) if named or not change.subject else f"{change.subject} is {change.why}"
    return f"{why}. {_figures(game, change)}"


def _spec(measure: str) -> str:
    return spec_of(measure).replace(".2f", ".1f")


def _figures(game: Game, change: Change) -> str:
    words, spec = capital(heading(game, change.measure)), _spec(change.measure)
    values = [each.value for each in (change.before, change.after) if each is not None]
    values = values if change.cells else list(dict.fromkeys(values))
    if change.measure == "cost_error":  # `why` has told the side
        words, values = "Gap to fair cost", [value and abs(value) for value in values]
    return f"{words}: {' → '.join([*(bare(each, spec) for each in values[:-1]), number(values[-1], spec)])}"


def change_finding(game: Game, change: Change) -> Finding:
    text = f"{what_to_change(change)}. {what_it_does(game, change)}."
    topic = f"{change.measure}: {change.subject}"
    return Finding(text, "", "problem" if change.cells else "warning", topic, played=bool(change.cells))


def side_effect(game: Game, change: Change) -> str:
    figures = _figures(game, change)
    return f"{change.subject} ({figures[:1].lower()}{figures[1:]})" if change.subject else figures


def advice_findings(game: Game, advice: Advice) -> list[Finding]:
    findings = [change_finding(game, change) for change in told(advice)]
    if advice.moved:
        moved = listing((side_effect(game, each) for each in advice.moved), 4)
        findings.append(Finding(f"Together the changes also move {moved}.", "", "warning", "moved"))
    return findings


def change_table(game: Game, caption: str, changes: Sequence[Change]) -> Table:
    rows = [
        (
            what_to_change(each) if each.cells else each.subject,
            capital(heading(game, each.measure)),
            *each.before.bounded,
            *(each.after or Estimate()).bounded,
            _spec(each.measure),
            unit_of(_spec(each.measure)),
        )
        for each in changes
    ]
    sides = {f"{side}{end}": pl.Float64 for side in ("before", "after") for end in ("", "_low", "_high")}
    schema = {"what": pl.String, "figure": pl.String, **sides, "spec": pl.String, "unit": pl.String}
    figures = [Column(side, "", "", (f"{side}_low", f"{side}_high"), "spec") for side in ("before", "after")]
    columns = [Column("what"), Column("figure"), *figures, Column("unit")]
    return Table(caption, pl.DataFrame(rows, schema, orient="row"), columns, detail=True)
