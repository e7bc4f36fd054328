"""A nightly's findings, each new, ongoing, resolved or accepted."""

from collections.abc import Collection, Iterator

import polars as pl

from simcore.asking.answer import Figure
from simcore.errors import nearest
from simcore.inputs.values import fold
from simcore.reporting.measure_words import heading, spec_of
from simcore.reporting.presentation import Column, Finding, Table
from simcore.reporting.text import counted, listing
from simcore.reporting.verdict_words import WORDS, tone_of
from simcore.stats.tables import columns, table_of
from simcore.stats.verdicts import WITHHELD
from simcore.study.check_words import figure_text
from simcore.study.history import figure_key
from simcore.study.report import StudyAnswer
from simcore.study.standing import alike, pooled, standing_of

STATUSES = ("new", "resolved", "ongoing", "accepted")
WORDS_OF_ROW = dict.fromkeys(("status", "game", "section", "subject", "verdict", "measure", "figure"), str)


def concerns(study: StudyAnswer, sections: Collection[str]) -> pl.DataFrame:
    """Of these sections. A resolved one has the verdict that it had."""
    *earlier, tonight = study.nights
    rows = []
    for part, _ in study.played:
        if part.key not in sections:
            continue
        entry, same = tonight.sections[part.key], alike(study.nights, part.key)
        last = next((night for night in reversed(earlier) if part.key in night.sections), None)
        figures = [*entry.figures, *(last.sections[part.key].figures if last else ())]
        for key, figure in {figure_key(each.measure, each.subject): each for each in figures}.items():
            now, held = entry.standing.get(key), last and standing_of(last, part.key, key)
            if now and tone_of(now.verdict) == "wrong":
                shown, status = now, "new" if now.since == tonight.number else "ongoing"
            elif held and tone_of(held.verdict) == "wrong" and not (now and now.verdict == WITHHELD):
                shown, status = held, "resolved"
            else:
                continue
            known = (
                each.covers(part.section.game, figure.subject, shown.verdict)
                for each in study.plan.study.accepted
            )
            status = "accepted" if any(known) and status != "resolved" else status
            found = pooled(same, key) if now else Figure(figure.measure, figure.subject, None, None, None)
            told = figure_text(found, spec_of(found.measure)) if now else "removed"
            rows.append(
                (status, part.section.game, part.key, figure.subject, shown.verdict, figure.measure)
                + (
                    f"{heading(part.setup.game, figure.measure)}: {told}",
                    found.value,
                    found.low,
                    found.high,
                    shown.since,
                    len(same),
                )
            )
    rows.sort(key=lambda row: STATUSES.index(row[0]))
    return table_of(rows, **WORDS_OF_ROW, **columns("value"), since=int, nights=int)


def concern_findings(study: StudyAnswer, found: pl.DataFrame) -> Iterator[Finding]:
    for (status, verdict), rows in found.group_by("status", "verdict", maintain_order=True):
        names = listing(rows["subject"].unique(maintain_order=True))
        if status == "new":
            yield Finding(f"New, {WORDS[str(verdict)]}: {names}.", "", "warning")
        elif status == "resolved":
            yield Finding(f"Resolved, and no longer shown to be {WORDS[str(verdict)]}: {names}.", "", "good")
    subjects = {
        fold(figure.subject): figure.subject for _, answer in study.played for figure in answer.figures
    }
    games = {part.section.game for part in study.plan.parts}
    is_whole = not study.unplayed and len(study.plan.parts) == len(study.plan.study.sections)
    for each in study.plan.study.accepted:
        if fold(each.subject) not in subjects and (is_whole or (each.game in games and not study.unplayed)):
            hint = nearest(each.subject, filter(None, subjects.values()))
            yield Finding(
                f"The study accepts a finding on '{each.subject}', and has no such card.", hint, "warning"
            )


def carried_over(found: pl.DataFrame) -> str:
    ongoing, accepted = (found.filter(status=word).height for word in ("ongoing", "accepted"))
    told = (
        f"{counted(ongoing, 'finding')} {'is' if ongoing == 1 else 'are'} ongoing"
        if ongoing
        else "No finding is ongoing"
    )
    return told + f", and {accepted} accepted" * bool(accepted) + "."


def concern_table(found: pl.DataFrame) -> Table:
    shown = [Column("status"), Column("subject", "Card"), Column("verdict"), Column("figure")]
    return Table(
        "Findings",
        found,
        [*shown, Column("nights", "Nights pooled"), Column("since", "Since night")],
        detail=True,
    )
