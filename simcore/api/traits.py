from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def traits(
    game: str = "evolution",
    *,
    band: float | str | None = None,
    fork_chance: float | None = None,
    **options: Unpack[Options],
) -> Result:
    """How strong each trait is: the win share that revealing it adds, over a blank card.

    `band` bounds the ordinary effects: a share of a win either way, or "LOW:HIGH". `fork_chance` is the
    chance that each trait play is forked.
    """
    own = {"band": band, "fork_chance": fork_chance}
    return ask("traits", game, options, **{key: value for key, value in own.items() if value is not None})
