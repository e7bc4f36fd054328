"""The table at which games are played: the loop that asks strategies, and lines of play that can be forked.

It reaches the rules and the strategies through their addresses, so one compiled loop serves them all.
"""

from collections.abc import Callable
from typing import Annotated

from simcore.engine.actions import LISTED, kind_of, times_of
from simcore.engine.contract import MAX_LUCK, MAX_SEATS, AnyState, BaseView, Log, Outcome
from simcore.engine.primitives import clear, clear_bytes, copy_bytes, copy_record, outlined
from simcore.engine.random import Stream, derive, open_stream
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, U8, Bits, MutableRef, Ref

LINES = 4
MOST_ACTIONS = 1 << 17
MOST_STEPS = 50_000_000  # in one game: past this, its rules don't end
NOBODY = -1
SEAT_LUCK = MAX_LUCK  # the label of the strategies' own streams, after the game's sources of luck
FORK_LUCK = MAX_LUCK + 1  # and of an experiment's, for picking the moments to fork


class IllegalAction(Exception):
    pass


class Player(Record):
    """One strategy of the lineup."""

    choose: Callable[[BaseView, Row[int], Record, Stream, Record], int]
    weights: Ref[Record]
    memory_size: int
    barred_kinds: Bits
    barred_item: I16
    picks: bool  # the compiler has proved that it returns an item of the list, so its answers need no check


class Seat(Record):
    player: int  # which of the lineup sits here
    key: int
    turn: int  # the turn that `rng` was opened for
    rng: Stream
    memory: MutableRef[Record]


class Line(Record):
    """One line of play: a state, with all that its players remember."""

    state: MutableRef[AnyState]
    log: MutableRef[Log]
    logging: bool  # set it before `begin`
    decisions: int  # those with more than one option
    seats: Annotated[Row[Seat], MAX_SEATS]


class Table(Record):
    seed: int
    players: int
    rules: Ref[Record]
    state_size: int
    start: Callable[[AnyState, Record], None]
    legal: Callable[[BaseView, Row[int]], int]
    apply: Callable[[AnyState, int], None]
    most_repeats: Callable[[BaseView, int], int]
    finish: Callable[[AnyState, Outcome], None]
    score: Callable[[BaseView, int], int]
    wiped_out: Callable[[BaseView, int], bool]
    holds: Callable[[BaseView, int, int], bool]
    lineup: Annotated[Row[Player], MAX_SEATS]
    seating_count: int
    seatings: Annotated[Row[Annotated[Row[U8], MAX_SEATS]], 720]
    lines: Annotated[Row[Line], LINES]
    # What a fault is reported with:
    game: int
    asking: int  # the player whose strategy is running, or NOBODY
    answer: int
    actions: Annotated[Row[int], MOST_ACTIONS]


def game_key(table: Table, game: int) -> int:
    return derive(derive(table.seed, 0), game)


def seating_of(table: Table, game: int) -> int:
    return game % table.seating_count


def prepare(table: Table, line: Line, game: int) -> None:
    """Seat the players and key the luck. An experiment may change either before it calls `table.start`."""
    table.game = game
    key = game_key(table, game)
    state = line.state
    clear_bytes(state, table.state_size)
    state.log = line.log
    state.logging = line.logging
    for source in range(MAX_LUCK):
        state.luck[source] = derive(key, source)
    state.view.players = table.players
    line.decisions = 0
    seating = table.seatings[seating_of(table, game)]
    for place in range(table.players):
        seat = line.seats[place]
        seat.player = seating[place]
        seat.key = derive(derive(key, SEAT_LUCK), place)
        seat.turn = -1
        player = table.lineup[seat.player]
        state.view.barred[place] = player.barred_item
        clear_bytes(seat.memory, player.memory_size)


def begin(table: Table, line: Line, game: int) -> None:
    """Set up this game of the run, as far as its first decision."""
    prepare(table, line, game)
    table.start(line.state, table.rules)


def copy_line(table: Table, copy: Line, line: Line) -> None:
    """Fork: the copy meets the same luck, and its players remember the same. It keeps its own log."""
    copy_bytes(copy.state, line.state, table.state_size)
    copy.state.log = copy.log
    copy.state.logging = copy.logging
    copy.decisions = line.decisions
    for place in range(table.players):
        to, seat = copy.seats[place], line.seats[place]
        to.player = seat.player
        to.key = seat.key
        to.turn = seat.turn
        copy_record(to.rng, seat.rng)
        copy_bytes(to.memory, seat.memory, table.lineup[seat.player].memory_size)


def choose(table: Table, line: Line) -> int:
    """The deciding seat's action, which is certain to be legal."""
    view = line.state.view
    count = table.legal(view, table.actions)
    seat = line.seats[view.seat]
    player = table.lineup[seat.player]
    if player.barred_kinds:
        count = _without_kinds(table.actions, count, player.barred_kinds)
    if count == 1:
        return table.actions[0]
    if seat.turn != view.turn:  # so that one more decision doesn't shift the later turns' choices
        seat.turn = view.turn
        open_stream(seat.rng, derive(seat.key, view.turn))
    line.decisions += 1
    table.asking = seat.player
    action = player.choose(view, table.actions[:count], player.weights, seat.rng, seat.memory)
    if not player.picks and not _is_legal(table, view, count, action):
        table.answer = action
        raise IllegalAction
    table.asking = NOBODY
    return action


def _is_legal(table: Table, view: BaseView, count: int, action: int) -> bool:
    listed, found = action & LISTED, False
    for legal in table.actions[:count]:  # it never stops early, as that branch could not be predicted
        found |= legal == listed
    return found and (action == listed or 1 < times_of(action) <= table.most_repeats(view, listed))


@outlined
def _without_kinds(actions: Row[int], count: int, kinds: int) -> int:
    kept = 0
    for action in actions[:count]:
        if not kinds >> kind_of(action) & 1:
            actions[kept] = action
            kept += 1
    return kept if kept else count


def step(table: Table, line: Line) -> int:
    """Play one action, and return it."""
    action = choose(table, line)
    table.apply(line.state, action)
    return action


@outlined
def play_until(table: Table, line: Line, turn: int) -> None:
    """Play to the first decision of this turn or a later one, or to the end."""
    view = line.state.view
    for _ in range(MOST_STEPS):
        if view.over or view.turn >= turn:
            return
        step(table, line)
    raise RuntimeError("the game did not end")


def play_out(table: Table, line: Line, outcome: Outcome) -> None:
    play_until(table, line, 1 << 62)
    clear(outcome)
    table.finish(line.state, outcome)
