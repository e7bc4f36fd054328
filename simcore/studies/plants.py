"""What each plant of Plantarium does to the game."""

import polars as pl

from simcore.analysis.climate_effects import TableEffects, score_verdicts
from simcore.games.evolution.cards import plants_in_play
from simcore.studies.answer import Answer, Figure
from simcore.studies.measuring.trait_forks import open_forks
from simcore.studies.options import EVOLUTION, need_game
from simcore.studies.sampling import half_width, sample_run
from simcore.studies.setup import Setup
from simcore.studies.trials.plant_arrivals import plant_arrivals

DEFAULT_GAMES = 5_000
FORK_CHANCE = 0.5


def plants(setup: Setup) -> Answer:
    need_game(setup, EVOLUTION, "plants", "events")
    expansions = setup.rules.settings.expansions
    if turned_on := "plantarium" not in expansions:
        setup = setup.with_rules({"expansions": [*expansions, "plantarium"]})
    names = [card.name for card in plants_in_play(setup.rules)]
    played = open_forks(setup, plant_arrivals(len(names), FORK_CHANCE))
    seatings = len(played.job.seatings)
    effects = TableEffects(["plant"], ("extinctions", "deaths", "eaten"), setup.players)
    sampled = sample_run(
        setup, played, DEFAULT_GAMES, effects.add, lambda games: half_width(effects.table(games, seatings))
    )
    table = (
        pl.DataFrame({"plant": range(len(names)), "name": names}, {"plant": pl.Int64, "name": pl.String})
        .join(effects.table(sampled.games, seatings), on="plant", how="left", maintain_order="left")
        .with_columns(pl.col("forks", "forked_games").fill_null(0))
        .drop("plant")
    )
    table = table.with_columns(score_verdicts(table, "harms", "helps"))
    rows = table["name", "score_effect", "low", "high", "verdict"].rows()
    figures = tuple(Figure("plant_effect", *row) for row in rows)
    summary = {"plantarium_turned_on": turned_on} | sampled.summary
    return Answer("plants", setup, sampled.games, {"plants": table}, summary, figures)
