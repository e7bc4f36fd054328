"""A whole study's result."""

from collections.abc import Iterable, Mapping
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from simcore.api.exportable import Exportable
from simcore.api.result import Result
from simcore.errors import InputError, RunError
from simcore.files import path_of, shortened, write_whole
from simcore.reporting import export, terminal
from simcore.reporting.pages import render
from simcore.reporting.presentation import Finding, Plot
from simcore.reporting.text import one_line, plain
from simcore.study.changes_file import changes_json
from simcore.study.check_words import junit
from simcore.study.layout import Layout
from simcore.study.report import StudyAnswer
from simcore.study.report_files import CHANGES, JUNIT, MARK, PAGE, SUMMARY, refuse_foreign
from simcore.version import __version__

CHECK_FAILED = 1


class Report(Exportable):
    """Its tables are `figures` and `checks`; a nightly's also `concerns`, `edits`, `moves` and `trends`."""

    def __init__(self, study: StudyAnswer, out: Path | None) -> None:
        self._study, self._layout = study, Layout(study)
        self.question = "nightly" if study.nights else "report"
        self.title = self._layout.title
        self.games = study.games
        self.seed = study.plan.seed
        self.sections = {chapter.anchor: Result(chapter.answer) for chapter in self._layout.chapters}
        self.page = None if out is None else self._write(out)

    @property
    def findings(self) -> list[Finding]:
        """Those that the page leads with."""
        return [finding for brief in self._layout.briefs() for finding in brief.findings]

    @property
    def tables(self) -> Mapping[str, pl.DataFrame]:
        return self._layout.tables

    @property
    def plots(self) -> dict[str, Plot]:
        """A nightly's trends. The other plots are their sections'."""
        return {plot.name: plot for plot in self._layout.news.plots} if self._layout.news else {}

    @property
    def exit_status(self) -> int:
        """0 if all is well, 1 if a check failed, 2 if one could not be made, 3 if a section wasn't played."""
        statuses = {outcome.status for outcome in self._study.outcomes}
        if self._study.unplayed:
            return RunError.exit_status
        return InputError.exit_status if "error" in statuses else CHECK_FAILED if "failed" in statuses else 0

    @property
    def is_quiet(self) -> bool:
        """Whether it is a night with nothing new and no fault."""
        return bool(self._layout.quiet_lines)

    @property
    def complaint(self) -> str:
        """Why the exit status isn't 0."""
        return " ".join(alert.text for alert in self._layout.alerts if alert.severity == "problem")

    def to_dict(self) -> dict[str, Any]:
        study = self._study
        sections = [
            {"section": chapter.part.key, "title": chapter.shown.title} | result.to_dict()
            for chapter, result in zip(self._layout.chapters, self.sections.values(), strict=True)
        ]
        whole = {
            key: getattr(self, key) for key in ("question", "title", "seed", "games", "page", "exit_status")
        }
        whole |= {"version": __version__, "findings": self.findings, "sections": sections}
        if study.nights:
            whole |= {"night": study.nights[-1].number, "unplayed": [part.key for part in study.unplayed]}
            whole |= {"commit": study.nights[-1].commit or None, "quiet": self.is_quiet}
        tables = {name: table for name, table in self.tables.items() if name not in ("figures", "trends")}
        return export.jsonable(whole | tables)

    def export(
        self, path: str | PathLike[str], formats: str | Iterable[str] = "all", *, name: str | None = None
    ) -> list[Path]:
        """As a Result's. In a folder, each section's tables and plots get a folder of their own."""
        formats = export.read_formats(formats)
        written = super().export(path, formats, name=name)
        if not path_of(path).is_file():
            for anchor, result in self.sections.items():
                written += result.export(path_of(path) / shortened(anchor), formats)
        return written

    def show(self) -> None:
        """Print the main findings."""
        if self.is_quiet:
            return terminal.say(repr(self))
        terminal.say(self._heading())
        for brief in self._layout.briefs():
            terminal.say()
            terminal.show(brief)

    def _heading(self) -> str:
        receipts = (line for volume in self._layout.volumes for line in volume.receipts)
        return "\n".join([self.title, self._layout.byline, *receipts])

    def _page(self, linked: bool = False) -> str:
        """`linked` says that the games to watch will lie beside it."""
        portable = self._study.plan.portable
        return render(
            "report.html", portable, title=self.title, layout=self._layout, mark=MARK, linked=linked
        )

    def _write(self, out: Path) -> Path:
        tuned = [volume.tuned.answer for volume in self._layout.volumes if volume.tuned]
        contents = {
            SUMMARY: self._layout.markdown(MARK),
            JUNIT: self._study.plan.portable(junit(self.title, self._study.outcomes, MARK)),
            CHANGES: changes_json(tuned, self._study.plan.portable, MARK),
            PAGE: self._page(linked=True),
        }
        refuse_foreign(out)  # again, since the games took a while
        for chapter in self._layout.chapters:
            for file in chapter.shown.files:
                file.write(out / shortened(chapter.anchor), f"../{PAGE}#{chapter.anchor}")
        for number, volume in enumerate(self._layout.volumes, 1):
            for page in {each.page.path: each.page for each in volume.examples.values()}.values():
                page.write(out / volume.games_folder, f"../{PAGE}#game-{number}")
        for name, content in contents.items():
            write_whole(out / name, content)
        return out / PAGE

    def __repr__(self) -> str:
        if self.is_quiet:
            return "\n".join(map(one_line, map(plain, self._layout.quiet_lines)))
        briefs = map(terminal.as_text, self._layout.briefs())
        return "\n".join([f"{self._heading()}\n", *briefs]).rstrip()

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 80vh; border: 0"
        # In a frame, a link to "#part" would load the notebook's own address.
        page = self._page().replace("<head>", '<head><base href="about:srcdoc">', 1)
        return f'<iframe title="{escape(self.title)}" style="{style}" srcdoc="{escape(page)}"></iframe>'
