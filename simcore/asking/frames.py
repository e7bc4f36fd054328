"""Recorded games as tidy frames, a batch of whole games at a time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import joblib
import numpy as np
import polars as pl

from simcore.asking import recording
from simcore.asking.columns import OURS, Columns, enum_of
from simcore.asking.sampling import open_run
from simcore.asking.setup import Setup
from simcore.engine.contract import WHOLE_WIN
from simcore.errors import InputError, nearest
from simcore.games.logs import NUMBERS, Line, Log

FRAMES = ("games", "players", "turns", "events")
BATCH = 1 << 11  # games
MOST_GAMES = 2 * 10**9  # `game` has 32 bits
MOST_READERS = 8
_KINDS = {recording.GAME: "game", recording.PLAYER: "player", recording.TURN: "turn", recording.HELD: "held"}
_ENDS = {kind: Line(name, *NUMBERS) for kind, name in _KINDS.items()}
Frames = dict[str, pl.DataFrame]


class Recorder:
    """A run whose games are read as some of the frames, with some kinds of event. None is every kind."""

    def __init__(
        self, setup: Setup, frames: Sequence[str] = FRAMES, kinds: Sequence[str] | None = None
    ) -> None:
        game, self.setup, self.frames = setup.game, setup, [name for name in FRAMES if name in frames]
        if (setup.games or 0) > MOST_GAMES:
            raise InputError(f"At most {MOST_GAMES:,} games can be recorded. Give a smaller --games.")
        actions = [Line(name, *NUMBERS) for name in game.machine.action_kinds]
        log = game.log(setup.rules) if game.log else Log(dict(enumerate(actions)))
        names = [line.name for line in log.events.values()]
        for kind in kinds or ():
            if kind not in names:
                raise InputError(f"{game.title} has no kind of event '{kind}'. {nearest(kind, names)}")
        kept = [kind for kind, line in log.events.items() if kinds is None or line.name in kinds]
        self.kinds = list(dict.fromkeys(log.events[kind].name for kind in kept))
        self._events, self._turns, self._ends = Columns(log.events, kept), Columns(log.turns), Columns(_ENDS)
        self._items = game.items(setup.rules)
        wanted = kept * ("events" in frames) + list(log.turns) * ("turns" in frames)
        items = len(self._items) * ("players" in frames)
        self.run = open_run(setup, recording.recording(items, wanted, of_actions=not game.log))

    def batches(self, start: int, stop: int) -> Iterator[Frames]:
        """Of games that have been played."""
        workers, firsts = (
            min(self.setup.execution.jobs or joblib.cpu_count(), MOST_READERS),
            range(start, stop, BATCH),
        )
        with ThreadPoolExecutor(workers) as pool:
            for place in range(0, len(firsts), workers):
                some = firsts[place : place + workers]
                stored = [pl.concat(self.run.frames(first, min(first + BATCH, stop))) for first in some]
                yield from pool.map(self._read, (each["rows"].to_list() for each in stored), some)

    def empty(self) -> Frames:
        """The frames with their columns, and no rows."""
        return self._read([], 0)

    def _read(self, games: list[bytes], first: int) -> Frames:
        words = np.frombuffer(b"".join(games), np.int64)
        stops = np.array(list(map(len, games)), np.int64).cumsum() // words.itemsize

        def read(columns: Columns) -> pl.DataFrame:
            return columns.read(words, stops, first)

        ends = read(self._ends)
        readers = {
            "games": lambda: self._games_in(ends),
            "players": lambda: self._players_in(ends),
            "turns": lambda: self._turns_in(ends, read(self._turns)),
            "events": lambda: read(self._events),
        }
        return {name: readers[name]() for name in self.frames}

    def _games_in(self, ends: pl.DataFrame) -> pl.DataFrame:
        players, count = ends.filter(kind="player"), self.setup.players
        scores = np.sort(players["amount"].to_numpy().reshape(-1, count))
        shares = players["target"].to_numpy().reshape(-1, count)
        return ends.filter(kind="game").select(
            "game",
            turns=pl.col("subject"),
            decisions=pl.col("amount"),
            capped=pl.col("target") != 0,
            winner=_series(shares.argmax(1).astype(np.int16), shares.max(1) == WHOLE_WIN),
            margin=_series(scores[:, -1] - scores[:, -min(count, 2)], np.full(len(scores), count > 1)),
        )

    def _players_in(self, ends: pl.DataFrame) -> pl.DataFrame:
        items, lineup = _named(self._items), _named(self.setup.strategy_names)
        held = ends.filter(kind="held")
        held = held.with_columns(held=items.gather(held["subject"])).group_by("game", "seat").agg("held")
        players = ends.filter(kind="player")
        players = players.select(
            "game",
            "seat",
            strategy=lineup.gather(players["subject"]),
            score="amount",
            win_share=pl.Series(players["target"].to_numpy() / WHOLE_WIN),
        )
        players = players.join(held, on=("game", "seat"), how="left", maintain_order="left")
        return players.with_columns(pl.col("held").fill_null(pl.lit([], pl.List(items.dtype))))

    def _turns_in(self, ends: pl.DataFrame, lines: pl.DataFrame) -> pl.DataFrame:
        turns = ends.filter(kind="turn")
        turns = turns.select("game", "turn", "seat", score="amount", wiped_out=pl.col("target") != 0)
        lines = lines.filter(pl.col("turn") > 0, pl.col("seat") >= 0)
        # Every game has a row for each turn and seat, in order.
        places = np.searchsorted(turns["game"].to_numpy(), lines["game"].to_numpy())
        places += (lines["turn"].to_numpy().astype(int) - 1) * self.setup.players + lines["seat"].to_numpy()
        for column in lines.drop(*OURS, "kind"):
            values = np.zeros(turns.height, np.int64)
            values[places[column.is_not_null().to_numpy()]] = column.drop_nulls().to_numpy()
            turns = turns.with_columns(pl.Series(column.name, values))
        return turns


def _series(values: Any, filled: Any) -> pl.Series:
    return pl.select(pl.when(pl.Series(filled)).then(pl.Series(values))).to_series()


def _named(names: Sequence[str]) -> pl.Series:
    return pl.Series(names, dtype=enum_of(names))
