"""What each event does, from the rows of forked draws."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from simcore.questions.costs.values import Cell, estimate_columns, named, p_beyond
from simcore.questions.costs.verdicts import FEWEST_GAMES, standing
from simcore.stats.means import Means

NOTICEABLE = 0.5  # points
HARSH = 0.15  # of the mean final score without it
TOLL = {name: name for name in ("animals_lost", "boards_wiped_out", "winner_changes")}
EFFECT = dict.fromkeys(("score_effect", "low", "high"), pl.Float64)
ROUND = {"round": pl.Int64, **EFFECT, **estimate_columns(*TOLL), "draws": pl.Int64}
EVENT = {
    "name": pl.String,
    "deck": pl.String,
    **EFFECT,
    "verdict": pl.String,
    **estimate_columns(*TOLL),
    "draws": pl.Int64,
    "by_round": pl.List(pl.Struct(ROUND)),
    "by_board": pl.List(pl.Struct({"board": pl.String, **EFFECT})),
}


class EventEffects:
    def __init__(self, events: Sequence[Any], boards: Sequence[str]) -> None:
        self._events, self._boards = events, boards
        seats = {board: pl.col(f"points_{seat}") for seat, board in enumerate(boards)}
        values = {
            "points": pl.sum_horizontal(seats.values()),
            "score": pl.col("score"),
            "animals_lost": pl.col("animals_lost"),
            "boards_wiped_out": pl.col("wiped_out"),
            "winner_changes": pl.col("winner_changed"),
        }
        units = dict.fromkeys(("points", "score", "animals_lost", "boards_wiped_out"), len(boards))
        rates = ("boards_wiped_out", "winner_changes")
        self._overall = Means(values | seats, ["event"], units=units, rates=rates, single=True)
        self._rounds = Means(values, ["event", "round"], units=units, rates=rates, single=True)
        self._empty = True

    def add(self, frame: pl.DataFrame) -> None:
        if frame.height:
            self._overall.add(frame)
            self._rounds.add(frame)
            self._empty = False

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        overall, rounds = (
            [] if self._empty else means.estimates(games, seatings).to_dicts()
            for means in (self._overall, self._rounds)
        )
        cells = {cell["event"]: cell for cell in overall}
        verdicts = _verdicts({row: cell for row, cell in cells.items() if cell["games"] >= FEWEST_GAMES})
        rows = [
            {"name": event.name, "deck": event.deck, **_figures(cells.get(row))}
            | {"verdict": verdicts.get(row, "unsure") if event.modelled else "unmodelled"}
            | {
                "by_round": [
                    {"round": cell["round"], **_figures(cell)} for cell in rounds if cell["event"] == row
                ]
            }
            | {"by_board": [{"board": board, **_effect(cells.get(row), board)} for board in self._boards]}
            for row, event in enumerate(self._events)
        ]
        return pl.DataFrame(rows, schema=EVENT)


def _effect(cell: Cell | None, name: str) -> dict[str, Any]:
    return dict(zip(EFFECT, named(cell, effect=name).values(), strict=True))


def _figures(cell: Cell | None) -> dict[str, Any]:
    return _effect(cell, "points") | named(cell, **TOLL) | {"draws": cell["n"] if cell else 0}


def _verdicts(cells: dict[int, Cell]) -> dict[int, str]:
    claims = {
        "harmless": lambda cell: max(p_beyond(cell, side, -NOTICEABLE, "points") for side in (1, -1)),
        "helpful": lambda cell: p_beyond(cell, 1, NOTICEABLE, "points"),
        "harmful": lambda cell: p_beyond(cell, -1, NOTICEABLE, "points"),
        "harsh": lambda cell: p_beyond(cell, -1, max(HARSH * cell["score"], NOTICEABLE), "points"),
    }
    return {
        row: word
        for word, chance in claims.items()
        for row in standing({row: chance(cell) for row, cell in cells.items()})
    }
