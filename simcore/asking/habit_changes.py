"""How two players differ: in how often they take each kind of action, and in what they hold."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simcore.asking.duels import Counts
from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup
from simcore.asking.tally import tally
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure, tally_terms
from simcore.stats.tables import columns, table_of
from simcore.stats.verdicts import Words, off_centre, verdicts

MATTERS = 0.25  # actions a game
HELD_MATTERS = 0.05  # of players


def habit_changes(before: Counts, after: Counts, kinds: Sequence[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Actions a game and their paired changes: by kind, and by kind and turn. Unused ones are left out."""
    periods = before.shape[1]
    turns = [*map(str, range(1, periods - 1)), f"{periods - 1}+", "last"]
    used = (before + after).sum(axis=0)
    whole = [
        (kind, *_compared(before[:, :, place].sum(axis=1), after[:, :, place].sum(axis=1)))
        for place, kind in enumerate(kinds)
        if used[:, place].any()
    ]
    by_turn = [
        (kind, turn, *_compared(before[:, period, place], after[:, period, place]))
        for place, kind in enumerate(kinds)
        for period, turn in enumerate(turns)
        if used[:, place].any() and used[period].any()
    ]
    return _table(whole, ["kind"], len(before)), _table(by_turn, ["kind", "turn"], len(before))


def holding_changes(before: Setup, after: Setup, games: int) -> pl.DataFrame:
    """The share of players who end the game with each item, in the same games."""
    items, sides = before.game.items(before.rules), []
    for setup in (before, after):
        run = open_run(setup, tally(items)).play(games)
        sides.append(tally_terms(run.frame(), setup.strategy_names, items, (), run.job.most_rows))
    rows = [
        (item, *_compared(*(side[Measure("held_rate", item)][0] / before.players for side in sides)))
        for item in items
    ]
    return _table(rows, ["name"], games, HELD_MATTERS)


def _compared(before: Counts, after: Counts) -> tuple[float | None, ...]:
    change, games = float((after - before).mean()), len(before)
    found = Estimate(change)
    if games > 1:
        found = Estimate.around(change, float((after - before).std(ddof=1)) / games**0.5, games)
    return (float(before.mean()), float(after.mean()), *found.bounded)


def _table(rows: list[Any], keys: list[str], games: int, matters: float = MATTERS) -> pl.DataFrame:
    words = verdicts((off_centre(row[-3:], 0, matters) for row in rows), Words("more", "less"))
    table = table_of(rows, **dict.fromkeys(keys, str), before=float, after=float, **columns("change"))
    return table.with_columns(verdict=pl.Series(words, dtype=pl.String), games=games)
