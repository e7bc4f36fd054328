from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.comparing.versions import Versions
from simcore.studies.setup import Options


def compare(
    game: str,
    versions: Versions = (),
    *,
    questions: str | list[str] | None = None,
    question_games: int | None = None,
    batches: int = 10,
    skill: str | None = None,
    skill_games: int = 600,
    **options: Unpack[Options],
) -> Result:
    """What a change does: each version against the base (`rules` and `set`), on the same seeds.

    `versions` maps names to changes, files or rule sets, or lists them as the command takes them.
    `questions` also compares those questions' headline figures, such as "traits" or "costs", over
    `question_games` games, paired in `batches`. `skill` names a stronger strategy, whose win rate against
    the lineup is measured over `skill_games` games.
    """
    return ask(
        "compare",
        game,
        options,
        versions=versions,
        questions=questions,
        question_games=question_games,
        batches=batches,
        skill=skill,
        skill_games=skill_games,
    )
