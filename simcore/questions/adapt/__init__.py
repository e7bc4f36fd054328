from collections.abc import Sequence
from typing import TYPE_CHECKING

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import checked, counts, whole

if TYPE_CHECKING:
    from simcore.asking.answer import Answer


NAME = checked(
    str,
    lambda given: isinstance(given, str) and given.strip() and given.isprintable(),
    "a word for the tuned strategy, such as adapted",
)


class Adapt(Question):
    """Tune the first strategy's weights against the others, and see whether one style dominates.

    Fresh games confirm it. It is written to the output folder as a TOML strategy, whose path is the
    result's `file`.
    """

    names, nests = ("adapt",), False
    judgements = ("matters",)

    trials: int = option(whole(), "N", "Sets of weights to try.", default=120)
    trial_games: int | None = option(whole(), "N", "Games for each of those. Default: 600.", default=None)
    name: str = option(NAME, "WORD", "The tuned strategy's name.", default="adapted")
    also_players: str | Sequence[int] = option(
        counts("numbers of players, such as 2,4"),
        "N,N",
        "Tune it for these numbers of players too.",
        default=(),
    )

    def alone(self) -> "Answer":
        from simcore.questions.adapt.strategy_file import saving

        return saving(self, super().alone)
