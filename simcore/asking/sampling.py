"""How many games a question plays: a set number, or as many as its precision needs."""

import logging
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import polars as pl

from simcore.asking.setup import Setup
from simcore.engine.experiment import GAMES, Experiment
from simcore.runs.pace import Portion
from simcore.runs.run import Run

PILOT_GAMES = 500  # enough that the variance which decides the stop is itself well known
LIMIT_FACTOR = 100  # with a precision and no `games`, the limit is this many times the default
MOST_GROWTH = 50  # in one step, so that a wild pilot is corrected
_LOG = logging.getLogger("simcore")
Width = Callable[[pl.DataFrame], float]


@dataclass(frozen=True)
class Sampled:
    games: int
    summary: dict[str, Any]  # with a precision: `precision`, `half_width` and `precision_reached`


def open_run(setup: Setup, experiment: Experiment = GAMES) -> Run:
    return Run(setup.plan(experiment), setup.execution)


def half_width(table: pl.DataFrame, low: str = "low", high: str = "high") -> float:
    """Half the widest interval in a table. Rows without one don't count; with none at all it is infinite."""
    widest = table.select((pl.col(high) - pl.col(low)).max()).item()
    return math.inf if widest is None else widest / 2


def sample(
    setup: Setup, default: int, play: Callable[[int, int], None], width: Callable[[int], float]
) -> Sampled:
    """Call `play(start, stop)` for more and more games. `width(games)` is the main figure's half-width.

    The stop depends on the intervals' width alone, never on where they lie, which keeps them honest.
    """
    if setup.precision is None:
        games = setup.games or default
        play(0, games)
        return Sampled(games, {})
    limit, games = setup.games or LIMIT_FACTOR * default, 0
    wanted, share = min(PILOT_GAMES, limit), 0.0  # how much of the whole the pilot is, only it can tell
    while True:
        with Portion(share):
            play(games, wanted)
        is_pilot, games, reached = not games, wanted, width(wanted)
        if reached <= setup.precision or games == limit:
            break
        needed = math.ceil(games * min(1.05 * (reached / setup.precision) ** 2, 1e12))
        wanted = min(needed, (4 if is_pilot else MOST_GROWTH) * games, limit)
        share = (wanted - games) / (min(needed, limit) - games)
        if not is_pilot and math.isfinite(reached):
            _LOG.info(
                "±%g needs about %s games (the limit is %s).", setup.precision, f"{needed:,}", f"{limit:,}"
            )
    if reached > setup.precision:
        message = (
            "Stopped at the limit of %s games, at ±%.3g instead of ±%g. A larger --games raises the limit."
        )
        _LOG.warning(message, f"{limit:,}", reached, setup.precision)
    width_reached = reached if math.isfinite(reached) else None
    summary = {"precision": setup.precision, "half_width": width_reached}
    return Sampled(games, summary | {"precision_reached": reached <= setup.precision})


def sample_table(
    setup: Setup, run: Run, default: int, main: Any, *others: Any, width: Width = half_width
) -> tuple[pl.DataFrame, Sampled]:
    """`sample` for one run, whose rows go to each estimator. It gives the main one's table."""

    def play(start: int, stop: int) -> None:
        for frame in run.play(stop).frames(start):
            for estimator in (main, *others):
                estimator.add(frame)

    seatings = len(run.job.seatings)
    sampled = sample(setup, default, play, lambda games: width(main.table(games, seatings)))
    return main.table(sampled.games, seatings), sampled
