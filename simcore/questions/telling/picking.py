"""Picking a run's telling games from its rows, batch by batch. Ties go to the earliest game."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import polars as pl

MEASURES = ("top", "margin", "turns", "decisions")
# For each kind: the columns to sort by, and for each whether the largest comes first.
EXTREMES = {
    "blowout": {"margin": True, "spread": True},
    "closest": {"margin": False, "top": True},  # a tie at nothing is no contest
    "longest": {"turns": True, "decisions": True},
}
SOLO_EXTREMES = {"highest": {"top": True}, "lowest": {"top": False}, "longest": EXTREMES["longest"]}

Row = dict[str, Any]
Counts = dict[str, Counter[int]]  # for each measure, how many games had each value


def measured(frame: pl.DataFrame, players: int) -> pl.DataFrame:
    """With the best score, its `margin` over the second, and its `spread` over the last."""
    ranked = pl.concat_list(f"score_{seat}" for seat in range(players)).list.sort(descending=True)
    top, second = ranked.list.first(), ranked.list.get(min(1, players - 1))
    return frame.with_columns(top=top, margin=top - second, spread=top - ranked.list.last())


def pick(frames: Callable[[], Iterable[pl.DataFrame]], players: int) -> tuple[dict[str, Row], Counts]:
    """Two passes: the extremes and the counts, then the game that is nearest to every median."""
    extremes = EXTREMES if players > 1 else SOLO_EXTREMES
    counts: Counts = {name: Counter() for name in MEASURES}
    best: dict[str, pl.DataFrame] = {}

    def keep(kind: str, frame: pl.DataFrame, by: dict[str, bool]) -> None:
        rows = pl.concat([best[kind], frame]) if kind in best else frame
        best[kind] = rows.top_k(1, by=[*by, "game"], reverse=[*(not each for each in by.values()), True])

    for batch in frames():
        frame = measured(batch, players)
        for name in MEASURES:
            counts[name].update(dict(frame[name].value_counts().iter_rows()))
        for kind, by in extremes.items():
            keep(kind, frame, by)
    oddness = pl.sum_horizontal(
        pl.col(name).replace_strict(_distances(counts[name]), return_dtype=pl.Float64) ** 2
        for name in MEASURES
    )
    for batch in frames():
        keep("typical", measured(batch, players).with_columns(oddness=oddness), {"oddness": False})
    return {kind: frame.row(0, named=True) for kind, frame in best.items()}, counts


def median(counts: Counter[int]) -> int:
    distances = _distances(counts)
    return min(distances, key=distances.__getitem__)


def _distances(counts: Counter[int]) -> dict[int, float]:
    """For each value, the share of games that lie between it and the median."""
    distances, below, total = {}, 0, counts.total()
    for value in sorted(counts):
        distances[value] = max(0.0, below / total - 0.5, 0.5 - (below + counts[value]) / total)
        below += counts[value]
    return distances
