"""A plain game, with who was wiped out and what each player held."""

from collections.abc import Sequence
from typing import Annotated

from simcore.engine.contract import MAX_SEATS, NO_ITEM, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import local
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I32, U8, Bits, Ref
from simcore.engine.table import MOST_STEPS, Line, Table, begin, play_out, play_until, step

BLOCK = 64  # items in one row
MOST_WATCHED = 8


class Design(Record):
    items: int
    watching: int
    watched: Annotated[Row[int], MOST_WATCHED]


class TallyRow(Record):
    """A game has a row for each block of items. All but `held` is in the first."""

    turns: I32
    score: Annotated[Row[int], MAX_SEATS]
    share: Annotated[Row[U8], MAX_SEATS]
    player: Annotated[Row[U8], MAX_SEATS]
    wiped: Annotated[Row[bool], MAX_SEATS]  # had nothing alive after some turn
    played: Annotated[Row[U8], MAX_SEATS]  # a bit for each watched item that was ever in play
    held: Annotated[Row[Bits], MAX_SEATS]  # at the end


def tally_game(table: Table, game: int, design: Ref[Design], rows: Row[TallyRow]) -> int:
    line, row, outcome = table.lines[0], rows[0], local(Outcome)
    begin(table, line, game)
    view = line.state.view
    while not view.over:
        if design.watching:
            _watch_turn(table, line, design, row)
        else:
            play_until(table, line, view.turn + 1)
        for seat in range(table.players):
            row.wiped[seat] |= table.wiped_out(view, seat)
        if view.turn > MOST_STEPS:
            raise RuntimeError("the game did not end")
    play_out(table, line, outcome)
    row.turns = view.turn
    for seat in range(table.players):
        row.score[seat] = outcome.scores[seat]
        row.share[seat] = outcome.shares[seat]
        row.player[seat] = line.seats[seat].player
        for item in range(design.items):
            if table.holds(view, seat, item):
                rows[item // BLOCK].held[seat] |= 1 << item % BLOCK
    return len(rows)


def _watch_turn(table: Table, line: Line, design: Ref[Design], row: TallyRow) -> None:
    """Look after every action, since a card may come and go within the turn."""
    view = line.state.view
    turn = view.turn
    for _ in range(MOST_STEPS):
        step(table, line)
        for place in range(design.watching):
            item = design.watched[place]
            for seat in range(table.players):
                if item != NO_ITEM and table.holds(view, seat, item):
                    row.played[seat] |= 1 << place
        if view.over or view.turn != turn:
            return
    raise RuntimeError("the game did not end")


def tally(items: Sequence[str], watched: Sequence[str] = ()) -> Experiment:
    design = Design()
    design.items, design.watching = len(items), len(watched)
    names = [item.casefold() for item in items]
    for place, name in enumerate(watched):
        design.watched[place] = names.index(name.casefold()) if name.casefold() in names else NO_ITEM
    blocks = max(1, -(-len(items) // BLOCK))
    return Experiment("tally", tally_game, TallyRow, blocks, design, largest_chunk=1 << 14)
