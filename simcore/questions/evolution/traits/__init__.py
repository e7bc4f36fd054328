from simcore.asking.options import game_option, option
from simcore.asking.question import Question
from simcore.asking.readers import ANY, number

BAND = 0.05
FORK_CHANCE = 0.05


class Traits(Question):
    """How strong each trait of Evolution is: the chance of winning that it adds, over a blank card."""

    names, about, instead, headline = ("traits",), "evolution", "costs", True

    game: str = game_option(default=about, kw_only=False)
    band: float | str = option(
        ANY, "X", "The effects that count as ordinary: X either way, or LOW:HIGH.", default=BAND
    )
    fork_chance: float = option(
        number(lambda given: 0 < given <= 1, "above 0 and at most 1, such as 0.1"),
        "X",
        "The chance that each trait play is forked.",
        default=FORK_CHANCE,
    )
