from simcore.asking.options import game_option
from simcore.asking.question import Question


class Plants(Question):
    """What each plant of Evolution's Plantarium does. The expansion is turned on if it is off."""

    names, about, instead = ("plants",), "evolution", "events"

    game: str = game_option(default=about, kw_only=False)
