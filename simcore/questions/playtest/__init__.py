from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import PATH, STRATEGIES
from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.engine.strategy import Strategy


class Playtest(Question):
    """Real games beside the simulation: do people score and buy alike, and which level is nearest?

    The sheet has a row for each player of each game, with the columns game, score and, if known, cards.
    """

    names, nests = ("playtest",), False
    judgements = ("reading", "score_fits", "cards_fit")

    sheet: str | PathLike[str] | None = option(
        PATH, "SHEET", "A CSV file or a workbook.", default=None, kw_only=False, argument="file"
    )
    levels: "Sequence[str | Strategy] | None" = option(
        STRATEGIES,
        "A,B,...",
        "The players to set beside them. Default: random,balanced,expert.",
        default=None,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.strategies not in (None, "balanced"):
            raise InputError(
                "playtest tries each level in every seat. Name them with --levels, not --strategies."
            )
        if self.precision is not None:
            raise InputError("The sheet's games decide how sure this is. Leave out --precision.")
