from collections.abc import Sequence
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.engine.strategy import Strategy
from simcore.studies.setup import Options


def skill(
    game: str,
    *,
    strategy: str | Strategy | None = None,
    weight: str | None = None,
    values: str | Sequence[float] | None = None,
    ladder: str | Sequence[str | Strategy] | None = None,
    **options: Unpack[Options],
) -> Result:
    """Strength against budget, which shows how much skill the game rewards.

    The rungs are one `strategy` with a `weight` at each of `values`, or a `ladder` of strategies, the weakest
    first. `strategies` names their rival. `players` is 2 by default.
    """
    rivals = options.get("strategies") or ""
    listed = rivals.split(",") if isinstance(rivals, str) else [rivals] if callable(rivals) else rivals
    if options.get("players") is None and len(listed) == 1:
        options["players"] = 2
    return ask("skill", game, options, strategy=strategy, weight=weight, values=values, ladder=ladder)
