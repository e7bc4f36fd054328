"""Bradley-Terry ratings with a term for each seat, and cycles among the results.

A seat wins with a chance in proportion to exp(its player's rating + its own term). With two players that
is the usual model with a home advantage.
"""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from simcore.stats.estimate import Bounded
from simcore.stats.statistics import critical_value

Array = np.ndarray[Any, Any]
Edge = tuple[int, int]  # the winner, and the loser

MOST_STEPS = 100
SETTLED = 1e-9
RUNAWAY = 25.0  # no finite number of games supports a rating this large


@dataclass(frozen=True)
class Ratings:
    players: list[Bounded]  # the anchor's is 0. A bound that the games don't set is None
    seats: list[Bounded]  # the last seat's is 0
    evened: bool  # a clean sweep left no finite best fit, so each pairing was given one more, drawn, game


def fit_ratings(seated: Array, wins: Array, anchor: int = 0, *, seat_terms: bool = True) -> Ratings:
    """`seated[table, seat]` is a player's number, and `wins[table, seat, group]` that seat's wins, shared
    ones split. Games of different groups must be independent. Those of one group need not be, even at
    different tables: the intervals come from the spread between groups (the sandwich estimate).
    """
    players, seats = int(seated.max()) + 1, seated.shape[1]
    design = np.eye(players)[seated]
    design = np.concatenate([design, np.broadcast_to(np.eye(seats), (*seated.shape, seats))], axis=2)
    free = [place for place in range(players) if place != anchor]
    free += range(players, players + seats - 1) if seat_terms else ()
    design, totals = design[:, :, free], wins.sum(axis=2)
    pairings = len({frozenset(table) for table in seated.tolist()})
    drawn = np.full(seated.shape, pairings / seated.size)  # one game for each pairing, split evenly

    fitted = _maximise(design, totals)
    evened = fitted is None
    if fitted is None:
        fitted = _maximise(design, totals + drawn, limit=np.inf)
    assert fitted is not None
    centred, chances = _centred(design, fitted)
    bread = np.linalg.pinv(_spread(centred, chances * _games(totals + drawn * evened)))
    # Taken from each table's own rates, so that a poor fit, such as a cycle, is not counted as noise.
    surprises = wins - (totals / np.maximum(_games(totals), 1e-300))[:, :, None] * _games(wins)
    pulls = np.einsum("tsg,tsp->gp", surprises, design)
    used = (wins.sum(axis=1) > 0).sum(axis=1)
    groups = int(used.min())
    # The drawn games keep results that never varied from passing as exact.
    meat = pulls.T @ pulls * groups / max(groups - 1, 1) + _spread(centred, drawn)

    values, reaches = np.zeros(players + seats), np.zeros(players + seats)
    values[free] = fitted
    reaches[free] = np.sqrt(np.diag(bread @ meat @ bread)) * critical_value(groups) if groups > 1 else np.nan
    places = np.broadcast_to(np.arange(seats), seated.shape)
    return Ratings(
        _intervals(values[:players], reaches[:players], anchor, _who_beat_whom(seated, totals)),
        _intervals(values[players:], reaches[players:], seats - 1, _who_beat_whom(places, totals)),
        evened,
    )


def _games(wins: Array) -> Array:
    return wins.sum(axis=1, keepdims=True)


def _centred(design: Array, fitted: Array) -> tuple[Array, Array]:
    """Each seat's row of the design, less the winner's expected row; and each seat's chance of winning."""
    strengths = design @ fitted
    chances = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    return design - np.einsum("ts,tsp->tp", chances, design)[:, None, :], chances


def _spread(centred: Array, weights: Array) -> Array:
    rows = centred.reshape(-1, centred.shape[2])
    return (rows * weights.reshape(-1, 1)).T @ rows


def _maximise(design: Array, wins: Array, limit: float = RUNAWAY) -> Array | None:
    """Newton's method for the likeliest terms. None if they run off to infinity, or aren't determined."""
    fitted = np.zeros(design.shape[2])
    for _ in range(MOST_STEPS):
        centred, chances = _centred(design, fitted)
        information = _spread(centred, chances * _games(wins))
        if np.linalg.cond(information) > 1e14:
            break
        step = np.linalg.solve(information, np.einsum("ts,tsp->p", wins, centred))
        size = np.abs(step).max()
        fitted = fitted + step / max(size, 1)  # a long step can overshoot
        if size < SETTLED:
            return fitted
        if np.abs(fitted).max() > limit:
            break
    return None if np.isfinite(limit) else fitted


def _who_beat_whom(seated: Array, wins: Array) -> set[Edge]:
    tables, seats = np.nonzero(wins)
    return {
        (int(seated[table, seat]), int(other))
        for table, seat in zip(tables, seats, strict=True)
        for other in seated[table]
    }


def _intervals(values: Array, reaches: Array, anchor: int, beat: set[Edge]) -> list[Bounded]:
    """Only a chain of wins from the anchor down to a player bounds its rating above, and likewise below."""
    return [
        (
            float(value),
            float(value - reach) if np.isfinite(reach) and _path(beat, place, anchor) else None,
            float(value + reach) if np.isfinite(reach) and _path(beat, anchor, place) else None,
        )
        for place, (value, reach) in enumerate(zip(values, reaches, strict=True))
    ]


def _path(edges: Collection[Edge], start: int, end: int) -> list[int] | None:
    """A shortest chain of wins, with both its ends."""
    paths, waiting = {start: [start]}, deque([start])
    while waiting and end not in paths:
        here = waiting.popleft()
        for loser in sorted(loser for winner, loser in edges if winner == here and loser not in paths):
            paths[loser] = [*paths[here], loser]
            waiting.append(loser)
    return paths.get(end)


def cycles(beat: Collection[Edge]) -> list[Sequence[int]]:
    """The shortest ring through each win that lies on one. Each player beats the next, all round."""
    found = set()
    for winner, loser in beat:
        if ring := _path(beat, loser, winner):
            first = ring.index(min(ring))
            found.add((*ring[first:], *ring[:first]))
    return sorted(found, key=lambda ring: (len(ring), ring))
