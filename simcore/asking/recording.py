"""A plain game, written out as rows: the lines of its log, each turn's scores, and its end."""

from collections.abc import Iterable
from typing import Annotated

from simcore.engine.actions import kind_of, subject_of, target_of, times_of
from simcore.engine.contract import Outcome
from simcore.engine.experiment import Experiment
from simcore.engine.primitives import local, rarely
from simcore.engine.records import Record, Row
from simcore.engine.shapes import Ref
from simcore.engine.table import MOST_STEPS, Line, Table, begin, play_out, play_until, step

MOST_KINDS = 250
MOST_WORDS = 1 << 17  # of one game
# The kinds of row that are not from the log, with their subject, target and amount.
GAME = -1  # turns, capped, decisions
PLAYER = -2  # the place in the lineup, the share of the win, the score
TURN = -3  # nothing, whether wiped out, the score
HELD = FIRST_KIND = -4  # the item


class Word(Record):
    """A line in 64 bits: 8 for its kind, 3 for its seat, 16 for its turn, WIDE, and 12 for each number.

    If a number doesn't fit, WIDE is set and each has a word of its own after this one.
    """

    _whole = True  # a game has hundreds, so a run stores them as its bytes and not as rows
    bits: int


WIDE = 1 << 27


class Design(Record):
    items: int
    logged: bool  # whether any kind of the log is wanted
    acted: bool  # whether actions stand in for the log
    wanted: Annotated[Row[bool], MOST_KINDS]


class Pen(Record):
    count: int  # words written
    turns: int  # that have been scored


def record_game(table: Table, game: int, design: Ref[Design], rows: Row[Word]) -> int:
    line, pen, outcome = table.lines[0], local(Pen), local(Outcome)
    line.logging, line.log.count = design.logged, 0
    begin(table, line, game)
    view = line.state.view
    for _ in range(MOST_STEPS):
        _copy_log(line, design, rows, pen)
        while pen.turns < view.turn - (not view.over):
            pen.turns += 1
            for seat in range(table.players):
                wiped_out, score = table.wiped_out(view, seat), table.score(view, seat)
                _write(rows, pen, TURN, pen.turns, seat, 0, int(wiped_out), score)
        if view.over:
            break
        if design.logged or design.acted:
            turn, seat = view.turn, view.seat
            action = step(table, line)
            if design.acted and design.wanted[kind_of(action)]:
                subject, target = subject_of(action), target_of(action)
                _write(rows, pen, kind_of(action), turn, seat, subject, target, times_of(action))
        else:
            play_until(table, line, view.turn + 1)
    if not view.over:
        raise RuntimeError("the game did not end")
    play_out(table, line, outcome)
    _write(rows, pen, GAME, 0, 0, view.turn, int(outcome.capped), line.decisions)
    for seat in range(table.players):
        _write(
            rows, pen, PLAYER, 0, seat, line.seats[seat].player, outcome.shares[seat], outcome.scores[seat]
        )
        for item in range(design.items):
            if table.holds(view, seat, item):
                _write(rows, pen, HELD, 0, seat, item, 0, 0)
    return pen.count


def _copy_log(line: Line, design: Design, rows: Row[Word], pen: Pen) -> None:
    log = line.log
    for each in log.happenings[: log.count]:
        if 0 <= each.kind < MOST_KINDS and design.wanted[each.kind]:
            _write(rows, pen, each.kind, each.turn, each.seat, each.subject, each.target, each.amount)
    log.count = 0


def _write(
    rows: Row[Word], pen: Pen, kind: int, turn: int, seat: int, subject: int, target: int, amount: int
) -> None:
    if pen.count + 4 > MOST_WORDS or turn >= 1 << 15:
        raise OverflowError("this game is too long to record. Choose fewer kinds of event, or fewer frames")
    head = kind - FIRST_KIND | (max(seat, -1) + 1 & 7) << 8 | turn << 11
    if rarely((subject + 1 | target + 1 | amount + 1) >> 11 != 0):
        rows[pen.count].bits = head | WIDE
        rows[pen.count + 1].bits, rows[pen.count + 2].bits, rows[pen.count + 3].bits = subject, target, amount
        pen.count += 4
    else:
        rows[pen.count].bits = head | subject + 1 << 28 | target + 1 << 40 | amount + 1 << 52
        pen.count += 1


def kind_in(word: int) -> int:
    return (word & 0xFF) + FIRST_KIND


def seat_in(word: int) -> int:
    return (word >> 8 & 7) - 1


def turn_in(word: int) -> int:
    return word >> 11 & 0xFFFF


def number_in(words: Row[int], place: int, number: int) -> int:
    """The subject, the target or the amount, by its number, of the line that begins here."""
    if rarely(words[place] & WIDE != 0):
        return words[place + 1 + number]
    return (words[place] >> 28 + 12 * number & 0xFFF) - 1


def size_of_line(word: int) -> int:
    return 4 if rarely(word & WIDE != 0) else 1


def recording(items: int, kinds: Iterable[int], of_actions: bool) -> Experiment:
    design = Design()
    design.items = items
    for kind in kinds:
        design.wanted[kind] = True
        design.logged, design.acted = not of_actions, of_actions
    return Experiment("record", record_game, Word, MOST_WORDS, design, largest_chunk=1 << 10)
