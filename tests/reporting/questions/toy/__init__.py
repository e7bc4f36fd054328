from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import TEXTS, Kind


class Toy(Question):
    """A question for tests."""

    names = ("toy",)

    noise: float = option(Kind(float), "X", "How unsure the effects are.", default=1.0)
    extra: list[str] | None = option(TEXTS, "NAME", "One more row.", default=None)

    def alone(self):
        print("A strategy's own print")
        return super().alone()
