"""A whole study laid out for reading: the changes to make, then each game with its panels and sections."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import polars as pl

from simcore.asking.options import DEFAULT_OUT
from simcore.inputs.rules import differences
from simcore.inputs.workspaces import workspace_rules
from simcore.questions import present
from simcore.reporting import provenance
from simcore.reporting.presentation import Column, Finding, Presentation, Table, rank
from simcore.reporting.text import counted, in_markdown, listing, plain, slug
from simcore.study.check_words import check_detail, check_findings, check_name
from simcore.study.concerns import carried_over, concerns
from simcore.study.history_changes import changes
from simcore.study.levels import levelled
from simcore.study.news import FIGURE_COLUMNS, news_tables, present_news
from simcore.study.opening import Line, share_out
from simcore.study.panels import Catalogue
from simcore.study.report import StudyAnswer
from simcore.study.volume import Chapter, Volume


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
        self._has_new_sections = False
        if study.nights:
            changed = changes(study.nights)
            self._has_new_sections = bool(changed.new_sections)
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
        if is_grave or self._has_new_sections or any(volume.faults for volume in self.volumes):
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
        for volume in self.volumes:
            if len(self.study.nights) > 1:  # later nights tell only the news, and what is broken
                briefs += [Presentation(volume.rules.game.title, volume.faults)] * bool(volume.faults)
                continue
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
