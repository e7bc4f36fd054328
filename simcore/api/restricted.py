from collections.abc import Sequence
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def restricted(
    game: str, *, without: str | Sequence[str] | None = None, **options: Unpack[Options]
) -> Result:
    """The win rate of one player who may never use a card, a trait or a kind of action.

    `without` names those to bar, one at a time, or says "cards" or "actions"; by default, all. The first of
    `strategies` is the one restricted.
    """
    return ask("restricted", game, options, without=without)
