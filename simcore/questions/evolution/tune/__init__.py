from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import ANY, ANY_REPEATED, TEXTS, number, whole
from simcore.questions.evolution.traits import BAND

if TYPE_CHECKING:
    from simcore.asking.ranges import Ranges


class TuneTraits(Question):
    """A better table of traits: the fewest changes that meet the designer's goals."""

    names, about, nests = ("tune",), "evolution", False
    judgements: ClassVar[tuple[str, ...]] = ("status", "status_before", "goals_met")
    by_experts = True
    quick: ClassVar[bool] = False

    band: float | str = option(
        ANY, "X", "Evolution: the goal for trait effects, X either way or LOW:HIGH, or none.", default=BAND
    )
    seats: float | None = option(
        number(lambda given: 0 < given < 1, "a share of a win above 0 and below 1, such as 0.02"),
        "X",
        "Evolution: the goal that every seat's win rate is within X of an even share.",
        default=None,
    )
    turns: Sequence[float] | str | None = option(
        ANY, "LOW:HIGH", "Evolution: the goal for the mean number of turns.", default=None
    )
    search: "Ranges" = option(
        ANY_REPEATED,
        "KEY=LOW:HIGH",
        "Evolution: also search this rule or cell, or give a cell its range. Repeatable.",
        default=(),
    )
    keep: Sequence[str] = option(
        TEXTS, "NAME", "A trait, NAME.COLUMN or a column to leave alone.", default=()
    )
    trials: int = option(
        whole(most=10_000), "N", "Evolution: the most combinations tried in a pass.", default=16
    )
    changes: int = option(whole(most=100), "N", "Evolution: the most cells or rules to change.", default=4)


class TraitAdvice(TuneTraits):
    """The changes to make, found in a short tuning, and played on fresh games."""

    names, quick = ("advice",), True
