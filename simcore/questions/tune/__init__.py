from collections.abc import Sequence
from typing import ClassVar

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import SWITCH, TEXTS, number
from simcore.questions.costs import Tolerance


class Tune(Tolerance, Question):
    """A better card table, written to the output folder under its own file name."""

    names, needs, nests = ("tune",), "market", False
    judgements: ClassVar[tuple[str, ...]] = ("within", "outside", "kept", "at_bound")
    by_experts = True
    quick: ClassVar[bool] = False

    bounds: Sequence[str] = option(
        TEXTS, "[NAME=]LOW:HIGH", "The costs allowed, for all cards or for one. Repeatable.", default=()
    )
    keep: Sequence[str] = option(
        TEXTS,
        "NAME",
        "A card to leave alone. For Evolution, also NAME.COLUMN or a whole column. Repeatable.",
        default=(),
    )
    mend: bool = option(
        SWITCH, "", "Also apply the changes proposed for cards that no price mends.", default=False
    )
    stretch: float = option(
        number(lambda given: 1 <= given <= 1000, "a number from 1 to 1000, such as 3"),
        "X",
        "A mend may make a number up to X times as large.",
        default=2.0,
    )


class CardAdvice(Tune):
    """The changes to make, found in a short tuning with its mends, and played on fresh games."""

    names, quick = ("advice",), True
