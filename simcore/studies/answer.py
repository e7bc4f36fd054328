"""What every study returns: numbers and frames, with no words or pictures."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from simcore.studies.setup import Setup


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
class Answer:
    question: str  # the name of its module in `studies` and in `reporting.views`
    setup: Setup
    games: int  # base games played
    tables: Mapping[str, pl.DataFrame]  # lists in the JSON; the first is the main one
    summary: Mapping[str, Any] = field(default_factory=dict)  # the JSON's other keys
    figures: tuple[Figure, ...] = ()
    options: Mapping[str, Any] = field(default_factory=dict)  # the question's own, as its command takes them
