"""What every study returns: numbers and frames, with no words or pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from simcore.asking.advice import Advice
from simcore.asking.question import Question
from simcore.asking.setup import Setup
from simcore.games.contract import RuleSet
from simcore.inputs.receipts import TableRead, tables_read
from simcore.stats.tables import bounded


@dataclass(frozen=True)
class Figure:
    """A headline estimate with its 95% interval: what the nightly history, checks and sensitivity follow."""

    measure: str  # "seat_win_rate", "trait_effect", "fair_cost"...
    subject: str  # the seat, trait or card; empty for the game as a whole
    value: float | None
    low: float | None
    high: float | None
    verdict: str = ""  # the finding that rests on it, in a word: "strong", "dear", "fair"...


@dataclass(frozen=True)
class AtLimit:
    """The games of one rule set and lineup that reached a limit."""

    changes: tuple[str, ...]  # from the question's own rules
    lineup: tuple[str, ...]
    limit: str
    advice: str
    played: int  # forks count as games
    reached: int
    withheld: bool

    @property
    def share(self) -> float:
        return self.reached / self.played


def figures_of(measure: str, table: pl.DataFrame, key: str) -> tuple[Figure, ...]:
    """The estimate `key` of each row, under its name, and with its verdict if the table has any."""
    rows = table.to_dicts()
    return tuple(Figure(measure, row["name"], *bounded(row, key), row.get("verdict", "")) for row in rows)


@dataclass(frozen=True)
class Answer:
    options: Question  # as it was asked, in the form that its command takes
    setup: Setup
    games: int  # base games played
    tables: Mapping[str, pl.DataFrame]  # lists in the JSON; the first is the main one
    summary: Mapping[str, Any] = field(default_factory=dict)  # the JSON's other keys
    figures: tuple[Figure, ...] = ()
    advice: Advice | None = field(default=None, kw_only=True)  # from the questions that try changes
    versions: tuple[RuleSet, ...] = field(default=(), kw_only=True)  # other rules that were played
    at_limit: tuple[AtLimit, ...] = field(default=(), kw_only=True)

    @property
    def withheld(self) -> bool:
        """Whether all its verdicts are."""
        return any(each.withheld and not each.changes for each in self.at_limit)

    @property
    def question(self) -> str:
        return self.options.names[0]

    @property
    def warnings(self) -> tuple[str, ...]:
        played = (self.setup.rules, *self.versions)
        return tuple(dict.fromkeys(warning for rules in played for warning in rules.warnings))

    @property
    def tables_read(self) -> list[TableRead]:
        played = (self.setup.rules, *self.versions)
        return list(dict.fromkeys(each for rules in played for each in tables_read(rules)))
