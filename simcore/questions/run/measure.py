"""Who wins: seats and strategies."""

import polars as pl

from simcore.asking.answer import Answer, Figure, figures_of
from simcore.asking.sampling import half_width, open_run, sample_table
from simcore.asking.setup import Setup
from simcore.questions.run import Run
from simcore.stats.outcomes import Outcomes
from simcore.stats.tables import bounded

DEFAULT_GAMES = 100_000


def measure(setup: Setup, options: Run) -> Answer:
    played = open_run(setup)
    outcomes = Outcomes(setup.strategy_names, played.job.seatings[0])

    def width(seats: pl.DataFrame) -> float:
        return max(half_width(seats), half_width(outcomes.strategies()))

    seats, sampled = sample_table(setup, played, DEFAULT_GAMES, outcomes, width=width)
    means, tables = outcomes.means, {"seats": seats, "strategies": outcomes.strategies()}
    summary = {
        "decisions": outcomes.decisions,
        "seconds": played.seconds,
        "games_reused": sampled.games - played.played,  # found stored, so not in `seconds`
        "digest": outcomes.digest.text,
        "mean_score": means["score"],
        "max_score": outcomes.max_score,
        "mean_turns": means["turns"],
        "capped": outcomes.capped,
    }
    figures = (
        *figures_of("seat_win_rate", seats, "win_rate"),
        *figures_of("strategy_win_rate", tables["strategies"], "win_rate"),
        Figure("seat_advantage", "", *outcomes.seat_advantage()),
        *(Figure(f"mean_{name}", "", *bounded(means, name)) for name in ("turns", "score")),
    )
    return Answer(options, setup, sampled.games, tables, summary | sampled.summary, figures)
