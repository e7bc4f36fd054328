"""A game's health: how its contests run, and how much of the result is luck."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from simcore.engine.contract import WHOLE_WIN
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Terms, by_seat, game_terms, stacked
from simcore.stats.ratios import Ratios
from simcore.stats.statistics import wilson
from simcore.stats.tables import columns, table_of

STAGES = {"early": 0.25, "halfway": 0.5, "late": 0.75}
MEANS = ("mean_score", "mean_turns", "margin", "lead_changes")  # the other measures are rates
OWN_LUCK, ALL_LUCK = "strategies", "all"


class Course:
    def __init__(self, names: Sequence[str], seatings: int) -> None:
        self._names, self._ratios = names, Ratios(seatings)
        self._measures: list[str] = []
        self._counts: dict[str, Counter[int]] = {"mean_turns": Counter(), "margin": Counter()}

    def add(self, frame: pl.DataFrame) -> None:
        players = len(self._names)
        terms = {each.name: pair for each, pair in game_terms(frame, self._names) if not each.subject}
        terms["ended_wiped_out"] = by_seat(frame, "ended_wiped", players).sum(0), players
        if players > 1:
            terms |= _contest(frame, players)
        self._measures = list(terms)
        self._ratios.add(frame["seating"].to_numpy(), stacked(list(terms.values()), frame.height))
        for name in self._counts.keys() & terms.keys():
            values, counts = np.unique(terms[name][0], return_counts=True)
            self._counts[name].update(dict(zip(values.tolist(), counts.tolist(), strict=True)))

    def estimates(self) -> dict[str, Estimate]:
        found = zip(self._measures, self._ratios.estimates(), strict=True)
        return {name: each if name in MEANS else each.as_rate() for name, each in found}

    def distribution(self, measure: str, column: str) -> pl.DataFrame:
        table = table_of(sorted(self._counts[measure].items()), **{column: int}, games=int)
        return table.with_columns(share=pl.col("games") / self._ratios.games)


def _contest(frame: pl.DataFrame, players: int) -> dict[str, Terms]:
    shares, since = by_seat(frame, "share", players), frame["led_since"].to_numpy()
    leaders_share = np.take_along_axis(shares, frame["leader"].to_numpy().clip(0)[None], 0)[0]
    ran_away = (since > 0) & (since <= frame["turns"].to_numpy() // 2)
    terms: dict[str, Terms] = {
        "shared_wins": (shares.max(0) < WHOLE_WIN, 1),
        "lead_changes": (frame["lead_changes"].to_numpy(), 1),
        "runaways": (leaders_share * ran_away, WHOLE_WIN),
        "comebacks": _wins_alone_on_top(-by_seat(frame, "halfway", players), shares),
    }
    for stage in STAGES:
        terms[f"{stage}_leader_wins"] = _wins_alone_on_top(by_seat(frame, stage, players), shares)
    return terms


def _wins_alone_on_top(scores: Any, shares: Any) -> Terms:
    """Over the games in which one seat has the highest of these scores."""
    top = scores == scores.max(0)
    alone = top.sum(0) == 1
    return (shares * top).sum(0) * alone, WHOLE_WIN * alone


class Luck:
    def __init__(self, sources: Sequence[str], players: int, seatings: int) -> None:
        self._sources, self._players = [*sources, OWN_LUCK], players
        self._ratios = Ratios(seatings)
        self._keys: list[tuple[str, str]] = []

    def add(self, frame: pl.DataFrame) -> None:
        count, players = len(self._sources), self._players
        moved, squared, spread, points, seating = (
            frame[column].to_numpy().astype(np.int64).reshape(-1, 1 + 2 * count).T
            for column in ("moved", "squared", "spread", "points", "seating")
        )
        # Half the mean squared change is the variance that the redrawn luck accounts for.
        variance = 2 * (players * spread[0] - WHOLE_WIN**2)
        terms: dict[tuple[str, str], Terms] = {}
        for place, source in enumerate([ALL_LUCK, *self._sources]):
            rest = squared[place + count] if place else 0
            terms[source, "winner_changes"] = moved[place], 2 * WHOLE_WIN * (players > 1)
            terms[source, "explains"] = players * (squared[0] - rest), variance
            terms[source, "score_changes"] = points[place], players
        self._keys = list(terms)
        self._ratios.add(seating[0], stacked(list(terms.values()), seating.shape[1]))

    def table(self) -> pl.DataFrame:
        found = dict(zip(self._keys, self._ratios.estimates(), strict=True))
        rows = []
        for source in [*self._sources, ALL_LUCK]:
            changes, explains = found[source, "winner_changes"].as_rate(), found[source, "explains"]
            points = found[source, "score_changes"]
            if explains.error == 0:  # that no replay has shown otherwise does not make it certain
                reach = wilson(0, explains.games)[1]
                explains = explains._replace(
                    low=explains.bounded[0] - reach, high=explains.bounded[0] + reach
                )
            # A share of variance lies from 0 to 1, though its estimate can stray outside.
            shares = [None if each is None else min(max(each, 0.0), 1.0) for each in explains.bounded]
            rows.append((source, *changes.bounded, *shares, *points.bounded, self._ratios.games))
        return table_of(rows, source=str, **columns("winner_changes", "explains", "score_changes"), games=int)
