from collections.abc import Sequence

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import TEXTS


class Restricted(Question):
    """The win rate of a player who may never use a card, a trait or a kind of action.

    The first of the strategies is the one restricted.
    """

    names = ("restricted",)

    without: Sequence[str] | None = option(
        TEXTS,
        "A,B,...",
        "Cards, traits or kinds of action to bar, one at a time; or `cards` or `actions`. Default: all.",
        default=None,
    )
