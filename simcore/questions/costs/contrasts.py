"""Comparisons among cards' values: between strategies, between cards, and between lengths of game."""

import math
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

import polars as pl

from simcore.questions.costs import Tolerance
from simcore.questions.costs.values import error_of, p_beyond
from simcore.questions.costs.verdicts import FEWEST_GAMES
from simcore.stats.crossing import p_mean_above
from simcore.stats.estimate import Estimate
from simcore.stats.statistics import Z, p_above
from simcore.stats.tables import Cell, intervals, named, table_of
from simcore.stats.verdicts import Case, Words, claim, standing, verdicts

MATTERS = 1.0  # points
DISAGREEMENT = 2.0  # points, or this share of the larger value if that is more:
DISAGREEMENT_SHARE = 0.25
ROUND_SLACK = 0.5  # points by which a card that beats another may still trail it in a round


def _gap(higher: Cell, lower: Cell) -> tuple[float, float, int]:
    """The difference, its standard error and its games, taking forks of different offers as independent."""
    error = math.hypot(error_of(higher), error_of(lower))
    return higher["lead"] - lower["lead"], error, min(higher["games"], lower["games"])


def strategy_table(cards: Sequence[Any], cells: Mapping[str, Mapping[int, Cell]]) -> pl.DataFrame:
    """Each card's value to each strategy, and whether they surely differ by enough to matter."""
    chances = {}
    for row in range(len(cards)):
        known = [each[row] for each in cells.values() if row in each and each[row]["games"] >= FEWEST_GAMES]
        pairs = [
            p_mean_above(*_gap(one, other), max(DISAGREEMENT, DISAGREEMENT_SHARE * abs(one["lead"])))
            for one, other in permutations(known, 2)
        ]
        if pairs:
            chances[row] = min(pairs) * len(pairs) / 2
    disputed = standing(chances)
    rows = [
        {"name": card.name, "strategy": strategy, **named(each[row], value="lead", bought="bought")}
        | {"offers": each[row]["n"], "disputed": row in disputed}
        for row, card in enumerate(cards)
        for strategy, each in cells.items()
        if row in each
    ]
    return table_of(rows, name=str, strategy=str, **intervals("value", "bought"), offers=int, disputed=bool)


def beaten_table(
    cards: Sequence[Any], overall: Mapping[int, Cell], rounds: Mapping[tuple[int, int], Cell]
) -> pl.DataFrame:
    """Cards that another is surely better than, at no higher cost and with no round to set against it."""
    known = [row for row, cell in overall.items() if cell["games"] >= FEWEST_GAMES]
    chances = {
        (worse, better): p_mean_above(*_gap(overall[better], overall[worse]), MATTERS)
        for worse, better in permutations(known, 2)
        if cards[better].cost <= cards[worse].cost
    }
    turns = {turn for _, turn in rounds}
    rows = []
    for worse, better in sorted(standing(chances)):
        shared = [turn for turn in turns if (worse, turn) in rounds and (better, turn) in rounds]
        if all(rounds[better, turn]["lead"] >= rounds[worse, turn]["lead"] - ROUND_SLACK for turn in shared):
            gap = Estimate.around(*_gap(overall[better], overall[worse]))
            names = (cards[worse].name, cards[worse].cost, cards[better].name, cards[better].cost)
            rows.append((*names, *gap.bounded, overall[worse]["n"], overall[better]["n"]))
    sizes = {"offers": int, "its_offers": int}
    return table_of(rows, name=str, cost=int, beaten_by=str, its_cost=int, **intervals("gap"), **sizes)


def moved_prices(prices: pl.DataFrame, limits: Tolerance) -> set[str]:
    """Cards whose fair cost, in one of their rows, is surely above that in another by over the tolerance."""
    chances = {}
    known = prices.filter(pl.col("games") >= FEWEST_GAMES).drop_nulls(["fair_cost", "low"])
    for (name,), rows in known.group_by("name", maintain_order=True):
        pairs = [
            p_above(
                more["fair_cost"] - less["fair_cost"],
                math.hypot(more["fair_cost"] - more["low"], less["high"] - less["fair_cost"]) / Z,
                limits.around(less["fair_cost"]),
            )
            for more, less in permutations(rows.to_dicts(), 2)
            if less["high"] is not None
        ]
        if pairs:
            chances[name] = min(pairs) * max(len(pairs) / 2, 1)
    return standing(chances)


def sign_verdicts(cells: Sequence[Cell], name: str, words: Words) -> list[str]:
    """Whether each cell's estimate is surely beyond MATTERS on its side of 0."""

    def case(cell: Cell) -> Case:
        side = 1 if cell[name] > 0 else -1
        return claim(p_beyond(cell, side, MATTERS, name), side) if cell["games"] >= FEWEST_GAMES else Case()

    return verdicts(map(case, cells), words)
