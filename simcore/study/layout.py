"""A whole study laid out for reading: the changes to make, then each game with its panels and sections."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.options import DEFAULT_OUT
from simcore.files import shortened
from simcore.games.contract import RuleSet
from simcore.inputs.keys import keys_of, setting_at
from simcore.inputs.receipts import receipts
from simcore.inputs.rules import differences, load_rules
from simcore.inputs.workspaces import workspace_rules
from simcore.questions import present, suited
from simcore.reporting import provenance
from simcore.reporting.changes import advice_findings, change_table
from simcore.reporting.presentation import Column, Finding, Presentation, Table, rank
from simcore.reporting.text import counted, in_markdown, listing, number, plain, slug
from simcore.study.check_words import check_detail, check_findings, check_name
from simcore.study.concerns import carried_over, concerns
from simcore.study.examples import Example, examples_of
from simcore.study.history_changes import changes
from simcore.study.levels import levelled
from simcore.study.news import FIGURE_COLUMNS, news_tables, present_news
from simcore.study.opening import Line, card_lines, share_out
from simcore.study.panels import Catalogue, authority
from simcore.study.plan import Part
from simcore.study.report import StudyAnswer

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
            for place, finding in enumerate(() if chapter is self.tuned else chapter.shown.ranked):
                if finding.severity in ("problem", "warning") or not (variation or place):
                    scored.append(((rank(finding), place + variation), Headline(finding, chapter)))
        distinct: dict[object, Headline] = {}
        for _, headline in sorted(scored, key=lambda each: each[0]):
            finding, title = headline.finding, headline.chapter.part.section.title
            distinct.setdefault((title, finding.topic) if finding.topic else finding.text, headline)
        return list(distinct.values())[:MAIN_FINDINGS]

    @cached_property
    def lines(self) -> list[Line]:
        """For the first screen: a broken game, and then the cards. With neither, the main findings."""
        findings = [each.alone for each in self.headlines]
        faults = [Line.of(each) for each in findings if each.severity == "problem"]
        cards = list(card_lines(self.catalogue))
        if self.tuned and not cards:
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


def _catalogue(study: StudyAnswer, game: str) -> Catalogue:
    """From the sections that play the study's own rules, with the table size of the best judge of cards."""
    played = [(part, answer) for part, answer in study.played if part.section.game == game]
    plainest, _ = min(played, key=lambda each: bool(each[0].section.set or each[0].section.rules))
    rules = plainest.setup.rules
    answers = [answer for _, answer in played if not differences(rules, answer.setup.rules)]
    main = Catalogue(rules, answers).main
    players = main.answer.setup.players if main else plainest.setup.players
    return Catalogue(rules, [each for each in answers if each.setup.players == players])


class Layout:
    def __init__(self, study: StudyAnswer) -> None:
        self.study = study
        self.title = study.plan.study.title
        self.date = f"{datetime.now(UTC):%Y-%m-%d}"
        self.chapters: list[Chapter] = []
        self._catalogues = {
            name: _catalogue(study, name)
            for name in dict.fromkeys(part.section.game for part, _ in study.played)
        }
        for part, answer in study.played:
            second = self._catalogues[part.section.game].is_second_opinion(answer)
            shown = levelled(present(answer), answer, list(study.answers.values()), second)
            if answer is self._catalogues[part.section.game].tuned:  # the page opens with its fixes
                shown = replace(shown, findings=[each for each in shown.findings if not each.played])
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
            judging = [
                part.key
                for part, answer in study.played
                if not self._catalogues[part.section.game].is_second_opinion(answer)
            ]
            self.tables["concerns"] = found = concerns(study, judging)
            self.news = present_news(study, changed, self.tables["edits"], found)

    @cached_property
    def volumes(self) -> list[Volume]:
        return [
            Volume(catalogue, [each for each in self.chapters if each.part.section.game == name])
            for name, catalogue in self._catalogues.items()
        ]

    @cached_property
    def line_counts(self) -> list[int]:
        """How many of each game's lines the first screen has room for."""
        titles = [volume.rules.game.title for volume in self.volumes]
        spoken = [
            self.title,
            self.adopt_command and f"Make them all: {self.adopt_command}",
            *titles,
            *titles,
            *(f"{each.label} {each.text}" for each in self.alerts),
        ]
        return share_out([volume.lines for volume in self.volumes], spoken)

    @property
    def _night(self) -> str:
        night = self.study.nights[-1]
        commit, edited, _ = night.commit.partition("-edited")
        return f"Night {night.number}" + f" (commit {commit[:7]}{', edited' * bool(edited)})" * bool(commit)

    @property
    def quiet_lines(self) -> list[str]:
        """All that there is to say of a night with no news and no fault. Empty for any other."""
        if (
            len(self.study.nights) < 2
            or not self.news
            or self.tables["concerns"].filter(status="resolved").height
        ):
            return []
        is_grave = any(
            each.severity in ("problem", "warning") for each in (*self.news.findings, *self.alerts)
        )
        if is_grave or changes(self.study.nights).new_sections:
            return []
        alerts = " ".join(each.text for each in self.alerts) or "The study has no checks."
        return [f"{self.title}. {self._night}: nothing new.", carried_over(self.tables["concerns"]), alerts]

    @property
    def byline(self) -> str:
        night = f"{self._night}, " if self.study.nights else ""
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
    def adopt_command(self) -> str:
        """The one command that makes every change, if the study played this workspace's rules."""
        setups = [
            each.tuned.answer.setup
            for each in self.volumes
            if each.tuned and any(line.finding.played for line in each.lines)
        ]
        for setup in setups:
            own, played = workspace_rules(setup.game.name), setup.flags["rules"]
            if not (own and played and setup.execution.out and own.samefile(played)):
                return ""
        outs = {str(setup.execution.out) for setup in setups}
        return " ".join(["simcore adopt", *map(provenance.quoted, outs - {str(DEFAULT_OUT)})]) if outs else ""

    @property
    def alert_lines(self) -> list[Line]:
        return list(map(Line.of, self.alerts))

    @property
    def checks(self) -> Table:
        columns = [Column(key) for key in ("check", "status", "detail")]
        return Table("Balance checks", self.tables["checks"], columns, detail=True)

    def briefs(self) -> list[Presentation]:
        """The report's lead without its plots: for the terminal and the Markdown summary."""
        briefs = [Presentation(self.news.title, self.news.findings)] if self.news else []
        if self.alerts:
            briefs.append(Presentation("Checks", self.alerts))
        for volume in self.volumes if len(self.study.nights) < 2 else ():  # later nights tell only the news
            findings = sorted([*volume.advice, *(each.alone for each in volume.headlines)], key=rank)
            notes = [volume.caveat] if volume.caveat else []
            briefs.append(Presentation(volume.rules.game.title, findings, notes=notes))
        return briefs

    def markdown(self, mark: str) -> str:
        def escaped(text: str) -> str:
            return in_markdown(plain(self.study.plan.portable(text)))

        if self.quiet_lines:
            return "\n".join([mark, *(f"- {escaped(line)}" for line in self.quiet_lines), ""])
        lines = [f"# {escaped(self.title)}", "", f"{self.byline}."]
        for brief in self.briefs():
            lines += ["", f"## {escaped(brief.title)}", ""]
            for each in brief.findings:
                lines.append(f"- **{each.label}:** {escaped(f'{each.text} {each.advice}')}")
            for note in brief.notes:
                lines += ["", f"_{escaped(note)}_"]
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
