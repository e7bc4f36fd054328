"""A decision as arrays of numbers, for outside agents: what the game's sight sees, and the legal actions."""

from collections.abc import Callable
from typing import Annotated, Any

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.engine.contract import BaseView
from simcore.engine.eye import MOST_OPTIONS, MOST_ROWS, PARTS, Eye, Network
from simcore.engine.primitives import clear
from simcore.engine.random import Stream
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, Ref
from simcore.engine.table import Table
from simcore.games.contract import Game

MOST_OFFERED = MOST_OPTIONS
MOST_FEATURES = 64  # of one action


class Offer(Record):
    action: int
    parts: Annotated[Row[I32], 3]  # its kind, subject and target
    rows: Annotated[Row[I16], MOST_FEATURES]
    amounts: Annotated[Row[I16], MOST_FEATURES]  # in PARTS


class Screen(Record):
    features: int  # how many rows the sight has
    room: int  # for offers
    count: int
    position: Annotated[Row[I32], MOST_ROWS]  # in PARTS
    offers: Annotated[Row[Offer], MOST_OFFERED]
    eye: Eye
    network: Network  # all zeros: only what is seen matters
    rng: Stream


def observer_of(game: Game) -> Callable[..., int]:
    """`observe(table, view, screen, notes)` fills the screen, and returns how many actions are legal."""
    assert game.sight
    look, position = game.sight.look, game.sight.position

    def see_by_looking(
        view: Any, actions: Row[int], place: int, screen: Screen, notes: Any, first: bool
    ) -> None:
        """One action at a time, since only the sight knows which of its options is which."""
        eye, offer = _opened(screen), screen.offers[screen.count]
        clear(notes)
        look(view, actions[place : place + 1], eye, notes)
        if first:
            _add_position(screen, eye.settled)
        for each in range(min(eye.begun - eye.settled, MOST_FEATURES) if eye.option_count == 1 else 0):
            seen = eye.seen[eye.settled + each]
            offer.rows[each], offer.amounts[each] = seen.row, seen.amount

    def see_position(
        view: Any, actions: Row[int], place: int, screen: Screen, notes: Any, first: bool
    ) -> None:
        if first:
            position(view, _opened(screen))  # type: ignore[misc]
            _add_position(screen, screen.eye.count)

    see_offer = see_position if position else see_by_looking

    def observe(table: Table, view: BaseView, screen: Screen, notes: Record) -> int:
        clear(screen.offers[: screen.count])
        clear(screen.position[: screen.features])
        count = table.legal(view, table.actions)
        shown, screen.count, screen.position[0] = min(count, screen.room), 0, PARTS
        for slot in range(shown):
            place = slot * (count - 1) // max(shown - 1, 1)  # too long a list is thinned evenly
            offer, action = screen.offers[slot], table.actions[place]
            offer.action = action
            offer.parts[0], offer.parts[1], offer.parts[2] = (
                kind_of(action),
                subject_of(action),
                target_of(action),
            )
            see_offer(view, table.actions, place, screen, notes, slot == 0)
            screen.count += 1
        return count

    observe.__annotations__ |= {"view": Ref[game.machine.view], "notes": game.sight.notes}  # type: ignore[name-defined, misc]
    return observe


def _opened(screen: Screen) -> Eye:
    """As a learner's, which keeps what it saw of each option."""
    eye = screen.eye
    eye.network, eye.rng = screen.network, screen.rng
    eye.noise, eye.keeps_all = 1.0, True
    eye.count = eye.begun = eye.settled = eye.option_count = 0
    return eye


def _add_position(screen: Screen, count: int) -> None:
    for seen in screen.eye.seen[:count]:
        screen.position[seen.row] += seen.amount
