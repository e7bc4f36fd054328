"""Who wins: by seat and by strategy, from a run's one row for each game."""

import hashlib
from collections.abc import Iterable, Sequence
from statistics import NormalDist
from typing import Any

import numpy as np
import polars as pl

from simcore.engine.contract import WHOLE_WIN
from simcore.stats.means import Means
from simcore.stats.statistics import LEVEL, rate_interval
from simcore.stats.tables import bounded, columns, table_of


class Digest:
    """SHA-256 over each game's index, scores, win shares and turns, in order, as little-endian int64."""

    def __init__(self, players: int) -> None:
        per_seat = [f"{name}_{seat}" for name in ("score", "share") for seat in range(players)]
        self._columns = ["game", *per_seat, "turns"]
        self._hash = hashlib.sha256()

    def add(self, frame: pl.DataFrame) -> None:
        rows = frame.select(pl.col(self._columns).cast(pl.Int64)).to_numpy(order="c")
        self._hash.update(np.ascontiguousarray(rows, "<i8").data)

    @property
    def text(self) -> str:
        return self._hash.hexdigest()


def of_player(column: str, player: int, players: int) -> pl.Expr:
    """A per-seat column, summed over the seats that this player of the lineup had."""
    return pl.sum_horizontal(
        pl.col(f"{column}_{seat}").cast(pl.Int64) * (pl.col(f"player_{seat}") == player)
        for seat in range(players)
    )


class Outcomes:
    def __init__(self, names: Sequence[str], seating: Sequence[int]) -> None:
        """`names` are the lineup's; `seating` is any one seating of it."""
        self._players = players = len(names)
        self._names = names
        self._seats_of = {player: seating.count(player) for player in sorted(set(seating))}
        values = {
            "turns": pl.col("turns"),
            "score": pl.sum_horizontal(f"score_{seat}" for seat in range(players)),
        }
        units = {"score": players}
        for seat in range(players):
            values[f"seat{seat}_win"] = pl.col(f"share_{seat}")
            values[f"seat{seat}_score"] = pl.col(f"score_{seat}")
            units[f"seat{seat}_win"] = WHOLE_WIN
        for player, seats in self._seats_of.items():
            values[f"player{player}_win"] = of_player("share", player, players)
            values[f"player{player}_score"] = of_player("score", player, players)
            units |= {f"player{player}_win": WHOLE_WIN * seats, f"player{player}_score": seats}
        self._means = Means(
            values, units=units, rates=[name for name in values if name.endswith("_win")], single=True
        )
        self.digest = Digest(players)
        self.decisions = self.capped = 0
        self.max_score: int | None = None
        self.means: dict[str, Any] = {}

    def add(self, frame: pl.DataFrame) -> None:
        self._means.add(frame)
        self.digest.add(frame)
        decisions, capped, best = frame.select(
            pl.col("decisions").cast(pl.Int64).sum(),
            pl.col("capped").sum(),
            pl.max_horizontal(pl.col(f"score_{seat}").max() for seat in range(self._players)),
        ).row(0)
        self.decisions += decisions
        self.capped += capped
        self.max_score = best if self.max_score is None else max(self.max_score, best)

    def conclude(self, games: int, seatings: int) -> None:
        self.means = self._means.estimates(games, seatings).row(0, named=True)

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        self.conclude(games, seatings)
        return self.seats()

    def seats(self) -> pl.DataFrame:
        return self._table([(f"seat {seat}", f"seat{seat}", 1) for seat in range(self._players)])

    def strategies(self) -> pl.DataFrame:
        return self._table((self._names[who], f"player{who}", seats) for who, seats in self._seats_of.items())

    def _table(self, entries: Iterable[tuple[str, str, int]]) -> pl.DataFrame:
        means = self.means
        rows = (
            (name, *bounded(means, f"{key}_win"), *bounded(means, f"{key}_score"), means["games"] * seats)
            for name, key, seats in entries
        )
        scores = dict.fromkeys(("mean_score", "score_low", "score_high"), float)
        return table_of(rows, name=str, **columns("win_rate"), **scores, seats=int)

    def seat_advantage(self) -> tuple[float, float | None, float | None]:
        """How far the best seat is above an even share. The interval allows for having picked the best."""
        even, keys = 1 / self._players, [f"seat{seat}_win" for seat in range(self._players)]
        best = max(self.means[key] for key in keys) - even
        if self._players == 1:
            return 0.0, 0.0, 0.0
        if self.means["games"] < 2:
            return best, None, None
        strict = NormalDist().inv_cdf(1 - (1 - LEVEL) / 2 / self._players)
        estimates = [(self.means[key], self.means[f"{key}_se"], self.means["games"]) for key in keys]
        low = max(rate_interval(*each, strict)[0] for each in estimates)
        high = max(rate_interval(*each)[1] for each in estimates)
        return max(best, 0.0), max(low - even, 0.0), max(high - even, 0.0)
