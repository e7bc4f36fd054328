"""What revealing a trait causes, what is observed of its holders, and the verdict on each."""

from collections.abc import Sequence
from itertools import combinations, compress
from typing import Any, NamedTuple

import polars as pl

from simcore.engine.contract import WHOLE_WIN
from simcore.stats.means import Means
from simcore.stats.statistics import Z, p_outside
from simcore.stats.tables import bounded, table_of, with_ends
from simcore.stats.verdicts import FEWEST_GAMES, UNSURE, Case, Words, outside, verdicts

UNSEEN = 3  # over the number of forks: how common an outcome that none of them met may still be
SELDOM = 0.1  # of a strategy's cards played as traits
UNMODELLED = "unmodelled"
GAP = 0.02  # the least difference in effect between two groups that matters


class Band(NamedTuple):
    """The effects that count as ordinary. A negative trait may lie below it."""

    low: float
    high: float

    def floor(self, negative: bool) -> float:
        return -float("inf") if negative else self.low

    def excess(self, effect: float, negative: bool) -> float:
        return max(effect - self.high, self.floor(negative) - effect, 0.0)


class Effects(Means):
    """The forked figures of each trait, in groups if `by` names any."""

    def __init__(self, by: Sequence[str] = ()) -> None:
        values = {"effect": pl.col("share"), "points": pl.col("points"), "stayed": pl.col("stayed")}
        units, forked = {"effect": WHOLE_WIN}, pl.col("forked")
        super().__init__(values, ["trait", *by], units=units, rates=["stayed"], where=forked)

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        table = self.estimates(games, seatings)
        # If a trait changed scores and, in a few forks, no win, then its effect is not known to be 0.
        lucky = (pl.col("effect_se") == 0) & ((pl.col("points") != 0) | (pl.col("points_se") > 0))
        reach = pl.when(lucky).then(UNSEEN / pl.col("n")).otherwise(0.0)
        return table.select(
            pl.col("trait").cast(pl.Int64),
            *self._by[1:],
            "effect",
            (pl.col("effect_low") - reach).clip(-1, 1).alias("low"),
            (pl.col("effect_high") + reach).clip(-1, 1).alias("high"),
            (pl.col("effect_se") + reach / Z).alias("error"),
            *with_ends("points"),
            *with_ends("stayed_rate", "stayed"),
            pl.col("n").alias("forks"),
            pl.col("games").alias("forked_games"),
        )


class Holders:
    """Observed: who ends with each trait, how they fare, and how often each strategy plays traits."""

    def __init__(self, traits: int) -> None:
        self._traits = table_of(((row, 1 << row) for row in range(traits)), trait=int, bit=pl.UInt64)
        self._held = Means({"held_rate": pl.col("has")}, ["trait"], rates=["held_rate"])
        wins = {"held_win_rate": pl.col("share")}
        self._wins = Means(wins, ["trait"], units={"held_win_rate": WHOLE_WIN}, rates=list(wins))
        self._plays = Means({"plays": pl.col("plays"), "cards": pl.col("cards")}, ["player"])

    def add(self, frame: pl.DataFrame) -> None:
        seats = frame.filter(~pl.col("forked"))
        self._plays.add(seats)
        held = pl.col("held").cast(pl.UInt64, wrap_numerical=True)
        pairs = seats.select("game", "seating", "share", held).join(self._traits, how="cross")
        pairs = pairs.with_columns(has=pl.col("held") & pl.col("bit") != 0)
        self._held.add(pairs)
        self._wins.add(pairs.filter("has"))

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        held = self._held.estimates(games, seatings).select("trait", *with_ends("held_rate"))
        wins = self._wins.estimates(games, seatings).select("trait", *with_ends("held_win_rate"), holders="n")
        return held.join(wins, on="trait", how="left").with_columns(pl.col("holders").fill_null(0))

    def strategies(self, names: Sequence[str], games: int, seatings: int) -> pl.DataFrame:
        share = pl.when(pl.col("cards") > 0).then(pl.col("plays") / pl.col("cards")).otherwise(0.0)
        return self._plays.estimates(games, seatings).select(
            strategy_name(names).alias("name"),
            *with_ends("trait_plays", "plays"),
            share_of_cards=share,
            seldom=share < SELDOM,
            seats="n",
        )


def strategy_name(names: Sequence[str]) -> pl.Expr:
    return pl.col("player").replace_strict(dict(enumerate(names)), return_dtype=pl.String)


def trait_verdicts(table: pl.DataFrame, band: Band) -> pl.Series:
    cases = [_case(row, band) if _enough(row) else Case() for row in table.to_dicts()]
    words = verdicts(cases, Words("strong", "weak", "ordinary", UNSURE))
    judged = zip(words, table["modelled"], strict=True)
    return pl.Series("verdict", [word if modelled else UNMODELLED for word, modelled in judged], pl.String)


def _enough(row: dict[str, Any]) -> bool:
    return row["modelled"] and (row["forked_games"] or 0) >= FEWEST_GAMES


def _case(row: dict[str, Any], band: Band) -> Case:
    effect, floor, unseen = row["effect"], band.floor(row["negative"]), UNSEEN / row["forks"]
    case = outside(
        bounded(row, "effect"), floor, band.high, p_outside(effect, row["error"], floor, band.high)
    )
    return case._replace(level=case.level and floor <= effect - unseen and effect + unseen <= band.high)


def disagreements(table: pl.DataFrame, group: str) -> list[dict[str, Any]]:
    """Traits whose effect surely differs between two groups by enough to matter, the widest gap first."""
    found, cases = [], []
    for (name,), part in table.group_by("name", maintain_order=True):
        pairs = list(combinations(filter(_enough, part.sort("effect").to_dicts()), 2))
        if pairs:
            least, most = min(pairs, key=_p_equal)
            gap = most["effect"] - least["effect"]
            cases.append(Case(min(1.0, len(pairs) * _p_equal((least, most))), gap >= GAP))
            found.append({"name": name, "gap": gap, "least": least, "most": most, "group": group})
    return sorted(compress(found, verdicts(cases, Words("apart", ""))), key=lambda each: -each["gap"])


def _p_equal(pair: tuple[dict[str, Any], dict[str, Any]]) -> float:
    least, most = pair
    return p_outside(most["effect"] - least["effect"], (most["error"] ** 2 + least["error"] ** 2) ** 0.5)
