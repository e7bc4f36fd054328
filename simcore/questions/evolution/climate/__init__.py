from simcore.asking.options import game_option
from simcore.asking.question import Question


class Climate(Question):
    """What the extremes of Evolution's climate do, and which traits gain or lose by them."""

    names, about, instead = ("climate", "events"), "evolution", "events"

    game: str = game_option(default=about, kw_only=False)
