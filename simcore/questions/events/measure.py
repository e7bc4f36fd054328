"""What each event does."""

import polars as pl

from simcore.asking.answer import Answer, figures_of
from simcore.asking.sampling import half_width, open_run, sample_table
from simcore.asking.setup import Setup
from simcore.questions.events import Events
from simcore.questions.events.estimates import HARSH, NOTICEABLE, EventEffects
from simcore.questions.events.forks import draws_experiment

DEFAULT_GAMES = 10_000


def measure(setup: Setup, options: Events) -> Answer:
    run = open_run(setup, draws_experiment(setup))
    table, sampled = sample_table(setup, run, DEFAULT_GAMES, EventEffects(setup), width=_width)
    summary = {"noticeable": NOTICEABLE, "harsh_share": HARSH} | sampled.summary
    figures = figures_of("score_effect", table, "score_effect")
    return Answer(options, setup, sampled.games, {"events": table}, summary, figures)


def _width(events: pl.DataFrame) -> float:
    return half_width(events) if events["draws"].sum() else 0.0
