"""Evolution's events: what one turn of famine, glut, scarce shelters or parasites does."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.sampling import half_width, sample_run
from simcore.asking.setup import Setup
from simcore.games.evolution.cards import traits_in_play
from simcore.games.evolution.interventions import FOOD, PARASITES, SHELTERS, highest_roll, lowest_roll
from simcore.questions.evolution.climate import Climate
from simcore.questions.evolution.climate.estimates import TableEffects, TraitFortunes, with_verdicts
from simcore.questions.evolution.climate.forks import EVENTS, WHOLE_TABLE, climate_turns
from simcore.questions.evolution.traits.runs import named, open_forks

DEFAULT_GAMES = 10_000
FORK_CHANCE = 0.5


def measure(setup: Setup, options: Climate) -> Answer:
    traits = len(traits_in_play(setup.rules))
    played = open_forks(setup, climate_turns(traits, setup.rules.settings.most_turns, FORK_CHANCE))
    seatings, counts = len(played.job.seatings), ("extinctions", "deaths", "wiped_out", "tokens")
    effects, by_turn = (TableEffects(by, counts, setup.players) for by in (["event"], ["event", "turn"]))
    fortunes = TraitFortunes(len(EVENTS), traits)

    def add(frame: pl.DataFrame) -> None:
        whole = frame.filter(trait=WHOLE_TABLE)
        effects.add(whole)
        by_turn.add(whole)
        fortunes.add(frame.filter(pl.col("trait") != WHOLE_TABLE))

    sampled = sample_run(
        setup, played, DEFAULT_GAMES, add, lambda games: half_width(effects.table(games, seatings))
    )
    event = pl.col("event").replace_strict(dict(enumerate(EVENTS)), return_dtype=pl.String)
    events = (
        pl.DataFrame({"event": range(len(EVENTS)), "meaning": _meanings(setup)})
        .join(effects.table(sampled.games, seatings), on="event", how="left", maintain_order="left")
        .with_columns(event)
        .rename({"event": "name"})
    )
    events = with_verdicts(events)
    tables = {
        "events": events,
        "by_turn": by_turn.table(sampled.games, seatings).with_columns(event).rename({"event": "name"}),
        "traits": named(setup, fortunes.table().with_columns(event)),
    }
    rows = events["name", "score_effect", "low", "high", "verdict"].rows()
    figures = tuple(Figure("score_effect", *row) for row in rows)
    return Answer(options, setup, sampled.games, tables, sampled.summary, figures)


def _meanings(setup: Setup) -> list[str]:
    rules: Any = setup.game.pack(setup.rules, setup.players)
    outbreak = f"parasites: {highest_roll(rules, PARASITES)}, the highest roll"
    if rules.plantarium:
        return ["no plant has more than 1 food", "every plant is full", "no plant has a shelter", outbreak]
    return [
        f"food: {lowest_roll(rules, FOOD)}, the lowest roll",
        f"food: {highest_roll(rules, FOOD)}, the highest roll",
        f"shelters: {lowest_roll(rules, SHELTERS)}, the lowest roll",
        outbreak,
    ]
