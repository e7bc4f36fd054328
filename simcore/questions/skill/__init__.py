from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import ANY, STRATEGIES, STRATEGY, TEXT, whole, words

if TYPE_CHECKING:
    from simcore.asking.answer import Answer
    from simcore.engine.strategy import Strategy


class Skill(Question):
    """Strength against budget: how much skill the game rewards.

    The rungs are one strategy with a weight at each of some values, or a ladder of strategies. The usual
    strategies are their rivals.
    """

    names = ("skill",)
    judgements = ("steps_up",)

    players: int | None = option(whole(0, 1024), "N", "Players in a game. Default: 2.", default=None)
    strategy: "str | Strategy | None" = option(
        STRATEGY, "NAME", "The strategy whose budget is varied. Default: lookahead.", default=None
    )
    weight: str | None = option(
        TEXT, "NAME", "The weight that is its budget. Default: rollouts.", default=None
    )
    values: str | Sequence[float] | None = option(
        ANY, "X,Y,...", "Its values, the weakest first. Default: 0,1,4,16.", default=None
    )
    ladder: "Sequence[str | Strategy] | None" = option(
        STRATEGIES, "A,B,...", "Strategies to use as the rungs instead, the weakest first.", default=None
    )

    def alone(self) -> "Answer":
        duel = self.players is None and len(words(self.strategies)) <= 1
        return Question.alone(replace(self, players=2) if duel else self)
