from collections.abc import Sequence
from typing import Unpack

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.studies.setup import Options


def tune(
    game: str,
    *,
    keep: Sequence[str] | str | None = None,
    band: float | str | None = None,
    seats: float | None = None,
    turns: Sequence[float] | str | None = None,
    search: Sequence[str] | str | None = None,
    trials: int | None = None,
    bounds: Sequence[str] | str | None = None,
    mend: bool | None = None,
    tolerance: float | None = None,
    relative_tolerance: float | None = None,
    minimum: float | None = None,
    **options: Unpack[Options],
) -> Result:
    """A better card table, written to `out` under its own file name. `keep` names cards to leave alone.

    Evolution takes the goals `band`, `seats` and `turns`, more keys to `search` ("KEY=LOW:HIGH"), and
    `trials`. Why Humans Why? takes `bounds` ("LOW:HIGH" or "NAME=LOW:HIGH"), `mend`, and the
    thresholds of `costs`.
    """
    of_traits = {"band": band, "seats": seats, "turns": turns, "search": search, "trials": trials}
    limits = {"tolerance": tolerance, "relative_tolerance": relative_tolerance, "minimum": minimum}
    return ask("tune", game, options, keep=keep, bounds=bounds, mend=mend, **limits, **of_traits)
