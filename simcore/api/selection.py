from collections.abc import Sequence
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def selection(
    game: str = "evolution",
    *,
    parts: Sequence[str] | str = (),
    pool: Sequence[str] | str = (),
    **options: Unpack[Options],
) -> Result:
    """Traits in depth, and whether selection keeps good mutations and weeds out bad ones.

    `parts` picks among claim, survival, pairs, turns, players and strategies. `pool` names the strategies
    that the last of these compares.
    """
    return ask("selection", game, options, parts=parts, pool=pool)
