"""A whole study laid out for reading: the main findings, then each game with its sections and its rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from simcore.asking.answer import Answer
from simcore.games.contract import RuleSet
from simcore.inputs.keys import keys_of, setting_at
from simcore.inputs.rules import differences, load_rules
from simcore.questions import present
from simcore.reporting import provenance
from simcore.reporting.presentation import SEVERITIES, Column, Finding, Presentation, Table, rank
from simcore.reporting.text import counted, listing, number, one_line, slug
from simcore.study.check_words import check_detail, check_findings, check_name
from simcore.study.history_changes import changes
from simcore.study.levels import levelled
from simcore.study.news import FIGURE_COLUMNS, news_tables, present_news
from simcore.study.plan import Part
from simcore.study.report import StudyAnswer

MAIN_FINDINGS, LEADING_QUESTIONS = 8, 3  # for each game
STANDINGS = {"assumed": "assumed", "related": "from a related game", "published": "published"}


@dataclass(frozen=True)
class Chapter:
    """A section of the study, as it is shown."""

    anchor: str
    part: Part
    answer: Answer
    shown: Presentation

    @property
    def byline(self) -> str:
        return provenance.byline(self.answer)

    @property
    def command(self) -> str:
        return provenance.command(self.answer)

    @property
    def links(self) -> list[tuple[str, str]]:
        """The label of each side file, and its place beside the page."""
        return [(file.label, f"{self.anchor}/{Path(file.path).name}") for file in self.shown.files]


class Headline(NamedTuple):
    finding: Finding
    chapter: Chapter

    @property
    def alone(self) -> Finding:
        """For where there is no link to say which section it comes from."""
        title = self.chapter.part.section.title
        return replace(self.finding, text=f"{title}: {self.finding.text}") if title else self.finding


@dataclass(frozen=True)
class Volume:
    """One game's share of the report."""

    rules: RuleSet  # the study's own, which some sections may vary
    chapters: list[Chapter]

    @cached_property
    def headlines(self) -> list[Headline]:
        """The main findings, gravest first. The first few questions always get a say.

        A later section with the same question is a variation, and adds only what needs attention.
        """
        scored, asked = [], set()
        for chapter in sorted(self.chapters, key=lambda each: not each.answer.setup.all_experts):
            variation = chapter.answer.question in asked
            asked.add(chapter.answer.question)
            for place, finding in enumerate(chapter.shown.ranked):
                if not (variation or place) and len(asked) <= LEADING_QUESTIONS:
                    scored.append((-1, Headline(finding, chapter)))
                elif not variation or finding.severity in ("problem", "warning"):
                    # What must be fixed comes before all that need only be watched.
                    lateness = 0 if finding.severity == "problem" else 2 * (place + variation)
                    scored.append((3 * rank(finding) + lateness, Headline(finding, chapter)))
        distinct: dict[object, Headline] = {}
        for _, headline in sorted(scored, key=lambda each: each[0]):
            finding, title = headline.finding, headline.chapter.part.section.title
            distinct.setdefault((title, finding.topic) if finding.topic else finding.text, headline)
        return sorted(list(distinct.values())[:MAIN_FINDINGS], key=lambda each: rank(each.finding))

    @property
    def caveats(self) -> tuple[str, ...]:
        return (*self.rules.warnings, *self.rules.game.caveats(self.rules))

    @property
    def caveat(self) -> str:
        """What even a reader of the main findings alone must know."""
        assumed = any(row["standing"] == "assumed" for row in self._settings())
        examples = [key for key, table in self.rules.tables.items() if table.example and table.cards]
        examples = examples if any("example" in each.casefold() for each in self.caveats) else []
        told = [f"The {listing(examples)} are simcore's own examples, not the published cards."] * bool(
            examples
        )
        return " ".join(told + ["Some of the rules are assumed."] * assumed)

    @property
    def rule_tables(self) -> list[Table]:
        settings = pl.DataFrame(
            list(self._settings()), dict.fromkeys(("key", "value", "standing", "meaning"), pl.String)
        )
        assumed, columns = pl.col("standing") == "assumed", [Column(key) for key in settings.columns]
        edits = [
            (each.key, *("none" if side is None else number(side, ".10g") for side in each[1:]))
            for each in differences(load_rules(self.rules.game), self.rules)
        ]
        changed = pl.DataFrame(edits, dict.fromkeys(("key", "bundled", "here"), pl.String), orient="row")
        return [
            Table("Assumed rules", settings.filter(assumed), columns),
            Table("The other rules", settings.filter(~assumed), columns, detail=True),
            Table("Differences from the bundled game", changed, detail=True),
        ]

    def _settings(self) -> Iterator[dict[str, str]]:
        for key in keys_of(self.rules.game.settings).values():
            if (value := setting_at(self.rules.settings, key)) is None:
                continue  # an override that isn't in use
            extra = key.field.json_schema_extra
            standing = str(extra.get("standing", "")) if isinstance(extra, dict) else ""
            yield {
                "key": str(key),
                "value": number(value, ".10g") or "none",
                "standing": STANDINGS.get(standing, standing),
                "meaning": key.field.description or "",
            }


