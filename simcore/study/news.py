"""A nightly's lead: what was edited, what moved, and the trends."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from simcore.asking.answer import Figure
from simcore.reporting.charts import Curves
from simcore.reporting.measure_words import capital, heading, phrase, spec_of
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table
from simcore.reporting.text import BANDS, counted, listing, number, slug
from simcore.study.check_words import figure_text
from simcore.study.concerns import carried_over, concern_findings, concern_table
from simcore.study.history import Night
from simcore.study.history_changes import Changes, Pair
from simcore.study.plan import Part
from simcore.study.report import StudyAnswer

MOST_NIGHTS, MOST_SUBJECTS, MOST_TOLD = 90, 12, 5
FIGURE_COLUMNS = {
    **dict.fromkeys(("section", "measure", "subject"), pl.String),
    **dict.fromkeys(("value", "low", "high"), pl.Float64),
    "verdict": pl.String,
}
EDIT_COLUMNS = dict.fromkeys(("game", "what", "old", "new", "sections"), pl.String)
MOVE_COLUMNS = FIGURE_COLUMNS | dict.fromkeys(("old", "old_low", "old_high"), pl.Float64)
TREND_COLUMNS = {"night": pl.Int64, "date": pl.String, "games": pl.Int64} | FIGURE_COLUMNS


def news_tables(study: StudyAnswer, changes: Changes) -> dict[str, pl.DataFrame]:
    games = {part.key: part.section.game for part in study.plan.parts}
    labels = {part.key: part.label for part in study.plan.parts}
    # The same edit reaches many sections. Those with an earlier value of their own get a row of their own.
    touched: dict[tuple[str, ...], list[str]] = {}
    for edit in changes.edits:
        game = games[edit.section]
        sections = touched.setdefault((game, edit.what, spelt(edit.old), spelt(edit.new)), [])
        sections.append(labels[edit.section].removeprefix(f"{game} "))
    edits = [(*edit, ", ".join(sections)) for edit, sections in touched.items()]
    moves = [(key, *vars(new).values(), old.value, old.low, old.high) for key, old, new, _ in changes.moved]
    return {
        "edits": pl.DataFrame(edits, EDIT_COLUMNS, orient="row"),
        "moves": pl.DataFrame(moves, MOVE_COLUMNS, orient="row"),
        "trends": _figures_of(study.nights),
    }


def _figures_of(nights: Sequence[Night]) -> pl.DataFrame:
    rows = [
        (night.number, night.date, entry.games, key, *vars(figure).values())
        for night in nights
        for key, entry in night.sections.items()
        for figure in entry.figures
    ]
    return pl.DataFrame(rows, TREND_COLUMNS, orient="row")


def present_news(
    study: StudyAnswer, changes: Changes, edits: pl.DataFrame, found: pl.DataFrame
) -> Presentation:
    if len(study.nights) == 1:
        first = "This is the first night of this history, so there is nothing to compare it with yet."
        return Presentation(
            "What changed", [Finding(first), *concern_findings(study, found)], [concern_table(found)]
        )
    parts = {part.key: part for part in study.plan.parts}
    findings = [_edit_finding(edits, changes), *_move_findings(changes, parts)]
    findings += [*concern_findings(study, found), Finding(carried_over(found))]
    if changes.new_sections:
        names = listing(parts[key].label for key in changes.new_sections)
        findings.append(Finding(f"Played for the first time, with nothing to compare: {names}."))
    edit_columns = [Column("what", code=True), Column("old", "Before"), Column("new", "Now"), Column("game")]
    tables = [
        concern_table(found),
        Table("Edits", edits, [*edit_columns, Column("sections")]),
        _pairs_table("Figures that moved by more than chance", changes.moved, parts, detail=False),
        _pairs_table("Figures that differ but could not be tested", changes.untested, parts, detail=True),
    ]
    note = (
        "Each night has fresh seeds. A figure has moved when it lies further from the last night's than "
        f"chance explains, allowing for all {changes.tested:,} comparisons at once: with unchanged rules, "
        "fewer than one night in a hundred raises any alarm. A verdict stands until the nights since the "
        "last edit, taken together, speak against it."
    )
    before = study.nights[-2]
    title = f"What changed since night {before.number} ({before.date[:10]})"
    return Presentation(title, findings, tables, list(_trends(study, changes)), [note])


def spelt(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {spelt(each)}" for key, each in value.items() if key != "name")
    return "none" if value is None or value in ([], ()) else number(value, ".10g")


def edit_in_words(what: str, old: str, new: str) -> str:
    if "none" in (old, new) and ", " in old + new:
        return f"{what} was {'added' if old == 'none' else 'removed'}"
    return f"{what} went from {old} to {new}" if len(old + new) < 40 else f"{what} changed"


def _edit_finding(edits: pl.DataFrame, changes: Changes) -> Finding:
    if not edits.height:
        return Finding(
            f"No {'rule, card or strategy' if changes.knows_strategies else 'rule or card'} was edited."
        )
    told = dict.fromkeys(edit_in_words(*row) for row in edits.select("what", "old", "new").iter_rows())
    return Finding(f"{counted(len(told), 'edit')}: {listing(told)}.", "", "warning")


def _name(pair: Pair, parts: Mapping[str, Part]) -> str:
    return phrase(parts[pair.section].setup.game, pair.new.measure, pair.new.subject)


def _level(figure: Figure) -> str:
    return figure_text(figure, spec_of(figure.measure))


def _move_findings(changes: Changes, parts: Mapping[str, Part]) -> Iterator[Finding]:
    edited = {edit.section for edit in changes.edits}
    advised = set()
    for pair in changes.moved[:MOST_TOLD]:
        way = "rose" if (pair.new.value or 0) > (pair.old.value or 0) else "fell"
        turned = pair.new.verdict and pair.new.verdict != pair.old.verdict
        advice = (
            "See that the edits were meant to do this."
            if pair.section in edited
            else "No edit explains this. If it lasts another night, look for a change in the game's code."
        )
        yield Finding(
            f"In {parts[pair.section].label}, {_name(pair, parts)} {way} "
            f"from {_level(pair.old)} to {_level(pair.new)}"
            f"{f', and is now {pair.new.verdict}' if turned else ''}.",
            "" if advice in advised else advice,
            "warning",
        )
        advised.add(advice)
    if (others := len(changes.moved) - MOST_TOLD) > 0:
        yield Finding(f"{counted(others, 'more figure')} moved by more than chance.", "", "warning")
    if not changes.moved and changes.tested:
        yield Finding(f"No figure moved by more than chance, of {changes.tested:,} compared.", "", "good")
    if turned_null := [pair for pair in changes.untested if None in (pair.old.value, pair.new.value)]:
        names = listing(_name(pair, parts) for pair in turned_null)
        yield Finding(f"Gained or lost a value, which chance alone can do: {names}.")
    elif not changes.tested:
        yield Finding("No figure could be compared with an earlier night's.", "Play more games.")


def _pairs_table(caption: str, pairs: Sequence[Pair], parts: Mapping[str, Part], *, detail: bool) -> Table:
    rows = [
        (_name(pair, parts), _level(pair.old), _level(pair.new), parts[pair.section].label) for pair in pairs
    ]
    frame = pl.DataFrame(rows, dict.fromkeys(("figure", "before", "now", "section"), pl.String), orient="row")
    return Table(caption, frame, detail=detail)


def _trends(study: StudyAnswer, changes: Changes) -> Iterator[Plot]:
    """For each section: its first measure, those that are checked, and the first that moved."""
    judged = [each for outcome in study.outcomes for each in outcome.judged]
    recent = _figures_of(study.nights[-MOST_NIGHTS:])
    for part, answer in study.played:
        moved = [pair.new for pair in changes.moved if pair.section == part.key]
        checked = [each for each in judged if each.part.key == part.key]
        failed = [each.figure for each in checked if each.failed]
        wanted = [*answer.figures[:1], *(each.figure for each in checked), *moved[:1]]
        for measure in dict.fromkeys(figure.measure for figure in wanted):
            ordered = (each.subject for each in (*moved, *failed, *answer.figures) if each.measure == measure)
            subjects = list(dict.fromkeys(study.plan.portable(str(each)) for each in ordered))
            rows = recent.filter(section=part.key, measure=measure)
            frame = pl.concat(rows.filter(subject=each) for each in subjects[:MOST_SUBJECTS])
            if frame["night"].n_unique() < 2:
                continue
            series, words = "subject" if any(subjects) else None, capital(heading(part.setup.game, measure))
            curves = Curves(
                frame,
                "night",
                "value",
                series=series,
                across_axis="Night",
                axis=words,
                format=spec_of(measure),
            )
            caption = BANDS
            if len(subjects) > MOST_SUBJECTS:
                caption += f" {MOST_SUBJECTS} of {len(subjects)} are shown, first any that moved or failed."
            yield Plot(slug(f"trend-{measure}-{part.key}"), f"{words} in {part.label}", curves, caption)
