"""How the first player of a lineup fares: alone, or against a baseline in the same seat of the same games."""

from typing import Any

import polars as pl

from simcore.engine.contract import WHOLE_WIN
from simcore.stats.means import Means
from simcore.stats.outcomes import of_player
from simcore.stats.statistics import wilson


def results(frame: pl.DataFrame, players: int) -> pl.DataFrame:
    """Each game's `win` in sixtieths, and `lead` times the number of rivals (solo: the score)."""
    own = of_player("score", 0, players)
    everyone = pl.sum_horizontal(f"score_{seat}" for seat in range(players))
    lead = own if players == 1 else own * players - everyone
    return frame.select("game", "seating", win=of_player("share", 0, players), lead=lead)


class Showing:
    """Gathers `results`. With a baseline's, also the paired differences `gain` and `lead_gain`."""

    def __init__(self, players: int, paired: bool = False) -> None:
        values = {"win_rate": pl.col("win"), "lead": pl.col("lead")}
        if paired:
            gain, lead_gain = pl.col("win") - pl.col("base_win"), pl.col("lead") - pl.col("base_lead")
            values |= {"gain": gain, "lead_gain": lead_gain, "changed": (gain != 0) | (lead_gain != 0)}
        units = dict.fromkeys(("win_rate", "gain"), WHOLE_WIN)
        units |= dict.fromkeys(("lead", "lead_gain"), max(players - 1, 1))
        self._means = Means(values, units=units, rates=("win_rate", "changed"))

    def add(self, own: pl.DataFrame, baseline: pl.DataFrame | None = None) -> None:
        if baseline is not None:
            own = own.with_columns(base_win=baseline["win"], base_lead=baseline["lead"])
        self._means.add(own)

    def row(self, games: int, seatings: int) -> dict[str, Any]:
        row = self._means.estimates(games, seatings).row(0, named=True)
        # Games that all went alike don't show that the next one would.
        unseen = wilson(0, games)[1]
        if row.get("gain_se") == 0:
            row["gain_low"], row["gain_high"] = max(row["gain"] - unseen, -1), min(row["gain"] + unseen, 1)
        if row["win_rate_se"] == 0 and 0 < row["win_rate"] < 1:
            rate = row["win_rate"]
            row["win_rate_low"], row["win_rate_high"] = rate * (1 - unseen), rate + (1 - rate) * unseen
        return row
