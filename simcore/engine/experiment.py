"""An experiment says what is done with each game of a run, and which rows of numbers come of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated

from simcore.engine.contract import MAX_SEATS, Outcome
from simcore.engine.primitives import local
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I32, U8, Ref
from simcore.engine.table import Table, begin, play_out


@dataclass(frozen=True)
class Experiment:
    """`trial(table: Table, game: int, design: Ref[Design], rows: Row[YourRow]) -> int` fills zeroed rows
    for one game and returns how many.

    Each field of `row` becomes a column, after `game` and `seating`. A field that is a Row holds a value for
    each seat, and becomes NAME_0, NAME_1... A trial must depend on nothing but its arguments.
    """

    name: str
    trial: Callable[..., int]
    row: type[Record]
    most_rows: int = 1  # in one game
    design: Record = field(default_factory=Record)  # the trial's options; numbers only
    largest_chunk: int = 1 << 12  # games, a power of two: a chunk's rows must fit in memory with ease


class Trial(Record):
    """What came of one game."""

    rows: I32
    endings: I32  # the game itself and its forks
    capped: I32


class Batch(Record):
    trial: Callable[[Table, int, Record, Row[U8]], int]
    design: Ref[Record]
    row_size: int
    most_rows: int


def play_batch(table: Table, batch: Batch, first: int, trials: Row[Trial], rows: Row[U8]) -> int:
    """Play each of `trials` while there is room in `rows`. Return how many were played."""
    used = 0
    for played in range(len(trials)):
        if used + batch.most_rows * batch.row_size > len(rows):
            return played
        table.endings = table.capped = 0
        # The trial reads this as its own rows: the address of the next, and how many it may fill.
        count = batch.trial(table, first + played, batch.design, rows[used : used + batch.most_rows])
        if not 0 <= count <= batch.most_rows:
            raise OverflowError("a trial made more rows than its experiment allows")
        trial = trials[played]
        trial.rows, trial.endings, trial.capped = count, table.endings, table.capped
        used += count * batch.row_size
    return len(trials)


class GameRow(Record):
    turns: I32
    decisions: I32
    capped: bool
    score: Annotated[Row[int], MAX_SEATS]
    share: Annotated[Row[U8], MAX_SEATS]
    player: Annotated[Row[U8], MAX_SEATS]  # which of the lineup sat there


def play_game(table: Table, game: int, design: Ref[Record], rows: Row[GameRow]) -> int:
    line, row, outcome = table.lines[0], rows[0], local(Outcome)
    begin(table, line, game)
    play_out(table, line, outcome)
    row.turns = line.state.view.turn
    row.decisions = line.decisions
    row.capped = outcome.capped
    for seat in range(table.players):
        row.score[seat] = outcome.scores[seat]
        row.share[seat] = outcome.shares[seat]
        row.player[seat] = line.seats[seat].player
    return 1


GAMES = Experiment("games", play_game, GameRow, largest_chunk=1 << 15)
