from simcore.asking.question import Question


class Run(Question):
    """Who wins: the win rate of each seat and each strategy, with scores and game length."""

    names = ("run",)
