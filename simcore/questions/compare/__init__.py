from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from simcore.asking.options import Model, option
from simcore.asking.question import Question
from simcore.asking.readers import ANY_REPEATED, STRATEGY, WORDS_OR_TABLE, whole
from simcore.questions.measure import Defining

if TYPE_CHECKING:
    from simcore.asking.versions import Versions


class Nested(Model):
    """Other questions, asked again of each version."""

    questions: Sequence[str] | Mapping[str, Mapping[str, Any]] = option(
        WORDS_OR_TABLE, "A,B", "Also follow these questions' figures, such as traits or costs.", default=()
    )
    question_games: int | None = option(
        whole(), "N", "Games for those questions. Default: their own.", default=None
    )


class Compare(Defining, Nested, Question):
    """What a change does: each version against the base, on the same seeds.

    For the edits since a git commit, add --base GIT_REF: see `simcore review --help`.

    The base is the rules as they are given. In Python, `versions` may also map names to changes, files or
    rule sets.
    """

    names, nests = ("compare",), False
    judgements = ("moved", "steady", "unsure")

    versions: "Versions" = option(
        ANY_REPEATED,
        "VERSION",
        "A rule file, a table file, or [NAME:]KEY=VALUE[;KEY=VALUE].",
        default=(),
        kw_only=False,
        flag="version",
        argument="versions",
    )
    batches: int = option(
        whole(most=100), "N", "Batches that pair those figures; 1 is quicker, but unpaired.", default=10
    )
    skill: str | None = option(
        STRATEGY, "STRATEGY", "Also compare this stronger player's win rate.", default=None
    )
    skill_games: int = option(whole(), "N", "Games for that player.", default=600)
