"""Which cards are worth more or less together, and which blunt which events."""

import math

import polars as pl

from simcore.asking.sampling import Sampled, half_width, open_run, sample_run
from simcore.asking.setup import Setup
from simcore.engine.experiment import Experiment
from simcore.questions.cards.forks import blunting_experiment, pairs_experiment
from simcore.questions.costs.contrasts import signs
from simcore.questions.costs.forks import rivals_of
from simcore.questions.costs.survey import modelled_cards
from simcore.questions.costs.values import Cell, estimate_columns, named
from simcore.stats.means import Means

PAIR_GAMES = 3_000
BLUNTING_GAMES = 3_000
_VERDICT = {"verdict": pl.String, "games": pl.Int64}


def pairs(setup: Setup) -> tuple[pl.DataFrame, Sampled]:
    together, apart = pl.col("together"), pl.col("apart")
    values = {"synergy": together - apart, "together": together, "apart": apart}
    means = Means(
        values, ["card", "other"], units=dict.fromkeys(values, rivals_of(setup.players)), single=True
    )
    cells, sampled = _play(setup, pairs_experiment(modelled_cards(setup)), PAIR_GAMES, means, "synergy")
    cards = setup.rules.cards("abilities")
    rows = [
        {"name": cards[cell["card"]].name, "other": cards[cell["other"]].name, "games": cell["games"]}
        | named(cell, **{name: name for name in values})
        | {"verdict": {1: "more", -1: "less", 0: None}[sign]}
        for cell, sign in zip(cells, signs(cells, "synergy"), strict=True)
    ]
    schema = {"name": pl.String, "other": pl.String, **estimate_columns(*values), **_VERDICT}
    return pl.DataFrame(rows, schema=schema), sampled


def blunting(setup: Setup) -> tuple[pl.DataFrame, Sampled]:
    bare, holding = pl.col("bare"), pl.col("holding")
    values = {"saved": holding - bare, "without_card": bare, "with_card": holding}
    means = Means(values, ["card", "event"], single=True)
    cells, sampled = _play(setup, blunting_experiment(modelled_cards(setup)), BLUNTING_GAMES, means, "saved")
    cards, events = setup.rules.cards("abilities"), setup.rules.cards("events")
    rows = [
        {"name": cards[cell["card"]].name, "event": events[cell["event"]].name, "games": cell["games"]}
        | named(cell, **{name: name for name in values})
        # Making more of a helpful event is neither.
        | {
            "verdict": {1: "blunts", -1: "worsens", 0: None}[
                sign * (min(cell["without_card"], cell["with_card"]) < 0)
            ]
        }
        for cell, sign in zip(cells, signs(cells, "saved"), strict=True)
    ]
    schema = {"name": pl.String, "event": pl.String, **estimate_columns(*values), **_VERDICT}
    return pl.DataFrame(rows, schema=schema), sampled


def _play(
    setup: Setup, experiment: Experiment, default: int, means: Means, main: str
) -> tuple[list[Cell], Sampled]:
    run = open_run(setup, experiment)

    def estimates(games: int) -> pl.DataFrame:
        return means.estimates(games, len(run.job.seatings))

    def width(games: int) -> float:
        table = estimates(games)
        if table[f"{main}_low"].has_nulls():
            return math.inf
        return half_width(table, f"{main}_low", f"{main}_high") if table.height else 0.0

    sampled = sample_run(setup, run, default, means.add, width)
    return estimates(sampled.games).to_dicts(), sampled
