"""What is measured of plain games in any game: a numerator and a denominator for each game."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simcore.engine.contract import WHOLE_WIN

WIN_RATES = ("seat_win_rate", "strategy_win_rate")
OF_GAME = ("mean_score", "mean_turns", "margin", "ties", "wiped_out")
OF_ITEMS = ("held_rate", "held_win_rate", "played_rate", "played_win_rate")  # observed, not caused
RATES = (*WIN_RATES, "ties", "wiped_out", "skill", *OF_ITEMS)


class Measure(NamedTuple):
    name: str
    subject: str = ""


Terms = tuple[Any, Any]


def by_seat(frame: pl.DataFrame, column: str, players: int) -> Any:
    """Seats by games."""
    return np.stack([frame[f"{column}_{seat}"].to_numpy() for seat in range(players)]).astype(np.int64)


def stacked(terms: Sequence[Terms], games: int) -> Any:
    """One side, as `Ratios` takes it."""
    side = np.empty((len(terms), 2, games), np.int64)
    for place, (over, under) in enumerate(terms):
        side[place, 0], side[place, 1] = over, under
    return side


def game_terms(frame: pl.DataFrame, names: Sequence[str]) -> Iterator[tuple[Measure, Terms]]:
    """From a row for each game. `names` are the lineup's."""
    players = len(names)
    scores, shares, seated = (by_seat(frame, column, players) for column in ("score", "share", "player"))
    if players > 1:
        for seat in range(players):
            yield Measure("seat_win_rate", f"seat {seat}"), (shares[seat], WHOLE_WIN)
    if len(set(names)) > 1:
        for name in dict.fromkeys(names):
            own = np.array([each == name for each in names])[seated]
            yield Measure("strategy_win_rate", name), ((shares * own).sum(0), WHOLE_WIN * own.sum(0))
    yield Measure("mean_score"), (scores.sum(0), players)
    yield Measure("mean_turns"), (frame["turns"].to_numpy(), 1)
    if players > 1:
        second, best = np.sort(scores, axis=0)[-2:]
        yield Measure("margin"), (best - second, 1)
        yield Measure("ties"), (best == second, 1)
    yield Measure("wiped_out"), (by_seat(frame, "wiped", players).sum(0), players)


def tally_terms(
    frame: pl.DataFrame, names: Sequence[str], items: Sequence[str], watched: Sequence[str], blocks: int
) -> dict[Measure, Terms]:
    """From the rows of the tally experiment, which has `blocks` for each game."""
    players, games = len(names), frame.gather_every(blocks)
    terms = dict(game_terms(games, names))
    shares, played = by_seat(games, "share", players), by_seat(games, "played", players)
    held = by_seat(frame, "held", players)
    having = [("played", name, played >> place & 1) for place, name in enumerate(watched)]
    having += [
        ("held", name, held[:, item // 64 :: blocks] >> item % 64 & 1) for item, name in enumerate(items)
    ]
    for word, name, seats in having:
        count = seats.sum(0)
        terms[Measure(f"{word}_rate", name)] = count, players
        if players > 1:
            terms[Measure(f"{word}_win_rate", name)] = (shares * seats).sum(0), WHOLE_WIN * count
    return terms
