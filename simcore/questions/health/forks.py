"""The course of a game: who led when, and how it would have ended with other luck."""

from typing import Annotated

from simcore.engine.contract import MAX_SEATS, Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import bits, local, outlined
from simcore.engine.random import derive
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I32, U8, Ref
from simcore.engine.table import (
    FORK_LUCK,
    MOST_STEPS,
    NOBODY,
    Line,
    Table,
    begin,
    game_key,
    play_out,
    play_until,
    prepare,
)

QUARTERS = 4


class CourseRow(Record):
    turns: I32
    decisions: I32
    capped: bool
    lead_changes: I32
    leader: I32  # the last to have led alone, or NOBODY
    led_since: I32  # the turn from whose end that seat led alone without a break; 0 if the game ended level
    score: Annotated[Row[int], MAX_SEATS]
    share: Annotated[Row[U8], MAX_SEATS]
    player: Annotated[Row[U8], MAX_SEATS]
    wiped: Annotated[Row[bool], MAX_SEATS]  # had nothing alive after some turn
    ended_wiped: Annotated[Row[bool], MAX_SEATS]
    # Scores after a quarter, a half and three quarters of the game's turns, rounded down.
    early: Annotated[Row[int], MAX_SEATS]
    halfway: Annotated[Row[int], MAX_SEATS]
    late: Annotated[Row[int], MAX_SEATS]


def follow_game(table: Table, game: int, design: Ref[Record], rows: Row[CourseRow]) -> int:
    line, row, outcome = table.lines[0], rows[0], local(Outcome)
    begin(table, line, game)
    view = line.state.view
    row.leader = NOBODY
    while not view.over:
        turn = view.turn
        _scores_after(table, line, turn, row.score)
        for seat in range(table.players):
            row.ended_wiped[seat] = table.wiped_out(view, seat)
            row.wiped[seat] |= row.ended_wiped[seat]
        if not view.over:
            _note_leader(row, table.players, turn)
        if turn > MOST_STEPS:
            raise RuntimeError("the game did not end")
    play_out(table, line, outcome)
    row.turns, row.decisions, row.capped = view.turn, line.decisions, outcome.capped
    for seat in range(table.players):
        row.score[seat] = outcome.scores[seat]
        row.share[seat] = outcome.shares[seat]
        row.player[seat] = line.seats[seat].player
    _note_leader(row, table.players, row.turns)
    begin(table, line, game)  # once more, now that its length is known
    _scores_after(table, line, row.turns // QUARTERS, row.early)
    _scores_after(table, line, 2 * row.turns // QUARTERS, row.halfway)
    _scores_after(table, line, 3 * row.turns // QUARTERS, row.late)
    return 1


def _scores_after(table: Table, line: Line, turn: int, scores: Row[int]) -> None:
    play_until(table, line, turn + 1)
    for seat in range(table.players):
        scores[seat] = table.score(line.state.view, seat)


def _note_leader(row: CourseRow, players: int, turn: int) -> None:
    best, level = 0, False
    for seat in range(1, players):
        if row.score[seat] >= row.score[best]:
            best, level = seat, row.score[seat] == row.score[best]
    if level:
        row.led_since = 0
        return
    if best != row.leader or row.led_since == 0:
        row.led_since = turn
    if best != row.leader and row.leader != NOBODY:
        row.lead_changes += 1
    row.leader = best


class LuckDesign(Record):
    sources: int  # the game's own. The strategies' randomness is one more, after them


class LuckRow(Record):
    """One replay against the game as played. Its rows: all luck redrawn; each source; all but each source."""

    moved: I32  # win shares: the sum of the seats' absolute changes
    squared: I32  # and of their squares
    spread: I32  # the sum of the squares of the first game's shares
    points: int  # the sum of the absolute changes in score


def redraw_luck(table: Table, game: int, design: Ref[LuckDesign], rows: Row[LuckRow]) -> int:
    played, again = local(Outcome), local(Outcome)
    sources = design.sources + 1
    everything = (1 << sources) - 1
    _play_redrawn(table, game, design, 0, played)
    for place in range(len(rows)):
        redrawn = everything
        if place > sources:
            redrawn = everything ^ 1 << (place - sources - 1)
        elif place > 0:
            redrawn = 1 << (place - 1)
        _play_redrawn(table, game, design, redrawn, again)
        row = rows[place]
        for seat in range(table.players):
            change = again.shares[seat] - played.shares[seat]
            row.moved += abs(change)
            row.squared += change * change
            row.spread += played.shares[seat] * played.shares[seat]
            row.points += abs(again.scores[seat] - played.scores[seat])
    return len(rows)


@outlined
def _play_redrawn(table: Table, game: int, design: Ref[LuckDesign], redrawn: int, outcome: Outcome) -> None:
    """A source gets the same new key in every replay, so one that never matters measures exactly 0."""
    line, fresh = table.lines[0], derive(game_key(table, game), FORK_LUCK)
    prepare(table, line, game)
    for source in bits(redrawn):
        if source < design.sources:
            line.state.luck[source] = derive(fresh, source)
        else:
            for seat in range(table.players):
                line.seats[seat].key = derive(derive(fresh, source), seat)
    table.start(line.state, table.rules)
    play_out(table, line, outcome)


COURSE = Experiment("course", follow_game, CourseRow, largest_chunk=1 << 14)


def luck(sources: int) -> Experiment:
    design = LuckDesign()
    design.sources = sources
    return Experiment("luck", redraw_luck, LuckRow, 1 + 2 * (sources + 1), design, largest_chunk=1 << 10)
