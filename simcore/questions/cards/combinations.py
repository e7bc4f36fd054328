"""Which cards are worth more or less together, and which blunt which events."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from simcore.asking.sampling import Sampled, half_width, open_run, sample_table
from simcore.asking.setup import Setup
from simcore.engine.experiment import Experiment
from simcore.questions.cards.forks import blunting_experiment, pairs_experiment
from simcore.questions.costs.contrasts import sign_verdicts
from simcore.questions.costs.forks import rivals_of
from simcore.stats.means import Means
from simcore.stats.tables import Cell, intervals, table_of
from simcore.stats.verdicts import Words

DEFAULT_GAMES = 3_000


def pairs(setup: Setup) -> tuple[pl.DataFrame, Sampled]:
    together, apart = pl.col("together"), pl.col("apart")
    values = {"synergy": together - apart, "together": together, "apart": apart}
    means = Means(
        values, ["card", "other"], units=dict.fromkeys(values, rivals_of(setup.players)), single=True
    )
    cells, sampled = _play(setup, pairs_experiment(setup), means, "synergy")
    words = sign_verdicts(cells, "synergy", Words("more", "less"))
    return _table(setup, cells, "other", setup.cards, values, words), sampled


def blunting(setup: Setup) -> tuple[pl.DataFrame, Sampled]:
    bare, holding = pl.col("bare"), pl.col("holding")
    values = {"saved": holding - bare, "without_card": bare, "with_card": holding}
    means = Means(values, ["card", "event"], single=True)
    cells, sampled = _play(setup, blunting_experiment(setup), means, "saved")
    words = sign_verdicts(cells, "saved", Words("blunts", "worsens"))
    # Making more of a helpful event is neither.
    harms = (min(cell["without_card"], cell["with_card"]) < 0 for cell in cells)
    words = [word * harmful for word, harmful in zip(words, harms, strict=True)]
    return _table(setup, cells, "event", setup.rules.cards(setup.events.table), values, words), sampled


def _table(
    setup: Setup,
    cells: Sequence[Cell],
    key: str,
    others: Sequence[Any],
    names: Iterable[str],
    words: list[str],
) -> pl.DataFrame:
    rows = [
        {**cell, "name": setup.cards[cell["card"]].name, key: others[cell[key]].name, "verdict": word or None}
        for cell, word in zip(cells, words, strict=True)
    ]
    return table_of(rows, name=str, **{key: str}, **intervals(*names), verdict=str, games=int)


def _play(setup: Setup, experiment: Experiment, means: Means, main: str) -> tuple[Sequence[Cell], Sampled]:
    def width(table: pl.DataFrame) -> float:
        if table[f"{main}_low"].has_nulls():
            return math.inf
        return half_width(table, f"{main}_low", f"{main}_high") if table.height else 0.0

    table, sampled = sample_table(setup, open_run(setup, experiment), DEFAULT_GAMES, means, width=width)
    return table.to_dicts(), sampled
