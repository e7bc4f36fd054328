"""What a study holds: the questions that a report asks, and the balance checks that must hold."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from simcore.asking.readers import seconds_in
from simcore.errors import nearest
from simcore.games.contract import Game
from simcore.inputs.values import fold, shown

FORMAT = 1
# All that a question may call a figure. A check on any other word would pass for ever.
_VERDICTS = """
    cheap dear fair dead unpriceable unmodelled first_pick unsure harmless helpful harmful harsh harms helps
    slight strong weak ordinary holds partly fails up down same new gone stronger weaker level unchanged
    dominant essential useful negligible unused forced met missed fixed
"""
VERDICTS = tuple(_VERDICTS.split())

Words = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
Bound = Annotated[float | None, Field(allow_inf_nan=False)]


def _are_verdicts(given: list[str]) -> list[str]:
    words = [word.strip() for text in given for word in text.split(",") if word.strip()]
    for word in words:
        if fold(word) not in map(fold, VERDICTS):
            raise ValueError(f"{shown(word)} is not a verdict. {nearest(word, VERDICTS)}")
    return words


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Defaults(_Strict):
    """What the sections of one game share, unless they say otherwise."""

    games: int | None = None
    players: int | None = None
    strategies: Words | None = None
    rules: str | None = None
    set: dict[str, Any] | Words | None = None


class Section(Defaults):
    model_config = ConfigDict(extra="allow")  # the question's own options

    question: str
    game: str
    title: str = ""
    precision: float | None = None
    most_games: int | None = Field(None, ge=1)  # what even --games can't raise

    @property
    def options(self) -> dict[str, Any]:
        return {key.replace("-", "_"): value for key, value in (self.model_extra or {}).items()}


class Check(_Strict):
    measure: str
    title: str = ""
    game: str | None = None
    section: str | None = None  # a section's title or question
    subject: Words = Field(default_factory=list)
    skip: Words = Field(default_factory=list)
    min: Bound = None
    max: Bound = None
    within: Bound = Field(None, ge=0)
    never: Words = Field(default_factory=list)  # verdicts
    surely: bool = False  # fail only when the whole interval is out of bounds

    @property
    def bounds(self) -> tuple[float, float]:
        reach = math.inf if self.within is None else self.within
        return (-reach if self.min is None else self.min, reach if self.max is None else self.max)

    @property
    def bounded(self) -> bool:
        return self.bounds != (-math.inf, math.inf)

    def covers(self, section: Section) -> bool:
        named = (section.title.casefold(), section.question.replace("_", "-"), section.question)
        return self.game in (None, section.game) and (not self.section or self.section.casefold() in named)

    _verdicts = field_validator("never")(_are_verdicts)

    @model_validator(mode="after")
    def _can_fail(self) -> "Check":
        if not self.bounded and not self.never:
            raise ValueError("it could never fail. Give it min, max, within or never")
        if self.within is not None and (self.min, self.max) != (None, None):
            raise ValueError("give within, or min and max, but not both")
        if self.bounds[0] > self.bounds[1]:
            raise ValueError("min is above max. Swap them")
        return self


class Accept(_Strict):
    """A known finding, which the nightly is no longer to raise."""

    subject: str
    verdict: Words = Field(default_factory=list)  # if none, any
    game: str | None = None
    why: str = ""

    _verdicts = field_validator("verdict")(_are_verdicts)

    def covers(self, game: str, subject: str, verdict: str) -> bool:
        is_named = fold(verdict) in map(fold, self.verdict or [verdict])
        return self.game in (None, game) and fold(subject) == fold(self.subject) and is_named


class Heading(_Strict):
    format: int = FORMAT
    title: str = "Balance report"
    seed: int = Field(default=0, ge=0, le=2**63 - 1)
    budget: Annotated[float | None, BeforeValidator(seconds_in)] = None
    defaults: Any = None
    section: Any = None
    check: Any = None
    accept: Any = None


@dataclass(frozen=True)
class Study:
    path: Path
    title: str
    seed: int
    budget: float | None  # seconds, for a nightly
    games: Mapping[str, Game]  # by their names, which the rest of the study uses
    defaults: Mapping[str, Defaults]
    sections: Mapping[int, Section]  # by their number in the file
    checks: tuple[Check, ...]
    accepted: tuple[Accept, ...] = ()

    def place(self, number: int) -> str:
        return f"{self.path}, section {number} ({self.sections[number].question})"
