from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from simcore.asking.options import option
from simcore.asking.question import Question
from simcore.asking.readers import ANY_REPEATED, SWITCH, WORDS, WORDS_OR_TABLE

if TYPE_CHECKING:
    from simcore.asking.ranges import Ranges


class Sensitivity(Question):
    """Which findings depend on an assumed rule, or on who plays."""

    names, nests = ("sensitivity",), False
    judgements = ("status", "stance", "differs", "depends_on", "moves_with", "agreeing")

    questions: Sequence[str] | Mapping[str, Mapping[str, Any]] = option(
        WORDS_OR_TABLE, "A,B", "What to ask again. Default: run, and traits or costs.", default=()
    )
    assumptions: Sequence[str] = option(
        WORDS, "A,B", "Rules or groups of them, all or none. Default: the assumed rules.", default=()
    )
    vary: "Ranges" = option(ANY_REPEATED, "KEY=a,b", "Also try these values. Repeatable.", default=())
    pool: Sequence[str] | Mapping[str, int] = option(
        WORDS_OR_TABLE,
        "A,B",
        "Strategies to try in every seat: names, NAME=GAMES for a slow one, scripts (the default) or none.",
        default=(),
    )
    strong: bool = option(SWITCH, "", "Also try the strong players, on fewer games.", default=False)
