"""What each event does."""

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.sampling import half_width, open_run, sample_run
from simcore.asking.setup import Setup
from simcore.questions.events import Events
from simcore.questions.events.estimates import HARSH, NOTICEABLE, EventEffects
from simcore.questions.events.forks import draws_experiment

DEFAULT_GAMES = 10_000


def measure(setup: Setup, options: Events) -> Answer:
    run, effects = open_run(setup, draws_experiment(setup)), EventEffects(setup)
    seatings = len(run.job.seatings)

    def width(games: int) -> float:
        drawn = effects.table(games, seatings).filter(pl.col("draws") > 0)
        return half_width(drawn) if drawn.height else 0.0

    sampled = sample_run(setup, run, DEFAULT_GAMES, effects.add, width)
    table = effects.table(sampled.games, seatings)
    rows = table.select("name", "score_effect", "low", "high", "verdict").rows()
    summary = {"noticeable": NOTICEABLE, "harsh_share": HARSH} | sampled.summary
    figures = tuple(Figure("score_effect", *row) for row in rows)
    return Answer(options, setup, sampled.games, {"events": table}, summary, figures)
