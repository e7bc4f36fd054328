"""The verdicts that stand from night to night. One changes only on evidence, pooled over like nights."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.questions.costs import Tolerance
from simcore.questions.costs.acting import is_unproven
from simcore.stats.statistics import Z
from simcore.stats.verdicts import UNSURE, WITHHELD, Words
from simcore.study.history import Entry, Night, Standing, figure_key
from simcore.study.history_changes import distance, edits_between, standard_error

SURE = 3.0  # standard errors: more than one night needs, since every night looks again
MOST_POOLED = 30
WORDS = {"cost_error": Words("dear", "cheap", "fair"), "trait_effect": Words("strong", "weak", "ordinary")}


class Band(NamedTuple):
    """Where a figure is sound."""

    low: float
    high: float
    words: Words

    def words_within(self, low: float, high: float) -> set[str]:
        """The verdicts that a true value between these could have."""
        reached = (high > self.high, low < self.low, low <= self.high and high >= self.low)
        return {word for word, is_reached in zip(self.words, reached, strict=False) if is_reached}


def _verdict_table(answer: Answer) -> str | None:
    judged = {each.subject: each.verdict for each in answer.figures if each.verdict}
    tables = sorted(answer.tables.items(), key=lambda each: each[0] != "before")
    return next(
        (
            name
            for name, table in tables
            if {"name", "verdict"} <= set(table.columns) and dict(table["name", "verdict"].rows()) == judged
        ),
        None,
    )


def bands_of(answer: Answer) -> dict[str, Band]:
    name, measures = _verdict_table(answer), {each.measure for each in answer.figures}
    rows, bands = answer.tables[name].to_dicts() if name else [], {}
    for row in rows:
        if "cost_error" in measures and not is_unproven(row, answer.setup):
            least, most = Tolerance(**{key: answer.summary[key] for key in Tolerance.options()}).fair_costs(
                row["cost"]
            )
            bands[figure_key("cost_error", row["name"])] = Band(
                row["cost"] - most, row["cost"] - least, WORDS["cost_error"]
            )
        elif "trait_effect" in measures:
            low, high = answer.summary["band"]
            bands[figure_key("trait_effect", row["name"])] = Band(
                -math.inf if row["negative"] else low, high, WORDS["trait_effect"]
            )
    return bands


def alike(nights: Sequence[Night], section: str) -> list[Entry]:
    """The section's latest nights, back to its last edit."""
    played = [
        (night.version, night.sections[section]) for night in reversed(nights) if section in night.sections
    ]
    same = takewhile(
        lambda each: each[0] == played[0][0] and not any(edits_between(each[1], played[0][1])),
        played[:MOST_POOLED],
    )
    return [entry for _, entry in same]


def pooled(entries: Sequence[Entry], key: str) -> Figure:
    """Each night counts by its games. If one has no interval, it is the latest night's figure."""
    found = [(entry.games, figure) for entry in entries if (figure := entry.figure(key))]
    total, errors = sum(games for games, _ in found), [standard_error(figure) for _, figure in found]
    if len(found) == 1 or None in errors or not total:
        return found[0][1]
    value = sum(games * (figure.value or 0) for games, figure in found) / total
    reach = (
        Z
        * math.hypot(*(games * (error or 0) for (games, _), error in zip(found, errors, strict=True)))
        / total
    )
    return replace(found[0][1], value=value, low=value - reach, high=value + reach)


def standings(nights: Sequence[Night], section: str, bands: Mapping[str, Band]) -> dict[str, Standing]:
    """For the last night."""
    *earlier, tonight = (night for night in nights if section in night.sections)
    entry, same, found = tonight.sections[section], alike(nights, section), {}
    last = earlier[-1].sections[section] if earlier else None
    for figure in entry.figures:
        if not figure.verdict:
            continue
        key, verdict = figure_key(figure.measure, figure.subject), figure.verdict
        held = standing_of(earlier[-1], section, key) if earlier else None
        if held and last and WITHHELD not in (verdict, held.verdict) and (old := last.figure(key)):
            apart = distance(old, last.games, figure, entry.games)
            if len(same) > 1 or (
                apart is not None and apart < SURE and not _is_own_edit(last, entry, figure)
            ):
                votes = Counter(each.verdict for night in same if (each := night.figure(key)))
                del votes[WITHHELD]
                verdict = _upheld(held.verdict, votes, pooled(same, key), bands.get(key))
        found[key] = held if held and held.verdict == verdict else Standing(verdict, tonight.number)
    return found


def standing_of(night: Night, section: str, key: str) -> Standing | None:
    """A night that was recorded without its standing verdicts has its own."""
    entry = night.sections[section]
    figure = entry.figure(key)
    return entry.standing.get(key) or (
        Standing(figure.verdict, night.number) if figure and figure.verdict else None
    )


def _is_own_edit(last: Entry, entry: Entry, figure: Figure) -> bool:
    """Whether the card's row, or what is asked of it, was edited. That voids its old verdict."""
    return any(
        f".{figure.subject}." in what or what in last.asked | entry.asked
        for what, _, _ in edits_between(last, entry)
    )


def _upheld(held: str, votes: Counter[str], figure: Figure, band: Band | None) -> str:
    """A verdict that is read from the figure follows the pooled figure. Any other needs most nights."""
    nights, error = votes.total(), standard_error(figure)
    measured = {UNSURE, *(band.words if band else ())}
    for word, count in votes.most_common():
        if (
            word not in measured
            and word != held
            and count >= 2
            and count > nights / 2
            and count >= votes[held] + 2
        ):
            return word
    if held not in measured and (nights < 4 or votes[held] > nights / 5):
        return held
    if band is None or error is None or figure.value is None:
        return held if held in measured else UNSURE
    possible = band.words_within(figure.value - SURE * error, figure.value + SURE * error)
    return held if held in possible else possible.pop() if len(possible) == 1 else UNSURE


def with_standings(answer: Answer, standing: Mapping[str, Standing]) -> Answer:
    """The answer with the verdicts that stand, so that the page and the checks have no others."""
    name, tables = _verdict_table(answer), dict(answer.tables)
    figures = tuple(
        replace(each, verdict=held.verdict)
        if (held := standing.get(figure_key(each.measure, each.subject)))
        else each
        for each in answer.figures
    )
    if name:
        verdicts = {each.subject: each.verdict for each in figures if each.verdict}
        tables[name] = tables[name].with_columns(
            verdict=pl.col("name").replace_strict(verdicts, return_dtype=pl.String)
        )
    return replace(answer, figures=figures, tables=tables)
