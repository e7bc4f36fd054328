from collections.abc import Sequence

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import WORDS, some_of


class Record(Question):
    """The games themselves, as frames: games, players, turns and events.

    They are the games that `run` plays with that seed. With `out`, they are kept as Parquet files.
    """

    names, nests = ("record",), False
    judges = False

    frames: Sequence[str] = option(
        some_of("games", "players", "turns", "events"),
        "A,B",
        "Some of games, players, turns and events. Default: all.",
        default=(),
    )
    kinds: Sequence[str] = option(WORDS, "A,B", "The kinds of event to keep. Default: all.", default=())
