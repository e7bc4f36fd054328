"""A plain game, counting the actions of the lineup's first player by kind and by turn."""

from typing import Annotated

from simcore.engine.actions import kind_of, times_of
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import clear, local
from simcore.engine.records import Record, Row
from simcore.engine.shapes import U8, Ref
from simcore.engine.table import MOST_STEPS, Table, begin, step

MOST_KINDS = 64
TURNS = 12  # later turns are counted with this one
PERIODS = TURNS + 1  # the last turn has a period of its own, whatever its number


class Counts(Record):
    by_kind: Annotated[Row[int], MOST_KINDS]


class Periods(Record):
    counts: Annotated[Row[Counts], PERIODS]


class HabitRow(Record):
    period: U8
    kind: U8
    count: int


def count_actions(table: Table, game: int, design: Ref[Record], rows: Row[HabitRow]) -> int:
    line, periods = table.lines[0], local(Periods).counts
    begin(table, line, game)
    view, latest = line.state.view, periods[TURNS].by_kind
    turn = view.turn
    for _ in range(MOST_STEPS):
        if view.over:
            return _write(periods, rows)
        if view.turn != turn:  # so that was not the last
            for kind in range(MOST_KINDS):
                periods[min(turn, TURNS) - 1].by_kind[kind] += latest[kind]
            clear(latest)
            turn = view.turn
        watched = line.seats[view.seat].player == 0
        action = step(table, line)
        if watched:
            latest[kind_of(action)] += times_of(action)
    raise RuntimeError("the game did not end")


def _write(periods: Row[Counts], rows: Row[HabitRow]) -> int:
    used = 0
    for period in range(PERIODS):
        for kind, count in enumerate(periods[period].by_kind):
            if count:
                rows[used].period, rows[used].kind, rows[used].count = period, kind, count
                used += 1
    return used


HABITS = Experiment("habits", count_actions, HabitRow, PERIODS * MOST_KINDS)
