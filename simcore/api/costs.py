from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def costs(
    game: str = "why-humans-why",
    *,
    tolerance: float = 1.0,
    relative_tolerance: float = 0.05,
    minimum: float = 0.5,
    **options: Unpack[Options],
) -> Result:
    """What each card should cost: the price at which buying it is as good as leaving it.

    A cost is fair within `tolerance` points or `relative_tolerance` of the fair cost, whichever is more.
    A card that is worth less than `minimum` points even for free is dead.
    """
    return ask(
        "costs", game, options, tolerance=tolerance, relative_tolerance=relative_tolerance, minimum=minimum
    )
