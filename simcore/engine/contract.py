"""What the engine needs of a game: a state record, and a few plain functions that it compiles."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from simcore.engine.primitives import may_log, rarely
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, MutableRef, Ref

MAX_SEATS = 6
MAX_LUCK = 7  # sources of luck in one game
WHOLE_WIN = 60  # win shares are whole sixtieths, so that every tie splits exactly and sums are integers
LOG_SIZE = 1 << 14
NO_ITEM = -1


class BaseView(Record):
    """The start of every game's view: all that the deciding player may see."""

    turn: int  # from 1; when the game is over, how many it had
    players: U8
    seat: U8  # who decides now
    over: bool
    barred: Annotated[Row[I16], MAX_SEATS]  # restricted play: the item that a seat may never use, or NO_ITEM


class Happening(Record):
    """One line of the log. Each game says what its kinds and their numbers mean."""

    kind: I16
    turn: I16
    seat: I16
    subject: I32
    target: I32
    amount: int


class Log(Record):
    count: int  # a reader sets this back to 0
    happenings: Annotated[Row[Happening], LOG_SIZE]


class BaseState(Record):
    """The start of every game's state. The game's first field is `view`; what follows it is hidden."""

    luck: Annotated[Row[int], MAX_LUCK]  # a key for each of the game's sources of luck
    log: MutableRef[Log]
    logging: bool


class AnyState(BaseState):
    """A state as the engine sees it."""

    view: BaseView


class Outcome(Record):
    scores: Annotated[Row[int], MAX_SEATS]
    shares: Annotated[Row[U8], MAX_SEATS]  # they sum to WHOLE_WIN
    capped: bool  # it reached a limit that only keeps the game finite, such as one on turns or counts


def is_logging(state: Any) -> bool:
    return may_log() and rarely(state.logging)


def note(state: Any, kind: int, seat: int, subject: int = 0, target: int = 0, amount: int = 0) -> None:
    """Write to the log, if anyone is reading."""
    if is_logging(state):
        log = state.log
        if log.count == LOG_SIZE:
            raise OverflowError("the game's log is full")
        happening = log.happenings[log.count]
        happening.kind = kind
        happening.turn = state.view.turn
        happening.seat = seat
        happening.subject = subject
        happening.target = target
        happening.amount = amount
        log.count += 1


@dataclass(frozen=True)
class Machine:
    """A game as a decision machine. Annotate each function as its comment shows: that is its signature."""

    state: type[BaseState]
    view: type[BaseView]
    rules: type[Record]  # every number and card; it holds no references, so it travels as bytes
    most_actions: int  # the longest list of legal actions
    luck: tuple[str, ...]  # what the keys in `state.luck` drive
    action_kinds: tuple[str, ...]  # by number

    # (state: State, rules: Ref[Rules]) -> None. Set up, and play to the first decision. The state comes
    # zeroed but for `luck`, the log, `view.players` and `view.barred`.
    start: Callable[..., None]
    # (view: Ref[View], actions: Row[int]) -> int. List the legal actions; return how many, at least 1.
    legal: Callable[..., int]
    # (state: State, action: int) -> None. Take a legal action, and play to the next decision or the end.
    apply: Callable[..., None]
    # (state: Ref[State], outcome: Outcome) -> None. Score a finished game into a zeroed outcome.
    finish: Callable[..., None]
    # (view: Ref[View], state: State, rng: Stream) -> None. Overwrite `state` with this view, and with
    # hidden cards and luck drawn afresh. Logging is off.
    sample: Callable[..., None]
    # (view: Ref[View], seat: int) -> int. The seat's score as things stand.
    score: Callable[..., int]
    # (view: Ref[View], seat: int) -> bool. Whether the seat has nothing left alive.
    wiped_out: Callable[..., bool]
    # (view: Ref[View], seat: int, item: int) -> bool. Whether it has that row of the item table in play.
    holds: Callable[..., bool]
    # (view: Ref[View], action: int) -> int. How often a legal action may be repeated at once; None: once.
    most_repeats: Callable[..., int] | None = None

    @property
    def repeats(self) -> Callable[..., int]:
        return self.most_repeats or _once


def _once(view: Ref[BaseView], action: int) -> int:
    return 1
