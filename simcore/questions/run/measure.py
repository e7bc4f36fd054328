"""Who wins: seats and strategies."""

from simcore.asking.answer import Answer, Figure
from simcore.asking.sampling import half_width, open_run, sample_run
from simcore.asking.setup import Setup
from simcore.questions.run import Run
from simcore.stats.outcomes import Outcomes

DEFAULT_GAMES = 100_000


def measure(setup: Setup, options: Run) -> Answer:
    played = open_run(setup)
    seatings = played.job.seatings
    outcomes = Outcomes(setup.strategy_names, seatings[0])

    def width(games: int) -> float:
        outcomes.conclude(games, len(seatings))
        return max(half_width(outcomes.seats()), half_width(outcomes.strategies()))

    sampled = sample_run(setup, played, DEFAULT_GAMES, outcomes.add, width)
    outcomes.conclude(sampled.games, len(seatings))
    means, tables = outcomes.means, {"seats": outcomes.seats(), "strategies": outcomes.strategies()}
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
    figures = [
        Figure(measure, *row)
        for measure, table in (("seat_win_rate", "seats"), ("strategy_win_rate", "strategies"))
        for row in tables[table].select("name", "win_rate", "low", "high").iter_rows()
    ]
    figures.append(Figure("seat_advantage", "", *outcomes.seat_advantage()))
    for name in ("turns", "score"):
        figures.append(Figure(f"mean_{name}", "", means[name], means[f"{name}_low"], means[f"{name}_high"]))
    return Answer(options, setup, sampled.games, tables, summary | sampled.summary, tuple(figures))
