"""Did a card decide the game? Play it, then play it again with that card barred to its winner."""

from simcore.engine.contract import NO_ITEM, WHOLE_WIN, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import local
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, U8, Ref
from simcore.engine.table import NOBODY, Table, begin, play_out, prepare


class Design(Record):
    item: int  # or NO_ITEM, for each that the winner ends with
    items: int


class Upset(Record):
    """Without the item, the winner has no share of the win."""

    item: I16
    winner: U8
    held: bool  # at the end of the game as it was played
    clearness: int  # the smaller of the winner's margin as played, and its deficit without the item


def ban(table: Table, game: int, design: Ref[Design], rows: Row[Upset]) -> int:
    line, again = table.lines[0], table.lines[1]
    played, barred = local(Outcome), local(Outcome)
    begin(table, line, game)
    play_out(table, line, played)
    winner = NOBODY
    for seat in range(table.players):
        if played.shares[seat] == WHOLE_WIN:
            winner = seat
    # A seat has room for one barred item: a second would lift the first.
    if winner == NOBODY or line.state.view.barred[winner] != NO_ITEM:
        return 0
    count = 0
    for item in range(design.items):
        held = table.holds(line.state.view, winner, item)
        if item == design.item or (design.item == NO_ITEM and held):
            prepare(table, again, game)
            again.state.view.barred[winner] = item
            table.start(again.state, table.rules)
            play_out(table, again, barred)
            if barred.shares[winner] == 0:
                row = rows[count]
                row.item = item
                row.winner = winner
                row.held = held
                row.clearness = min(margin(table, played, winner), -margin(table, barred, winner))
                count += 1
    return count


def margin(table: Table, outcome: Outcome, seat: int) -> int:
    """Over the best rival."""
    least = 1 << 62
    for rival in range(table.players):
        if rival != seat:
            least = min(least, outcome.scores[seat] - outcome.scores[rival])
    return least


def bans(item: int, items: int) -> Experiment:
    design = Design()
    design.item, design.items = item, items
    return Experiment("bans", ban, Upset, items if item == NO_ITEM else 1, design)
