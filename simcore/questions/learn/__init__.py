from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import ANY, STRATEGIES, SWITCH, whole


class Learn(Question):
    """Teach `expert` these rules by self-play, and see how strong it gets and what it does differently.

    The number of games is for the learning. After an interrupt, the same command goes on where it was. The
    network is written to the output folder, and its path is the result's `file`.
    """

    names, needs, nests = ("learn",), "sight", False
    judgements = ("trend", "levelled_off")

    budget: str | float | None = option(
        ANY, "TIME", "Learn for so long, as in 90s or 20m, instead of for --games.", default=None
    )
    fresh: bool = option(
        SWITCH, "", "Start from nothing, and not from a network that came with the game.", default=False
    )
    against: list[str] | None = option(
        STRATEGIES, "A,B,...", "Whom to measure it against. Default: balanced, and the search.", default=None
    )
    trial_games: int = option(whole(), "N", "Games for each of those measurements.", default=3000)
