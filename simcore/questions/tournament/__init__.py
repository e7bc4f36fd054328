from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import ANY, STRATEGIES, whole

if TYPE_CHECKING:
    from simcore.asking.answer import Answer
    from simcore.engine.strategy import Strategy


class Tournament(Question):
    """Every strategy against every other, through all seats: win rates, ratings and cycles.

    The number of games is for each pairing.
    """

    names = ("tournament",)
    judgements = ("beats", "loses", "cycles")

    strategies: "str | Strategy | Sequence[str | Strategy] | None" = option(
        ANY,
        "A,B,...",
        "The entrants, any number: bundled names, FILE.py:NAME or FILE.toml. Default: all the bundled.",
        default=None,
    )
    players: int | None = option(whole(0, 1024), "N", "Players in a game. Default: 2.", default=None)
    entrants: "Sequence[str | Strategy] | None" = option(
        STRATEGIES,
        "A,B,...",
        "The entrants, in a study file. There `strategies` gives one for each seat.",
        default=None,
        flag=None,
    )
    slow_games: int | None = option(
        whole(),
        "N",
        "The most games for a pairing with a search or plain Python in it. Default: 120, or --games.",
        default=None,
    )

    def alone(self) -> "Answer":
        entrants: Any = self.strategies if self.entrants is None else self.entrants
        players = 2 if self.players is None else self.players
        return Question.alone(replace(self, entrants=entrants, strategies=None, players=players))
