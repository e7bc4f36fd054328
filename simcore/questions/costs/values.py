"""What cards are worth at each price and in each round, from the rows of forked offers."""

import math
from collections import defaultdict
from typing import Any

import polars as pl

from simcore.asking.setup import Setup
from simcore.engine.contract import WHOLE_WIN
from simcore.questions.costs.forks import rivals_of
from simcore.stats.crossing import Point, p_mean_above
from simcore.stats.means import Means
from simcore.stats.tables import Cell

_VERY_MANY = 1 << 40


class CardValues:
    """Prices are tried in different numbers of games, so seatings are not told apart."""

    def __init__(self, setup: Setup) -> None:
        def means(by: list[str], *names: str) -> Means:
            units = {"lead": rivals_of(setup.players), "share": WHOLE_WIN, "won": WHOLE_WIN}
            values = {name: pl.col(name) for name in names}
            return Means(values, by, units=units, rates=("won", "affordable", "bought"))

        later, unpaid = pl.col("round") >= setup.market.first_priced_round, pl.col("price") == 0
        self._means = {
            "curve": (later, means(["card", "price"], "lead")),
            "priced": (later & ~unpaid, means(["card", "round", "price"], "lead")),
            "rounds": (unpaid, means(["card", "round"], "lead", "own", "share", "affordable", "bought")),
            "cards": (later & unpaid, means(["card"], "lead", "own", "share", "affordable", "bought")),
            "players": (later & unpaid, means(["card", "player"], "lead", "bought")),
            "picks": (pl.col("free"), means(["card"], "lead", "won", "bought")),
        }
        self._filled: set[str] = set()
        self._scores = self._forks = 0
        self.richest: dict[int, int] = {}  # for each card, the highest price that anyone could afford

    def add(self, frame: pl.DataFrame) -> None:
        frame = frame.with_columns(seating=pl.lit(0))
        for name, (wanted, means) in self._means.items():
            if (rows := frame.filter(wanted)).height:
                means.add(rows)
                self._filled.add(name)
        for card, budget in frame.group_by("card").agg(pl.col("budget").max()).iter_rows():
            self.richest[card] = max(budget, self.richest.get(card, 0))
        scores = frame.filter(pl.col("price") == 0)["score"]
        self._scores, self._forks = self._scores + int(scores.sum()), self._forks + len(scores)

    @property
    def mean_score(self) -> float | None:
        return self._scores / self._forks if self._forks else None

    def cells(self, name: str, *keys: str) -> dict[Any, Cell]:
        """The estimates of one grouping, by its key, or by a tuple of its keys."""
        if name not in self._filled:
            return {}
        rows = self._means[name][1].estimates(_VERY_MANY).to_dicts()
        return {row[keys[0]] if len(keys) == 1 else tuple(row[key] for key in keys): row for row in rows}

    def curves(self) -> dict[int, list[Point]]:
        """G for each card, at the prices tried that someone could afford."""
        curves = defaultdict(list)
        for (card, price), cell in self.cells("curve", "card", "price").items():
            curves[card].append(Point(price, cell["lead"], error_of(cell), cell["games"]))
        return curves


def error_of(cell: Cell, name: str = "lead") -> float:
    """A standard error that allows for coming from few games."""
    games = cell["games"]
    return cell[f"{name}_se"] * math.sqrt(games / (games - 1)) if games > 1 else math.inf


def p_beyond(cell: Cell, side: int, bound: float, name: str = "lead") -> float:
    """The p-value for the claim that `side` (1 or -1) times this estimate is above the bound."""
    return p_mean_above(side * cell[name], error_of(cell, name), cell["games"], bound)
