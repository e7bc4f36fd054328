"""The life of each revealed card, read from the log of an ordinary game."""

from simcore.engine.contract import Happening, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import as_record, local
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, U8, Ref
from simcore.engine.table import Table, begin, play_out, play_until
from simcore.games.evolution.interventions import fate_of
from simcore.games.evolution.log import EXTINCT, REVEALED, TRAIT_GAINED, TRAIT_LOST
from simcore.games.evolution.rules import MOST_CARDS
from simcore.games.evolution.state import State


class LifeRow(Record):
    gained: I16  # the turn
    turns: I16  # the feeding phases that its species met with it, a fatal one included
    trait: U8
    fate: U8
    species: U8
    cause: U8  # of its species' last death
    died: bool
    alive: bool  # on a living species at the end


def follow_cards(table: Table, game: int, design: Ref[Record], rows: Row[LifeRow]) -> int:
    line, count = table.lines[0], 0
    line.logging = True
    line.log.count = 0
    begin(table, line, game)
    line.logging = False
    view = as_record(State, line.state).view
    while not view.over:
        play_until(table, line, view.turn + 1)
        for happening in line.log.happenings[: line.log.count]:
            count = _read(happening, rows, count)
        line.log.count = 0
    play_out(table, line, local(Outcome))  # so that a game at its limit is counted
    for reveal in range(count):
        row = rows[reveal]
        row.fate = fate_of(view, reveal)
        if row.alive:
            row.turns = view.turn - row.gained + 1
    return count


def _read(happening: Happening, rows: Row[LifeRow], count: int) -> int:
    """An inherited trait is no card, and is not followed."""
    kind, species = happening.kind, happening.subject
    if kind == REVEALED:
        rows[count].trait = happening.target
        return count + 1
    if kind == TRAIT_GAINED and happening.amount == 0:
        rows[count - 1].species = species
        rows[count - 1].gained = happening.turn
        rows[count - 1].alive = True
    elif kind in (EXTINCT, TRAIT_LOST):
        for row in rows[:count]:
            if row.alive and row.species == species and (kind == EXTINCT or row.trait == happening.target):
                row.alive = False
                row.died = kind == EXTINCT
                row.turns = happening.turn - row.gained + int(row.died)
                row.cause = happening.target * int(row.died)
    return count


LIVES = Experiment("lives", follow_cards, LifeRow, MOST_CARDS)
