from collections.abc import Sequence
from typing import TYPE_CHECKING

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import ANY_REPEATED, TEXTS, WORDS
from simcore.questions.compare import Nested
from simcore.questions.measure import Defining

if TYPE_CHECKING:
    from simcore.asking.ranges import Ranges

MEASURES = (
    "What to draw: seat_win_rate, strategy_win_rate, mean_score, mean_turns, margin, ties, wiped_out; "
    "of an item: played_rate, played_win_rate, held_rate, held_win_rate."
)


class Sweep(Defining, Nested, Question):
    """One or two rules over a range, on the same seeds: curves or a heat map.

    In Python, a range may also be given as in `sweep(game, {"rounds": range(5, 11)})`.
    """

    names, nests = ("sweep",), False

    vary: "Ranges" = option(
        ANY_REPEATED,
        "RANGE",
        "One or two of KEY=LOW:HIGH[:STEP] or KEY=a,b,c.",
        default=(),
        kw_only=False,
        argument="ranges",
    )
    measure: Sequence[str] = option(WORDS, "A,B", MEASURES, default=())
    item: Sequence[str] = option(TEXTS, "NAME", "A card to follow. Default: the one swept.", default=())
