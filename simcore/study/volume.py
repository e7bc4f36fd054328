"""One game's share of a report: its sections, its main findings and its rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import polars as pl

from simcore.asking.answer import Answer
from simcore.files import shortened
from simcore.games.contract import RuleSet
from simcore.inputs.keys import keys_of, setting_at
from simcore.inputs.receipts import receipts
from simcore.inputs.rules import differences, load_rules
from simcore.questions import suited
from simcore.reporting import provenance
from simcore.reporting.changes import advice_findings, change_table
from simcore.reporting.limit_words import AT_LIMIT, limit_findings
from simcore.reporting.presentation import Column, Finding, Presentation, Table, rank
from simcore.reporting.text import listing, number, slug
from simcore.study.examples import Example, examples_of
from simcore.study.opening import Line, card_lines
from simcore.study.panels import Catalogue, authority
from simcore.study.plan import Part

MAIN_FINDINGS, OPENING_FINDINGS = 8, 3  # for each game
STANDINGS = {"assumed": "assumed", "related": "from a related game", "published": "published"}


@dataclass(frozen=True)
class Chapter:
    """A section of the study, as it is shown."""

    anchor: str
    part: Part
    answer: Answer
    shown: Presentation

    @property
    def heading(self) -> str:
        return self.part.section.title or f"{self.shown.title}, among {provenance.who(self.answer.setup)}"

    @property
    def is_plain(self) -> bool:
        """Whether it plays the study's own rules."""
        return not (self.part.section.set or self.part.section.rules)

    @property
    def byline(self) -> str:
        return provenance.byline(self.answer)

    @property
    def command(self) -> str:
        return provenance.command(self.answer)

    @property
    def links(self) -> list[tuple[str, str]]:
        """The label of each side file, and its place beside the page."""
        return [(file.label, f"{shortened(self.anchor)}/{Path(file.path).name}") for file in self.shown.files]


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

    catalogue: Catalogue  # of the study's own rules, which some sections may vary
    chapters: list[Chapter]

    @property
    def rules(self) -> RuleSet:
        return self.catalogue.rules

    @property
    def tuned(self) -> Chapter | None:
        return next((each for each in self.chapters if each.answer is self.catalogue.tuned), None)

    @property
    def advice(self) -> list[Finding]:
        tuned = self.catalogue.tuned
        return advice_findings(self.rules.game, tuned.advice) if tuned and tuned.advice else []

    @cached_property
    def headlines(self) -> list[Headline]:
        """The main findings other than `advice`, gravest first.

        A later section with the same question is a variation, and adds only what needs attention.
        """
        scored, asked = [], set()
        for chapter in sorted(self.chapters, key=lambda each: authority(each.answer)):
            variation = chapter.answer.question in asked or self.catalogue.is_second_opinion(chapter.answer)
            asked.add(chapter.answer.question)
            own = list(limit_findings(chapter.answer)) if chapter is self.tuned else chapter.shown.ranked
            for place, finding in enumerate(own):
                if finding.severity in ("problem", "warning") or not (variation or place):
                    scored.append(((rank(finding), place + variation), Headline(finding, chapter)))
        distinct: dict[object, Headline] = {}
        for _, headline in sorted(scored, key=lambda each: each[0]):
            finding, title = headline.finding, headline.chapter.part.section.title
            title = "" if finding.topic == AT_LIMIT and headline.chapter.is_plain else title
            distinct.setdefault((title, finding.topic) if finding.topic else finding.text, headline)
        return list(distinct.values())[:MAIN_FINDINGS]

    @property
    def faults(self) -> list[Finding]:
        return [each.alone for each in self.headlines if each.finding.severity == "problem"]

    @cached_property
    def lines(self) -> list[Line]:
        """For the first screen: a broken game, and then the cards. With neither, the main findings."""
        findings = [each.alone for each in self.headlines]
        faults = list(map(Line.of, self.faults))
        cards = list(card_lines(self.catalogue))
        if self.tuned and not cards and not self.tuned.answer.withheld:
            cards = [Line.of(Finding("The search found nothing to change.", "", "note"))]
        return faults + cards if cards else list(map(Line.of, findings[:OPENING_FINDINGS]))

    @property
    def others(self) -> list[Headline]:
        """The main findings that the first screen and the picture haven't told."""
        told, main = [line.finding for line in self.lines], self.catalogue.main
        return [
            each
            for each in self.headlines
            if each.alone not in told and not (main and each.chapter.answer is main.answer)
        ]

    @property
    def tune_command(self) -> str:
        """For a study that played no changes, and might."""
        main = self.catalogue.main
        wanted = (
            main and not self.tuned and any(card_lines(self.catalogue)) and suited("tune", self.rules.game)
        )
        return provenance.follow_up(main.answer, "tune") if main and wanted else ""

    @property
    def next_steps(self) -> list[Finding]:
        """What goes with the changes: what else they move, and how to make them."""
        findings = self.tuned.shown.ranked if self.tuned else []
        return [each for each in findings if each.topic in ("moved", "stale text", "adopt")]

    @property
    def change_tables(self) -> list[Table]:
        advice, game = self.catalogue.tuned and self.catalogue.tuned.advice, self.rules.game
        lists = {"Every change": advice.changes, "What else they move": advice.moved} if advice else {}
        return [change_table(game, caption, changes) for caption, changes in lists.items()]

    @cached_property
    def examples(self) -> dict[str, Example]:
        return examples_of(self.catalogue)

    @property
    def games_folder(self) -> str:
        return f"{slug(self.rules.game.name)}-games"

    @property
    def example_tables(self) -> list[str]:
        """Those that are simcore's own invention."""
        examples = [key for key, table in self.rules.tables.items() if table.example and table.cards]
        return examples if any("example" in each.casefold() for each in self.caveats) else []

    @property
    def caveats(self) -> tuple[str, ...]:
        return (*self.rules.warnings, *self.rules.game.caveats(self.rules))

    @property
    def receipts(self) -> list[str]:
        return receipts(self.rules)

    @property
    def caveat(self) -> str:
        """What even a reader of the main findings alone must know."""
        assumed = any(row["standing"] == "assumed" for row in self._settings())
        examples = self.example_tables
        told = [f"The {listing(examples)} are simcore's own examples, not the published cards."] * bool(
            examples
        )
        return " ".join(told + ["Some of the rules are assumed."] * assumed)

    @property
    def rule_tables(self) -> list[Table]:
        settings = pl.DataFrame(
            list(self._settings()), dict.fromkeys(("key", "value", "standing", "meaning"), pl.String)
        )
        assumed, columns = (
            pl.col("standing") == "assumed",
            [Column(key, code=key == "key") for key in settings.columns],
        )
        edits = [
            (each.key, *("none" if side is None else number(side, ".10g") for side in each[1:]))
            for each in differences(load_rules(self.rules.game), self.rules)
        ]
        changed = pl.DataFrame(edits, dict.fromkeys(("key", "bundled", "here"), pl.String), orient="row")
        return [
            Table("Assumed rules", settings.filter(assumed), columns),
            Table("The other rules", settings.filter(~assumed), columns, detail=True),
            Table(
                "Differences from the bundled game",
                changed,
                [Column("key", code=True), Column("bundled"), Column("here")],
                detail=True,
            ),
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
