from collections.abc import Sequence

from simcore.asking.options import game_option, option
from simcore.asking.question import Question
from simcore.asking.readers import WORDS, some_of

PARTS = ("claim", "survival", "pairs", "turns", "players", "strategies")


class Selection(Question):
    """Evolution's traits in depth, and whether selection keeps good mutations and weeds out bad ones."""

    names, about, instead = ("selection",), "evolution", "cards"

    game: str = game_option(default=about, kw_only=False)
    parts: Sequence[str] = option(
        some_of(*PARTS), "A,B,...", f"Any of {', '.join(PARTS)}. Default: all.", default=()
    )
    pool: Sequence[str] = option(
        WORDS,
        "A,B,...",
        "The strategies to compare, each in all seats. Default: those playing, breeder, hunter and mutator.",
        default=(),
    )
