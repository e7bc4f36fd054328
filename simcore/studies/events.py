"""What each event does. Evolution's events are its climate."""

import polars as pl

from simcore.analysis.event_effects import HARSH, NOTICEABLE, EventEffects
from simcore.games.why_humans_why.terms import BOARD_NAMES
from simcore.studies.answer import Answer, Figure
from simcore.studies.options import EVOLUTION, WHY_HUMANS_WHY, need_game
from simcore.studies.sampling import half_width, open_run, sample_run
from simcore.studies.setup import Setup
from simcore.studies.trials.event_draws import draws_experiment

DEFAULT_GAMES = 10_000


def events(setup: Setup) -> Answer:
    if setup.game.name == EVOLUTION:
        from simcore.studies.climate import climate  # the other game needn't load Evolution

        return climate(setup)
    need_game(setup, WHY_HUMANS_WHY, "events", "climate")
    run = open_run(setup, draws_experiment(setup.rules.settings.rounds))
    effects = EventEffects(setup.rules.cards("events"), BOARD_NAMES[: setup.players])
    seatings = len(run.job.seatings)

    def width(games: int) -> float:
        drawn = effects.table(games, seatings).filter(pl.col("draws") > 0)
        return half_width(drawn) if drawn.height else 0.0

    sampled = sample_run(setup, run, DEFAULT_GAMES, effects.add, width)
    table = effects.table(sampled.games, seatings)
    rows = table.select("name", "score_effect", "low", "high", "verdict").rows()
    summary = {"noticeable": NOTICEABLE, "harsh_share": HARSH} | sampled.summary
    figures = tuple(Figure("score_effect", *row) for row in rows)
    return Answer("events", setup, sampled.games, {"events": table}, summary, figures)
