"""Taking, buying and arranging cards by their worth."""

from simcore.kit import Row, Weights, kind_of, outlined, subject_of
from simcore.kit.why_humans_why import (
    ACTIVATE,
    DISCARD_ACTIVE,
    DISCARD_HAND,
    DONE,
    SLOTS,
    TAKE,
    Card,
    View,
    ability,
    active_limit,
    amount_of,
    my_board,
    price,
)

from ._cards import NOT_ACTIVE, appraise
from ._effects import Appraisals

UNTHINKABLE = 1e300
A_TRIFLE = 0.01


def brings_its_slot(view: View, card: Card) -> bool:
    return card.reach[view.seat] >> view.seat & 1 == 1 and amount_of(card, SLOTS) > 0


@outlined
def weakest_active(view: View, weights: Weights, known: Appraisals) -> tuple[int, float]:
    """The row and worth of the card to give up for another. One that brings its slot would free none."""
    board = my_board(view)
    weakest, least = -1, UNTHINKABLE
    for held in board.active[: board.active_count]:
        if not brings_its_slot(view, ability(view, held.row)):
            worth = appraise(view, held.row, held.last_round, weights, known)
            if worth < least:
                weakest, least = held.row, worth
    return weakest, least


def displaced(view: View, weights: Weights, known: Appraisals) -> float:
    """The worth of the card that one more would keep out of the slots."""
    board = my_board(view)
    free = active_limit(board) - board.active_count
    if free > board.hand_count:
        return 0.0
    waiting, least, most = 0, UNTHINKABLE, 0.0
    for held in board.hand[: board.hand_count]:
        worth = appraise(view, held.row, NOT_ACTIVE, weights, known)
        if worth > A_TRIFLE:
            waiting, least, most = waiting + 1, min(least, worth), max(most, worth)
    if waiting < free:
        return 0.0
    _, weakest = weakest_active(view, weights, known)
    return max(0.0, min(least, weakest) if waiting == free else max(weakest, least))


def choose_card(view: View, actions: Row[int], weights: Weights, known: Appraisals) -> int:
    """The best free pick, or the purchase that gains the most, if any gains enough."""
    best, chosen = -UNTHINKABLE, actions[0]
    for action in actions:
        gain = weights.margin
        if action != DONE:
            gain = weights.cards * appraise(view, subject_of(action), NOT_ACTIVE, weights, known)
            if kind_of(action) != TAKE:
                gain -= price(view, subject_of(action)) + A_TRIFLE
                if gain > max(best, weights.margin):
                    gain -= weights.cards * displaced(view, weights, known)
        if gain > best:
            best, chosen = gain, action
    return chosen


def arrange(view: View, actions: Row[int], weights: Weights, known: Appraisals) -> int:
    """Fill the slots with the best cards, and then drop the worst from a hand that is too full."""
    board = my_board(view)
    best, chosen = -UNTHINKABLE, actions[0]
    newcomer = -UNTHINKABLE
    for held in board.hand[: board.hand_count]:
        newcomer = max(newcomer, appraise(view, held.row, NOT_ACTIVE, weights, known))
    weakest, least = -1, UNTHINKABLE
    if kind_of(actions[0]) == DISCARD_ACTIVE and (
        newcomer > A_TRIFLE or board.active_count > active_limit(board)
    ):
        weakest, least = weakest_active(view, weights, known)
    for action in actions:
        kind, row, urge = kind_of(action), subject_of(action), 0.0
        if kind == ACTIVATE:
            urge = appraise(view, row, NOT_ACTIVE, weights, known) - A_TRIFLE
        elif kind == DISCARD_ACTIVE:
            urge = (
                newcomer - least - A_TRIFLE
                if row == weakest and board.hand_count
                else -1e9 + (row == weakest)
            )
        elif kind == DISCARD_HAND:
            urge = -1e-9 * max(0.0, 1e3 + appraise(view, row, NOT_ACTIVE, weights, known))
        if urge > best:
            best, chosen = urge, action
    return chosen
