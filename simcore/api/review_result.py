"""What the edits since a git commit did, as a comment for a pull request."""

from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

import polars as pl

from simcore.api.exportable import Exportable
from simcore.files import write_whole
from simcore.reporting import export, terminal
from simcore.reporting.limit_words import limit_findings
from simcore.reporting.measure_words import heading, spec_of
from simcore.reporting.presentation import Plot
from simcore.reporting.text import counted, estimate, in_markdown, listing
from simcore.reporting.verdict_words import WORDS
from simcore.stats.tables import table_of
from simcore.study.check_words import check_detail, check_name
from simcore.study.news import edit_in_words, spelt
from simcore.study.report_files import COMMENT, MARK
from simcore.study.review import Reviewed

MOST_LINES = 20  # of each list


class Review(Exportable):
    """Its tables are `edits`, `cards` and `checks`. It prints as the comment."""

    question, title = "review", "Balance of these edits"

    def __init__(self, reviewed: Reviewed, out: Path | None) -> None:
        self._reviewed, self._plan = reviewed, reviewed.after.plan
        self.page = out / COMMENT if out else None
        if self.page:
            write_whole(self.page, f"{MARK}\n{self!r}\n")

    @property
    def tables(self) -> Mapping[str, pl.DataFrame]:
        edits = [
            (game, key, spelt(old), spelt(new))
            for game, own in self._reviewed.edits.items()
            for key, old, new in own
        ]
        checks = [(check_name(each), check_detail(each)) for each in self._reviewed.newly_failed]
        return {
            "edits": table_of(edits, game=str, what=str, old=str, new=str),
            "cards": self._reviewed.cards,
            "checks": table_of(checks, check=str, detail=str),
        }

    @property
    def plots(self) -> dict[str, Plot]:
        return {}

    @property
    def exit_status(self) -> int:
        """1 if a check fails that did not."""
        return int(self.tables["checks"].height > 0)

    @property
    def complaint(self) -> str:
        return f"Newly failing: {listing(self.tables['checks']['check'])}."

    def to_dict(self) -> dict[str, Any]:
        whole = {"question": self.question, "base": self._reviewed.commit, "comment": repr(self)}
        return export.jsonable(whole | {"page": self.page, "exit_status": self.exit_status, **self.tables})

    def show(self) -> None:
        terminal.say(repr(self))

    def _lines(self) -> Iterator[str]:
        edits, cards, checks = self.tables.values()
        yield f"### {self.title}\n"
        if not edits.height:
            yield f"No rule or card was edited since {self._reviewed.commit[:7]}."
            return
        yield from self._listed(
            f"{counted(edits.height, 'edit')} since {self._reviewed.commit[:7]}",
            [edit_in_words(*row[1:]) for row in edits.rows()],
        )
        for title, side in (
            ("Games reach a limit", self._reviewed.after),
            ("Before the edits, games reached a limit", self._reviewed.before),
        ):
            told = {each.severity: each.text for _, answer in side.played for each in limit_findings(answer)}
            if told:
                yield from self._listed(title, [told.get("problem") or told["warning"]])
        if rows := cards.filter("edited").head(MOST_LINES).to_dicts():
            yield "| edited card | figure | before | after |\n|---|---|---|---|"
            yield from (f"| {' | '.join(map(self._text, self._cells(row)))} |" for row in rows)
            yield ""
        flips = [
            f"{name}: {WORDS.get(was, was or 'not there')} → {WORDS.get(now, now or 'gone')}"
            for name, was, now in cards.filter("flipped")["name", "verdict_before", "verdict"].rows()
        ]
        yield from (
            self._listed("Verdicts that flipped", flips)
            if flips
            else ["No verdict flipped.\n"] * (not self._reviewed.withheld)
        )
        failing = [f"{check}. {detail}" for check, detail in checks.rows()]
        yield from self._listed("Checks that newly fail", failing) if failing else ["No check newly fails.\n"]
        if any(part.setup.has_expert for part in self._plan.parts):
            yield "_The expert learned each version once. The 95% intervals leave out the luck of that._"

    def _cells(self, row: dict[str, Any]) -> list[str]:
        game, spec = self._plan.study.games[row["game"]], spec_of(row["measure"])
        sides = (
            estimate(row[side], row[f"{side}_low"], row[f"{side}_high"], spec) for side in ("before", "after")
        )
        return [row["name"], heading(game, row["measure"]), *sides]

    def _listed(self, title: str, items: list[str]) -> list[str]:
        more = [f"and {len(items) - MOST_LINES} more"] * (len(items) > MOST_LINES)
        return [f"**{title}**\n", *(f"- {self._text(each)}" for each in items[:MOST_LINES] + more), ""]

    def _text(self, text: str) -> str:
        return in_markdown(self._plan.portable(text))

    def __repr__(self) -> str:
        return "\n".join(self._lines()).rstrip()

    def _page(self) -> str:
        return (
            f'<!doctype html><meta charset="utf-8"><title>{self.title}</title><pre>{escape(repr(self))}</pre>'
        )

    def _repr_markdown_(self) -> str:
        return repr(self)
