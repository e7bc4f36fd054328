"""The table at which games are played: the loop that asks strategies, and lines of play that can be forked.

It reaches the rules and the strategies through their addresses, so an experiment compiles once for them all.
Only `loop_of` is compiled for each game, with its rules inside.
"""

from collections.abc import Callable
from typing import Annotated

from simcore.engine.actions import LISTED, kind_of, times_of
from simcore.engine.contract import MAX_LUCK, MAX_SEATS, AnyState, BaseView, Log, Machine, Outcome
from simcore.engine.primitives import clear, clear_bytes, copy_bytes, copy_record, outlined, rarely, read_only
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


class Halted(Exception):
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
    strategy: Player  # a copy of that, made each turn, to be at hand
    key: int
    rng: Stream
    memory: MutableRef[Record]


class Line(Record):
    """One line of play: a state, with all that its players remember."""

    state: MutableRef[AnyState]
    log: MutableRef[Log]
    logging: bool  # set it before `begin`
    decisions: int  # those with more than one option
    turn: int  # the turn that the seats were made ready for
    seats: Annotated[Row[Seat], MAX_SEATS]


class Table(Record):
    seed: int
    players: int
    rules: Ref[Record]
    state_size: int
    start: Callable[[AnyState, Record], None]
    legal: Callable[[BaseView, Row[int]], int]
    apply: Callable[[AnyState, int], None]
    loop: Callable[[Record, Line, AnyState, int], None]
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
    # Shared with the worker:
    endings: int  # the lines that this trial has played to their end
    capped: int  # and those of them that reached a limit
    halted: bool  # another thread sets it, to end play by the next turn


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
    line.turn = -1
    seating = table.seatings[seating_of(table, game)]
    for place in range(table.players):
        seat = line.seats[place]
        seat.player = seating[place]
        seat.key = derive(derive(key, SEAT_LUCK), place)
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
    copy.turn = line.turn
    for place in range(table.players):
        to, seat = copy.seats[place], line.seats[place]
        to.player = seat.player
        to.key = seat.key
        copy_record(to.strategy, seat.strategy)
        copy_record(to.rng, seat.rng)
        copy_bytes(to.memory, seat.memory, table.lineup[seat.player].memory_size)


def choose(table: Table, line: Line) -> int:
    """The deciding seat's action, which is certain to be legal."""
    view = line.state.view
    if line.turn != view.turn:
        _heed_halt(table)
        _ready_seats(table, line, view.turn)
    return _ask(table, line, view, table.legal(view, table.actions))


def _heed_halt(table: Table) -> None:
    if rarely(table.halted):
        raise Halted


@outlined
def _ready_seats(table: Table, line: Line, turn: int) -> None:
    """Streams open afresh for each turn, so that one more decision doesn't shift the later turns' choices."""
    line.turn = turn
    for seat in line.seats[: table.players]:
        copy_record(seat.strategy, table.lineup[seat.player])
        open_stream(seat.rng, derive(seat.key, turn))


def _ask(table: Table, line: Line, view: BaseView, count: int) -> int:
    seat = line.seats[view.seat]
    player = seat.strategy
    if rarely(player.barred_kinds != 0):
        count = _without_kinds(table.actions, count, player.barred_kinds)
    if count == 1:
        return table.actions[0]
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
    if not line.state.logging:
        table.loop(table, line, line.state, turn)
        return
    view = line.state.view
    for _ in range(MOST_STEPS):
        if view.over or view.turn >= turn:
            return
        step(table, line)
    raise RuntimeError("the game did not end")


def loop_of(machine: Machine) -> Callable[..., None]:
    """`play_until` for one game, as a single piece of code. It is compiled without the log."""
    legal, apply = machine.legal, machine.apply

    def loop(table: Table, line: Line, state: AnyState, turn: int) -> None:
        view, steps = read_only(state.view), MOST_STEPS
        while not view.over and view.turn < turn:
            now = view.turn
            _heed_halt(table)
            if line.turn != now:
                _ready_seats(table, line, now)
            while view.turn == now and not view.over:
                apply(state, _ask(table, line, view, legal(view, table.actions)))
                steps -= 1
                if steps == 0:
                    raise RuntimeError("the game did not end")

    loop.__annotations__["state"] = machine.state
    return loop


def play_out(table: Table, line: Line, outcome: Outcome) -> None:
    play_until(table, line, 1 << 62)
    clear(outcome)
    table.finish(line.state, outcome)
    table.endings += 1
    table.capped += int(outcome.capped)
