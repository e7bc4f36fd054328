"""How strong each trait is."""

import polars as pl

from simcore.asking.answer import Answer, figures_of
from simcore.asking.sampling import sample_table
from simcore.asking.setup import Setup
from simcore.games.evolution.cards import points_of, traits_in_play
from simcore.games.evolution.describe import describe_card
from simcore.questions.evolution.traits import Traits
from simcore.questions.evolution.traits.estimates import Effects, Holders, strategy_name, trait_verdicts
from simcore.questions.evolution.traits.runs import named, open_trait_forks, read_band
from simcore.stats.tables import table_of

DEFAULT_GAMES = 12_000


def measure(setup: Setup, options: Traits) -> Answer:
    limits = read_band(options.band)
    played = open_trait_forks(setup, options.fork_chance)
    seatings, cards = len(played.job.seatings), traits_in_play(setup.rules)
    by_player, holders = Effects(["player"]), Holders(len(cards))
    mixed = len(set(setup.strategy_names)) > 1
    effects, sampled = sample_table(setup, played, DEFAULT_GAMES, Effects(), holders, *[by_player] * mixed)
    games = sampled.games
    kinds = ((row, card.name, card.negative, card.for_plants) for row, card in enumerate(cards))
    cells = (
        (card.copies, card.need, points_of(setup.rules, card), card.modelled, card.approximate)
        for card in cards
    )
    table = (
        table_of(kinds, trait=int, name=str, negative=bool, for_plants=bool)
        .join(effects, on="trait", how="left")
        .join(holders.table(games, seatings), on="trait", how="left")
        .sort("trait")
        .hstack(table_of(cells, copies=int, need=int, card_points=int, modelled=bool, approximate=bool))
        .with_columns(pl.col("forks", "forked_games").fill_null(0))
        .drop("trait")
    )
    texts = pl.Series("text", [describe_card(setup.rules, "traits", card) for card in cards])
    table = table.with_columns(trait_verdicts(table, limits), texts)
    first = ["name", "held_rate", "held_win_rate", "effect", "low", "high", "verdict"]
    tables = {
        "traits": table.select(*first, pl.exclude(first)),
        "strategies": holders.strategies(setup.strategy_names, games, seatings),
    }
    if mixed:
        split = by_player.table(games, seatings).with_columns(player=strategy_name(setup.strategy_names))
        tables["by_strategy"] = named(setup, split).rename({"player": "strategy"})
    figures = figures_of("trait_effect", table, "effect")
    summary = {"band": list(limits), "fork_chance": options.fork_chance, "forks": table["forks"].max()}
    return Answer(options, setup, games, tables, summary | sampled.summary, figures)
