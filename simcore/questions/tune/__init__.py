from collections.abc import Sequence

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import SWITCH, TEXTS
from simcore.questions.costs import Tolerance


class Tune(Tolerance, Question):
    """A better card table, written to the output folder under its own file name."""

    names, needs, nests = ("tune",), "market", False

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
