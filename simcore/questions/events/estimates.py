"""What each event does, from the rows of forked draws."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from simcore.asking.setup import Setup
from simcore.games.parts import is_approximate, is_modelled
from simcore.questions.costs.values import p_beyond
from simcore.questions.costs.verdicts import FEWEST_GAMES
from simcore.stats.means import Means
from simcore.stats.tables import Cell, columns, intervals, named, table_of
from simcore.stats.verdicts import standing

NOTICEABLE = 0.5  # points
HARSH = 0.15  # of the mean final score without it
EFFECT = columns("score_effect")


class EventEffects:
    def __init__(self, setup: Setup) -> None:
        part = setup.events
        boards = part.boards[: setup.players] or [f"seat {seat}" for seat in range(setup.players)]
        self._events, self._boards = setup.rules.cards(part.table), boards
        seats = {board: pl.col(f"points_{seat}") for seat, board in enumerate(boards)}
        toll = {f"{part.pieces}_lost": pl.col("lost"), "boards_wiped_out": pl.col("wiped_out")}
        values = {"points": pl.sum_horizontal(seats.values()), "score": pl.col("score"), **toll}
        units = dict.fromkeys(values, len(boards))
        values["winner_changes"] = pl.col("winner_changed")
        self._toll = {name: name for name in (*(toll if part.census else ()), "winner_changes")}
        rates = ("boards_wiped_out", "winner_changes")
        self._overall = Means(values | seats, ["event"], units=units, rates=rates, single=True)
        self._rounds = Means(values, ["event", "round"], units=units, rates=rates, single=True)

    def add(self, frame: pl.DataFrame) -> None:
        self._overall.add(frame)
        self._rounds.add(frame)

    def table(self, games: int, seatings: int) -> pl.DataFrame:
        rounds = self._rounds.estimates(games, seatings).to_dicts()
        cells = {cell["event"]: cell for cell in self._overall.estimates(games, seatings).to_dicts()}
        verdicts = _verdicts({row: cell for row, cell in cells.items() if cell["games"] >= FEWEST_GAMES})
        rows = [
            {"name": event.name, "deck": getattr(event, "deck", None), **self._figures(cells.get(row))}
            | {"verdict": verdicts.get(row, "unsure") if is_modelled(event) else "unmodelled"}
            | {"approximate": is_approximate(event)}
            | {"by_round": [each | self._figures(each) for each in rounds if each["event"] == row]}
            | {"by_board": [{"board": board, **_effect(cells.get(row), board)} for board in self._boards]}
            for row, event in enumerate(self._events)
        ]
        toll = intervals(*self._toll) | {"draws": int}
        nested = {"by_round": {"round": int, **EFFECT, **toll}, "by_board": {"board": str, **EFFECT}}
        lists = {key: pl.List(pl.Struct(pl.Schema(schema))) for key, schema in nested.items()}
        return table_of(rows, name=str, deck=str, **EFFECT, verdict=str, **toll, **lists, approximate=bool)

    def _figures(self, cell: Cell | None) -> dict[str, Any]:
        return _effect(cell, "points") | named(cell, **self._toll) | {"draws": cell["n"] if cell else 0}


def _effect(cell: Cell | None, name: str) -> dict[str, Any]:
    return dict(zip(EFFECT, named(cell, effect=name).values(), strict=True))


def _verdicts(cells: Mapping[int, Cell]) -> dict[int, str]:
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
