from collections.abc import Sequence
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def cards(
    game: str = "why-humans-why",
    *,
    parts: Sequence[str] = (),
    styles: Sequence[str] = (),
    lengths: Sequence[int | str] = (),
    **options: Unpack[Options],
) -> Result:
    """The cards in depth.

    `parts` chooses among rounds, strategies, first_pick, lengths, pairs, events and beaten; by default, all.
    `styles` are the strategies to set beside the players', and `lengths` the numbers of rounds to price at.
    """
    return ask("cards", game, options, parts=parts, styles=styles, lengths=lengths)
