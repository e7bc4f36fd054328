"""Step 2: abilities are dealt, and each player takes, buys and arranges theirs."""

from simcore.engine.actions import make_action
from simcore.engine.contract import note
from simcore.engine.primitives import copy_record, rarely
from simcore.engine.records import Row
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.deck import close_gap, discard, draw_card, oldest, release
from simcore.games.why_humans_why.in_force import come_into_force, set_reach
from simcore.games.why_humans_why.prices import active_limit, dearest_affordable, offer_size
from simcore.games.why_humans_why.state import Board, Held, State, View
from simcore.games.why_humans_why.terms import (
    ACTIVATE,
    ALWAYS,
    ARRANGING,
    BUY,
    BUYING,
    DISCARD_ACTIVE,
    DISCARD_HAND,
    DONE,
    MOST_ACTIVE,
    NO_CARD,
    TAKE,
    TAKING,
)


def deal(state: State) -> None:
    view = state.view
    if rarely(view.rules.releases[view.turn]):
        release(state)
    for board in view.boards[: view.players]:
        for place in range(offer_size(board)):
            copy = draw_card(state)
            if copy == NO_CARD:
                return
            board.offer[place].copy = copy
            board.offer[place].row = row = view.rules.row_of[copy]
            board.offer_count = place + 1
            note(state, log.OFFERED, board.seat, row)


def open_offer(view: View, seat: int) -> None:
    view.seat = seat
    view.untouched = True
    view.picks_left = view.boards[seat].numbers.free_picks if view.turn == 1 else 0
    take_or_buy(view, view.boards[seat])


def take_or_buy(view: View, board: Board) -> None:
    """Free picks come first, while there is a card to pick."""
    view.step = BUYING
    if view.picks_left:
        for held in board.offer[: board.offer_count]:
            if held.row != view.barred[board.seat]:
                view.step = TAKING


def list_offer(view: View, board: Board, actions: Row[int]) -> int:
    count, seen, is_free = 0, 0, view.step == TAKING
    kind, dearest, barred = TAKE if is_free else BUY, dearest_affordable(board), view.barred[board.seat]
    for place, held in enumerate(board.offer[: board.offer_count]):
        if not is_copy(board.offer, place, seen):
            actions[count] = make_action(kind, held.row)
            count += (is_free | (view.rules.abilities[held.row].cost <= dearest)) & (held.row != barred)
        seen |= mark_of(held)
    actions[count] = DONE
    return count + (not is_free)


def mark_of(held: Held) -> int:
    return 1 << (held.row & 63)


def is_copy(cards: Row[Held], place: int, seen: int) -> bool:
    """Copies of one card are one action. The marks `seen` of the cards before it save most searches."""
    held = cards[place]
    return rarely(seen & mark_of(held) != 0) and oldest(cards, place, held.row) != NO_CARD


def move_to_hand(view: View, board: Board, row: int) -> None:
    place = oldest(board.offer, board.offer_count, row)
    copy_record(board.hand[board.hand_count], board.offer[place])
    board.hand_count += 1
    board.offer_count = close_gap(board.offer, board.offer_count, place)
    view.untouched = False


def take(state: State, board: Board, row: int) -> None:
    move_to_hand(state.view, board, row)
    note(state, log.TAKEN, board.seat, row)
    state.view.picks_left -= 1
    take_or_buy(state.view, board)


def buy(state: State, board: Board, row: int, price: int) -> None:
    move_to_hand(state.view, board, row)
    board.score -= price
    note(state, log.BOUGHT, board.seat, row, 0, price)


def finish_buying(state: State, board: Board) -> None:
    view = state.view
    for held in board.offer[: board.offer_count]:
        discard(view, held)
        note(state, log.PASSED, board.seat, held.row)
    board.offer_count = 0
    view.untouched = False
    view.step = ARRANGING


def list_cards(kind: int, cards: Row[Held], actions: Row[int], count: int) -> int:
    seen = 0
    for place, held in enumerate(cards):
        actions[count] = make_action(kind, held.row)
        count += not is_copy(cards, place, seen)
        seen |= mark_of(held)
    return count


def list_arrangements(board: Board, actions: Row[int]) -> int:
    count, limit = 0, active_limit(board)
    hand_is_over = board.hand_count > board.numbers.hand_limit
    if board.active_count < min(limit, MOST_ACTIVE):
        count = list_cards(ACTIVATE, board.hand[: board.hand_count], actions, count)
    elif board.active_count > limit or board.hand_count > 0:
        count = list_cards(DISCARD_ACTIVE, board.active[: board.active_count], actions, count)
    if hand_is_over:
        return list_cards(DISCARD_HAND, board.hand[: board.hand_count], actions, count)
    actions[count] = DONE
    return count + (board.active_count <= limit)


def activate(state: State, board: Board, place: int) -> None:
    if board.active_count == MOST_ACTIVE:  # only an experiment's gifts can get past the list of actions
        raise OverflowError("there is no room for another active card")
    held = board.active[board.active_count]
    copy_record(held, board.hand[place])
    board.active_count += 1
    board.hand_count = close_gap(board.hand, board.hand_count, place)
    view, card = state.view, state.view.rules.abilities[held.row]
    come_into_force(view, held, card, board.seat)
    view.expiring[held.last_round] |= 1 << board.seat
    view.conditional |= int((card.subject != ALWAYS) | (card.clause_count > 0)) << board.seat
    note(state, log.ACTIVATED, board.seat, held.row)


def discard_active(state: State, board: Board, place: int, why: int) -> None:
    view, held = state.view, board.active[place]
    note(state, why, board.seat, held.row)
    set_reach(view, held, view.rules.abilities[held.row], 0)
    discard(view, held)
    board.active_count = close_gap(board.active, board.active_count, place)


def discard_from_hand(state: State, board: Board, place: int) -> None:
    note(state, log.DISCARDED_HAND, board.seat, board.hand[place].row)
    discard(state.view, board.hand[place])
    board.hand_count = close_gap(board.hand, board.hand_count, place)