class Layout:
    def __init__(self, study: StudyAnswer) -> None:
        self.study = study
        self.title = study.plan.study.title
        self.date = f"{datetime.now(UTC):%Y-%m-%d}"
        self.chapters: list[Chapter] = []
        for part, answer in study.played:
            shown = levelled(present(answer), answer, list(study.answers.values()))
            anchor = base = slug(f"{part.section.game}-{part.section.title or part.section.question}")
            while anchor in (each.anchor for each in self.chapters):
                anchor = f"{base}-{len(self.chapters) + 1}" if anchor == base else f"{anchor}-again"
            self.chapters.append(
                Chapter(anchor, part, answer, replace(shown, title=part.section.title or shown.title))
            )
        self.tables = {"figures": self._figures(), "checks": self._checks()}
        self.news: Presentation | None = None
        if study.nights:
            changed = changes(study.nights)
            self.tables |= news_tables(study, changed)
            self.news = present_news(study, changed, self.tables["edits"])

    @cached_property
    def volumes(self) -> list[Volume]:
        volumes = []
        for name in dict.fromkeys(chapter.part.section.game for chapter in self.chapters):
            chapters = [each for each in self.chapters if each.part.section.game == name]
            plainest = min(chapters, key=lambda each: bool(each.part.section.set or each.part.section.rules))
            volumes.append(Volume(plainest.part.setup.rules, chapters))
        return volumes

    @property
    def byline(self) -> str:
        night = f"Night {self.study.nights[-1].number}, " if self.study.nights else ""
        sections = counted(len(self.chapters), "section")
        return f"{night}{counted(self.study.games, 'game')} in {sections}, seed {self.study.plan.seed}"

    @property
    def alerts(self) -> list[Finding]:
        """About the study as a whole: its checks, and what the budget cut."""
        alerts = check_findings(self.study.outcomes)
        if self.study.unplayed:
            names = listing(part.label for part in self.study.unplayed)
            alerts.append(Finding(f"There was no time to play {names}.", "Raise the budget.", "problem"))
        cut = [each for part, each in self.study.played if each.setup.games != part.setup.games]
        if cut and self.study.nights:
            told = f"The time budget cut the games of {counted(len(cut), 'section')} short."
            alerts.append(Finding(told, "Raise the budget for narrower intervals."))
        return sorted(alerts, key=rank)

    @property
    def checks(self) -> Table:
        return Table(
            "Balance checks", self.tables["checks"], [Column(key) for key in ("check", "status", "detail")]
        )

    def briefs(self) -> list[Presentation]:
        """The report's lead without its plots: for the terminal and the Markdown summary."""
        briefs = [Presentation(self.news.title, self.news.findings)] if self.news else []
        if self.alerts:
            briefs.append(Presentation("Checks", self.alerts))
        for volume in self.volumes:
            findings = [headline.alone for headline in volume.headlines]
            notes = [volume.caveat] if volume.caveat else []
            briefs.append(Presentation(volume.rules.game.title, findings, notes=notes))
        return briefs

    def markdown(self, mark: str) -> str:
        def plain(text: str) -> str:
            return re.sub(r"([\\`*_\[\]<>|#~$&])", r"\\\1", one_line(self.study.plan.portable(text)))

        lines = [f"# {plain(self.title)}", "", f"{self.byline}."]
        for brief in self.briefs():
            lines += ["", f"## {plain(brief.title)}", ""]
            for each in brief.findings:
                lines.append(f"- **{SEVERITIES[each.severity]}:** {plain(f'{each.text} {each.advice}')}")
            for note in brief.notes:
                lines += ["", f"_{plain(note)}_"]
        return "\n".join([mark, *lines, ""])

    def _figures(self) -> pl.DataFrame:
        rows: list[dict[str, Any]] = [
            {"section": part.key, **vars(figure), "subject": str(figure.subject)}
            for part, answer in self.study.played
            for figure in answer.figures
        ]
        return pl.DataFrame(rows, FIGURE_COLUMNS)

    def _checks(self) -> pl.DataFrame:
        rows = [
            (check_name(each), each.check.measure, each.status, check_detail(each))
            for each in self.study.outcomes
        ]
        return pl.DataFrame(
            rows, dict.fromkeys(("check", "measure", "status", "detail"), pl.String), orient="row"
        )
