"""What an edit did, as the workbench and `watch` show it."""

from functools import cached_property
from typing import NamedTuple

import polars as pl

from simcore.asking.setup import Setup
from simcore.reporting.limit_words import limit_findings
from simcore.reporting.pages import render
from simcore.reporting.presentation import Table, rank
from simcore.reporting.provenance import seated
from simcore.reporting.shifts import shift_table
from simcore.reporting.text import counted
from simcore.stats.measures import OF_GAME, WIN_RATES
from simcore.stats.movement import MOVED
from simcore.stats.verdicts import WITHHELD
from simcore.study.panels import Catalogue, Panel
from simcore.workbench.trial import Reading

_OF_GAME = pl.col("measure").is_in([*WIN_RATES, *OF_GAME])


class Entry(NamedTuple):
    """An edited card or rule, or a card that the edits moved."""

    name: str
    edits: list[str]
    before: Panel | None
    after: Panel | None
    is_sure: bool = False  # that its figure moved


class Moves:
    def __init__(self, setup: Setup, reading: Reading) -> None:
        self.setup, self.reading = setup, reading
        self.players = seated(setup)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.reading.rules or self.setup.rules, self.reading.after)

    @cached_property
    def _before(self) -> Catalogue:
        return Catalogue(self.setup.rules, self.reading.before)

    def _entry(self, group: str, name: str, edits: list[str]) -> Entry:
        sides = (each.find(name, group) for each in (self._before, self.catalogue))
        before, after = (each if each and each.judged else None for each in sides)
        return Entry(name, edits, before, after, name in self._sure)

    @property
    def edited(self) -> list[Entry]:
        return [
            self._entry(*key, edits) if key[0] else Entry(key[1], edits, None, None)
            for key, edits in self.reading.edits.items()
        ]

    @property
    def moved(self) -> list[Entry]:
        """The unedited cards whose figures differ by more than chance."""
        edited = {name for _, name in self.reading.edits}
        return [self._entry("", name, []) for name in self._sure if name not in edited]

    @cached_property
    def _sure(self) -> list[str]:
        """The furthest first. A cost's error moves with the cost itself, so it tells nothing."""
        moved = pl.col("verdict").is_in(MOVED) & (pl.col("measure") != "cost_error")
        rows = self.reading.estimates.filter(moved, ~_OF_GAME, observed=False)
        return list(dict.fromkeys(rows.sort(-pl.col("difference").abs() / pl.col("matters"))["subject"]))

    @property
    def table(self) -> Table:
        caption = f"The whole game, over {counted(self.reading.games, 'game')} of each version"
        caption += ", before the expert adapted" * self.reading.unadapted
        return shift_table(self.setup.game, caption, self.reading.estimates.filter(_OF_GAME))

    @property
    def status(self) -> str:
        return " ".join(filter(None, [self._at_limit, self._stage]))

    @property
    def _at_limit(self) -> str:
        reading = self.reading
        for when, answers in (("", reading.after), ("Before the edit: ", reading.before)):
            found = (finding for answer in answers for finding in limit_findings(answer))
            if worst := min(found, key=rank, default=None):
                return f"{when}{worst.text} {worst.advice}"
        is_withheld = WITHHELD in reading.estimates["verdict"]
        return "Too many games reached a limit, so the verdicts are withheld." * is_withheld

    @property
    def _stage(self) -> str:
        reading = self.reading
        if reading.stage != "playing":
            return {"stopped": "Stopped.", "finished": "Finished."}.get(reading.stage, "")
        if not reading.warm or (reading.edits and reading.estimates.is_empty()):
            return "Playing the first games. Rules that are new to simcore take a few minutes, once."
        told = (
            "A first look: the expert is still adapting to the edit."
            if reading.adapting
            else "Playing on: the figures are still sharpening."
        )
        return told + " Other cards keep their earlier figures until they are played." * reading.stale


def panel(setup: Setup, reading: Reading) -> str:
    return render("workbench.html", moves=Moves(setup, reading))
