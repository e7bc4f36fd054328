"""The options with cards: the sets of active and held cards that are one card away from the present."""

import math
from typing import Annotated

from simcore.engine.actions import kind_of, make_action, subject_of
from simcore.engine.eye import Eye, appraise, decide, see, settle, weigh
from simcore.engine.primitives import bits, count_bits, outlined, scratch
from simcore.engine.records import Record, Row
from simcore.games.why_humans_why.effects import SLOTS
from simcore.games.why_humans_why.in_force import reach_of
from simcore.games.why_humans_why.prices import active_limit
from simcore.games.why_humans_why.queries import ability, amount_of, my_board, price
from simcore.games.why_humans_why.sight import boards
from simcore.games.why_humans_why.sight.boards import BOTH, see_card, see_in_force, takes_a_slot
from simcore.games.why_humans_why.sight.clauses import NOT_YET, see_clauses
from simcore.games.why_humans_why.sight.features import ROOM, SCORE
from simcore.games.why_humans_why.state import Board, View
from simcore.games.why_humans_why.terms import (
    ACTIVATE,
    ARRANGING,
    BUY,
    DISCARD_ACTIVE,
    DISCARD_HAND,
    DONE,
    TAKE,
)

MOST_CHOICES = 62
UNOFFERED = -1  # as an action: the set is only looked at
A_TRIFLE = 0.1  # points by which a change must gain


class Choice(Record):
    row: int
    rounds: int  # that it would act for
    since: int  # the round in which it was activated, or NOT_YET
    slots: int
    harm: float  # to the rivals' mean score


class Desk(Record):
    """The player's active cards, then their hand, then their offer. A set of them has a bit for each."""

    count: int
    slots: int  # without any of them
    sure: int  # points, likewise
    choices: Annotated[Row[Choice], MOST_CHOICES]


def _see_choice(eye: Eye, view: View, board: Board, choice: Choice) -> int:
    card, rounds, life, sure = ability(view, choice.row), choice.rounds, board.life, 0
    if card.reach[view.seat] >> board.seat & 1:
        sure = see_card(eye, view, board, card, rounds, view.turn, life, board.score)
    if card.clause_count:
        sure += see_clauses(
            eye, view, board, card, view.seat, choice.since, rounds, view.turn, life, board.score
        )
    return sure


