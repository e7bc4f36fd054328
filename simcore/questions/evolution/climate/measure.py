"""Evolution's events: what one turn of famine, glut, scarce shelters or parasites does."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer, figures_of
from simcore.asking.sampling import sample_table
from simcore.asking.setup import Setup
from simcore.games.evolution.cards import traits_in_play
from simcore.games.evolution.climate import highest_roll, lowest_roll
from simcore.games.evolution.rules import FOOD, PARASITES, SHELTERS
from simcore.questions.evolution.climate import Climate
from simcore.questions.evolution.climate.estimates import TableEffects, TraitFortunes, with_verdicts
from simcore.questions.evolution.climate.forks import EVENTS, WHOLE_TABLE, climate_turns
from simcore.questions.evolution.traits.runs import named, open_forks

DEFAULT_GAMES = 10_000
FORK_CHANCE = 0.5


def measure(setup: Setup, options: Climate) -> Answer:
    traits = len(traits_in_play(setup.rules))
    played = open_forks(setup, climate_turns(traits, setup.rules.settings.most_turns, FORK_CHANCE))
    counts, whole = ("extinctions", "deaths", "wiped_out", "tokens"), pl.col("trait") == WHOLE_TABLE
    effects, by_turn = (
        TableEffects(by, counts, setup.players, whole) for by in (["event"], ["event", "turn"])
    )
    fortunes = TraitFortunes(len(EVENTS), traits)
    found, sampled = sample_table(setup, played, DEFAULT_GAMES, effects, by_turn, fortunes)
    events = with_verdicts(pl.DataFrame({"name": EVENTS, "meaning": _meanings(setup)}), found, "event")
    event = pl.col("event").replace_strict(dict(enumerate(EVENTS)), return_dtype=pl.String)
    turns = by_turn.table(sampled.games, len(played.job.seatings))
    tables = {
        "events": events,
        "by_turn": turns.with_columns(event).rename({"event": "name"}),
        "traits": named(setup, fortunes.table().with_columns(event)),
    }
    figures = figures_of("score_effect", events, "score_effect")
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
