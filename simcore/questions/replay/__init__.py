from os import PathLike
from typing import TYPE_CHECKING

from simcore.asking.options import MOST_GAMES, Shared, option
from simcore.asking.question import Question
from simcore.asking.readers import ANY, RUN, whole
from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.runs.stored import StoredRun


class FromRun(Shared):
    """Games that may come from a stored run."""

    run: "str | PathLike[str] | StoredRun | None" = option(
        RUN,
        "FOLDER",
        "A stored run, in OUT/runs. It gives the rules, the seed and the strategies.",
        default=None,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        for key in ("rules", "set", "seed", "players") if self.run is not None else ():
            if getattr(self, key) not in (None, (), [], {}):
                raise InputError(
                    f"--run takes the rules, the seed and the players from the run. Leave out --{key}."
                )


class Replay(FromRun, Question):
    """Watch one game: its log, and a page that steps through the table.

    If a strategy fails, the log ends there, and the result's `error` holds the failure.
    """

    names, nests = ("replay",), False
    judges = False

    index: int = option(whole(0, MOST_GAMES - 1), "N", "Which game of the seed or run, from 0.", default=0)
    bar: str | None = option(
        ANY, "NAME", "Play the game with this card or trait barred to one seat.", default=None
    )
    seat: int | None = option(
        whole(0), "N", "The seat that it is barred to, from 0. Default: the game's winner.", default=None
    )
