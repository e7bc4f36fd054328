from dataclasses import replace
from typing import TYPE_CHECKING

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import ANY
from simcore.questions.replay import FromRun

if TYPE_CHECKING:
    from simcore.asking.answer import Answer


class Telling(FromRun, Question):
    """Games worth watching: a blowout, the closest, the longest, a typical one, one that a card decided."""

    names, nests = ("telling",), False
    judges = False

    card: str | None = option(
        ANY,
        "NAME",
        "Find a game that this card or trait decided. Default: the one that decides most games.",
        default=None,
    )

    def alone(self) -> "Answer":
        answer = super().alone()
        return replace(answer, tables={"picks": self.module("view").with_commands(answer)})
