"""How strong each trait is."""

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.sampling import half_width, sample_run
from simcore.asking.setup import Setup
from simcore.games.evolution.cards import points_of, traits_in_play
from simcore.questions.evolution.traits import Traits
from simcore.questions.evolution.traits.estimates import Effects, Holders, strategy_name, trait_verdicts
from simcore.questions.evolution.traits.runs import (
    named,
    open_trait_forks,
    read_band,
    trait_names,
)

DEFAULT_GAMES = 12_000


def measure(setup: Setup, options: Traits) -> Answer:
    limits = read_band(options.band)
    played = open_trait_forks(setup, options.fork_chance)
    seatings, names = len(played.job.seatings), trait_names(setup)
    effects, by_player, holders = Effects(), Effects(["player"]), Holders(names.height)
    mixed = len(set(setup.strategy_names)) > 1

    def add(frame: pl.DataFrame) -> None:
        effects.add(frame)
        holders.add(frame)
        if mixed:
            by_player.add(frame)

    sampled = sample_run(
        setup, played, DEFAULT_GAMES, add, lambda games: half_width(effects.table(games, seatings))
    )
    games = sampled.games
    table = (
        names.join(effects.table(games, seatings), on="trait", how="left")
        .join(holders.table(games, seatings), on="trait", how="left")
        .sort("trait")
        .hstack(_cells(setup))
        .with_columns(pl.col("forks", "forked_games").fill_null(0))
        .drop("trait")
    )
    table = table.with_columns(trait_verdicts(table, limits))
    first = ["name", "held_rate", "held_win_rate", "effect", "low", "high", "verdict"]
    tables = {
        "traits": table.select(*first, pl.exclude(first)),
        "strategies": holders.strategies(setup.strategy_names, games, seatings),
    }
    if mixed:
        split = by_player.table(games, seatings).with_columns(player=strategy_name(setup.strategy_names))
        tables["by_strategy"] = named(setup, split).rename({"player": "strategy"})
    figures = tuple(
        Figure("trait_effect", *row)
        for row in table.select("name", "effect", "low", "high", "verdict").iter_rows()
    )
    summary = {"band": list(limits), "fork_chance": options.fork_chance, "forks": table["forks"].max()}
    return Answer(options, setup, games, tables, summary | sampled.summary, figures)


def _cells(setup: Setup) -> pl.DataFrame:
    cards = traits_in_play(setup.rules)
    rows = [(card.copies, card.need, points_of(setup.rules, card)) for card in cards]
    return pl.DataFrame(rows, schema=["copies", "need", "card_points"], orient="row")
