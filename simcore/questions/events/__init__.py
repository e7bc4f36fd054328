from simcore.asking.question import Question


class Events(Question):
    """What each event does to the scores and the winner. For Evolution, this is `climate`."""

    names, needs = ("events",), "events"
