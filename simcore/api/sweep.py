from collections.abc import Sequence
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.comparing.ranges import Ranges
from simcore.studies.setup import Options


def sweep(
    game: str,
    vary: Ranges = (),
    *,
    measure: str | Sequence[str] | None = None,
    item: str | Sequence[str] | None = None,
    questions: str | Sequence[str] | None = None,
    question_games: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """One or two rules over a range, on the same seeds: `sweep(game, {"rounds": range(5, 11)})`.

    `vary` also takes "KEY=LOW:HIGH[:STEP]" and "KEY=a,b,c". `measure` chooses what is drawn, and `item` the
    card that it is about; sweeping a card's cell follows that card. `questions` adds those questions'
    headline figures, such as "traits" or "costs", over `question_games` games at each point.
    """
    own = {"measure": measure, "item": item, "questions": questions, "question_games": question_games}
    return ask("sweep", game, options, vary=vary, **own)
