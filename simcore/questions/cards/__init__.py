from collections.abc import Sequence

from simcore.asking.options import game_option, option
from simcore.asking.question import Question
from simcore.asking.readers import WORDS, counts, some_of

PARTS = ("rounds", "strategies", "first_pick", "lengths", "pairs", "events", "beaten")


class Cards(Question):
    """The cards in depth: by round and strategy, as first picks, in pairs and against events."""

    names, needs, instead = ("cards",), "market", "traits"
    judgements = ("disputed", "decisive", "moves", "beaten")

    game: str = game_option(default="why-humans-why", kw_only=False)
    parts: Sequence[str] = option(
        some_of(*PARTS), "A,B,...", f"Any of {', '.join(PARTS)}. Default: all that the game has.", default=()
    )
    styles: Sequence[str] = option(
        WORDS, "A,B,...", "Strategies to set beside the players'. Default: the bundled scripts.", default=()
    )
    lengths: Sequence[int | str] = option(
        counts("whole numbers of rounds, such as 7,10"),
        "N,N,...",
        "Numbers of rounds to price the cards at. Default: the game's usual ones.",
        default=(),
    )
