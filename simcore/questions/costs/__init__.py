import math

from simcore.asking.options import Model, game_option, option
from simcore.asking.question import Question
from simcore.asking.readers import number

POINTS = number(lambda given: 0 <= given < math.inf, "a number, 0 or more, such as 1")


class Tolerance(Model):
    """How near to its fair cost a card must be."""

    tolerance: float = option(POINTS, "X", "How far from its fair cost a card may be.", default=1.0)
    relative_tolerance: float = option(
        number(lambda given: 0 <= given < 1, "a fraction from 0 to below 1, such as 0.05"),
        "FRACTION",
        "The same as a share of the fair cost, if that is more.",
        default=0.05,
    )
    minimum: float = option(POINTS, "POINTS", "A card that is worth less even for free is dead.", default=0.5)

    def around(self, fair_cost: float) -> float:
        return max(self.tolerance, self.relative_tolerance * fair_cost)

    def fair_costs(self, cost: int) -> tuple[float, float]:
        """The least and most fair cost at which this printed cost is fair."""
        least = min(cost - self.tolerance, cost / (1 + self.relative_tolerance))
        most = max(cost + self.tolerance, cost / (1 - self.relative_tolerance))
        return least - 1e-9, most + 1e-9  # rounding


class Costs(Tolerance, Question):
    """What each card should cost: the price at which buying it is as good as leaving it."""

    names, needs, instead, headline = ("costs",), "market", "traits", True
    judgements = ("disputed",)

    game: str = game_option(default="why-humans-why", kw_only=False)