@outlined
def _lay(eye: Eye, view: View, desk: Desk, row: int, last_round: int, since: int) -> int:
    """Put a card on the desk, and return its bit."""
    if desk.count == MOST_CHOICES:
        return 0
    card, choice = ability(view, row), desk.choices[desk.count]
    choice.row, choice.rounds, choice.harm = row, boards.rounds_from(view, view.turn, last_round), 0.0
    choice.since = since
    choice.slots = amount_of(card, SLOTS) * (reach_of(view, card, view.seat) >> view.seat & 1)
    others = (1 << view.players) - 1 & ~(1 << view.seat)
    for seat in bits(card.touches[view.seat] & others):
        rival = view.boards[seat]
        for sign in (1, -1):
            boards.see_clock(eye, view, rival, view.turn)
            boards.see_life(eye, view, rival.life, view.turn)
            see(eye, SCORE, rival.score // 4)
            see(eye, ROOM, active_limit(rival) - rival.active_count)
            sure = see_in_force(eye, view, rival, view.turn, rival.life, rival.score, others, BOTH)
            if sign < 0:
                sure += _see_choice(eye, view, rival, choice)
            choice.harm += sign * (sure + appraise(eye)) / (view.players - 1)
    desk.count += 1
    return 1 << desk.count - 1


def _room(desk: Desk, active: int) -> int:
    slots = desk.slots
    for place in bits(active):
        slots += desk.choices[place].slots
    return max(slots, 0) - count_bits(active)


@outlined
def _weigh_set(eye: Eye, view: View, desk: Desk, action: int, active: int, held: int, cost: int) -> float:
    board, points, room = my_board(view), desk.sure - cost, _room(desk, active)
    aside = 0.0 if action == DONE else -A_TRIFLE
    for place in bits(active):
        choice = desk.choices[place]
        card = ability(view, choice.row)
        aside += choice.harm
        room += not takes_a_slot(card, view.seat)
        points += _see_choice(eye, view, board, choice)
    for place in bits(held):
        boards.see_held(eye, view, ability(view, desk.choices[place].row), view.seat, view.turn)
    see(eye, ROOM, room)
    see(eye, SCORE, (board.score - cost) // 4)
    return points + aside + appraise(eye) if action == UNOFFERED else weigh(eye, action, points, aside)


@outlined
def _weigh_activating(
    eye: Eye, view: View, desk: Desk, action: int, active: int, held: int, newcomer: int, cost: int
) -> tuple[float, int]:
    """With the newcomer active, in a free slot or in each card's place. Gives the best worth and set."""
    if _room(desk, active) > 0:
        return _weigh_set(eye, view, desk, action, active | newcomer, held, cost), active | newcomer
    most, best = -math.inf, active
    for place in bits(active):
        rest = active & ~(1 << place)
        if _room(desk, rest) > 0:
            first = (
                make_action(DISCARD_ACTIVE, desk.choices[place].row)
                if kind_of(action) == ACTIVATE
                else action
            )
            worth = _weigh_set(eye, view, desk, first, rest | newcomer, held, cost)
            if worth > most:
                most, best = worth, rest | newcomer
    return most, best


def _arranged(eye: Eye, view: View, desk: Desk, active: int, held: int) -> tuple[int, int]:
    """What the player will make of their hand, once they have finished buying."""
    most = _weigh_set(eye, view, desk, UNOFFERED, active, held, 0) if held else 0.0
    while held:
        best, played = active, 0
        for place in bits(held):
            card = 1 << place
            worth, chosen = _weigh_activating(eye, view, desk, UNOFFERED, active, held ^ card, card, 0)
            if worth > most + A_TRIFLE:
                most, best, played = worth, chosen, card
        if not played:
            break
        active, held = best, held ^ played
    return active, held


@outlined
def choose_cards(view: View, actions: Row[int], eye: Eye) -> int:
    board, desk, turn = my_board(view), scratch(Desk), view.turn
    desk.count = active = held = 0
    desk.slots = board.numbers.active_limit + board.totals[SLOTS][0]
    for own in board.active[: board.active_count]:
        active |= _lay(eye, view, desk, own.row, own.last_round, own.since)
        desk.slots -= desk.choices[desk.count - 1].slots
    for own in board.hand[: board.hand_count]:
        held |= _lay(eye, view, desk, own.row, turn + ability(view, own.row).rounds - 1, NOT_YET)
    owned = desk.count
    for action in actions:
        if kind_of(action) == BUY or kind_of(action) == TAKE:
            row = subject_of(action)
            _lay(eye, view, desk, row, turn + ability(view, row).rounds - 1, NOT_YET)
    boards.see_clock(eye, view, board, turn)
    boards.see_life(eye, view, board.life, turn)
    others = (1 << view.players) - 1 & ~(1 << view.seat)
    desk.sure = board.score + see_in_force(eye, view, board, turn, board.life, board.score, others, BOTH)
    settle(eye)
    eye.choice = actions[0]
    if view.step == ARRANGING:
        _weigh_arrangements(eye, view, desk, actions, active, held)
    else:
        active, held = _arranged(eye, view, desk, active, held)
        if actions[len(actions) - 1] == DONE:
            _weigh_set(eye, view, desk, DONE, active, held, 0)
        for place in range(owned, desk.count):
            action = actions[place - owned]
            cost = price(view, subject_of(action)) if kind_of(action) == BUY else 0
            _weigh_activating(eye, view, desk, action, active, held, 1 << place, cost)
            if count_bits(held) < board.numbers.hand_limit:
                _weigh_set(eye, view, desk, action, active, held | 1 << place, cost)
    return decide(eye) if decide(eye) in actions else actions[len(actions) - 1]


def _weigh_arrangements(eye: Eye, view: View, desk: Desk, actions: Row[int], active: int, held: int) -> None:
    if actions[len(actions) - 1] == DONE:
        _weigh_set(eye, view, desk, DONE, active, held, 0)
    for place in bits(active if _room(desk, active) < 0 else 0):
        action = make_action(DISCARD_ACTIVE, desk.choices[place].row)
        _weigh_set(eye, view, desk, action, active ^ 1 << place, held, 0)
    for place in bits(held if _room(desk, active) >= 0 else 0):
        row, rest = desk.choices[place].row, held ^ 1 << place
        _weigh_activating(eye, view, desk, make_action(ACTIVATE, row), active, rest, 1 << place, 0)
        if make_action(DISCARD_HAND, row) in actions:
            _weigh_set(eye, view, desk, make_action(DISCARD_HAND, row), active, rest, 0)
