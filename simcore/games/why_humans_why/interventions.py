"""The changes that an experiment may make to a copy of a game. All of them compile, as the rules do.

To value a card, fork where `is_untouched_offer`, for a row that `is_on_offer`: `take_offer` in one copy
and `pass_offer` in the other. To value an event, `mute_event` in one copy before its round starts.
After any change, list the legal actions again.
"""

from simcore.engine.contract import note
from simcore.engine.groups import Group, fill
from simcore.engine.primitives import local, outlined
from simcore.games.why_humans_why import abilities, log
from simcore.games.why_humans_why.deck import close_gap, discard, oldest
from simcore.games.why_humans_why.events import remove_event, top_event
from simcore.games.why_humans_why.state import State, View
from simcore.games.why_humans_why.terms import BLANK, BUYING, EARLY, LATE, MOST_HAND, NO_CARD, TAKING


def is_untouched_offer(view: View) -> bool:
    """Whether the deciding player has yet to take or buy anything. True once a round for each player."""
    return view.untouched and not view.over


def is_free_pick(view: View) -> bool:
    return view.step == TAKING


def is_on_offer(view: View, row: int) -> bool:
    """Whether the deciding player is offered this card, and isn't barred from it."""
    board = view.boards[view.seat]
    return row != view.barred[view.seat] and oldest(board.offer, board.offer_count, row) != NO_CARD


@outlined
def take_offer(state: State, row: int, price: int) -> None:
    """The player gets the card and no further copy: as the free pick if one is due, else at exactly `price`.

    It is activated when they finish buying, as early as any bought card could be, so it doesn't change the
    price of the rest of this offer. If the slots are full then, it stays in the hand for them to arrange.
    """
    view = state.view
    board = view.boards[view.seat]
    if view.step > BUYING or oldest(board.offer, board.offer_count, row) == NO_CARD:
        raise ValueError("that card is not on offer")
    if not is_free_pick(view) and price > max(board.score, 0):
        raise ValueError("the player can't afford that price")
    view.promised |= 1 << board.hand_count
    if is_free_pick(view):
        abilities.take(state, board, row)
    else:
        abilities.buy(state, board, row, price)
    close_card(state, row)


def pass_offer(state: State, row: int) -> None:
    """The player gets no copy of the card in this round. If a free pick is due, it is a blank."""
    if is_free_pick(state.view):
        give(state, BLANK)
        state.view.picks_left -= 1
    close_card(state, row)


@outlined
def give(state: State, row: int) -> None:
    """At their offer, the deciding player gets a card (or BLANK) for nothing, activated as by `take_offer`.

    It comes from outside the deck and leaves the game when discarded, so no deal changes.
    """
    view = state.view
    board = view.boards[view.seat]
    if view.step > BUYING:
        raise ValueError("a card can be given only at an offer")
    if board.hand_count + board.offer_count >= MOST_HAND:
        raise OverflowError("the hand has no room for another gift")
    view.promised |= 1 << board.hand_count
    board.hand[board.hand_count].row = row
    board.hand[board.hand_count].copy = NO_CARD
    board.hand_count += 1
    view.untouched = False
    note(state, log.GIVEN, board.seat, row)


@outlined
def close_card(state: State, row: int) -> None:
    """Discard every copy of a card from the deciding player's offer. The other cards stay."""
    view = state.view
    board = view.boards[view.seat]
    if view.step > BUYING:
        raise ValueError("a card can be closed only at an offer")
    for place in range(board.offer_count - 1, -1, -1):
        if board.offer[place].row == row:
            discard(view, board.offer[place])
            note(state, log.PASSED, board.seat, row)
            board.offer_count = close_gap(board.offer, board.offer_count, place)
    view.untouched = False
    abilities.take_or_buy(view, board)


def mute_event(state: State, turn: int) -> None:
    """That round's event is drawn but does nothing. Call it before the round starts."""
    state.muted_round = turn


def event_of_round(state: State, turn: int) -> int:
    """The row that any round drew or will draw, or NO_CARD. No choice of a player changes it."""
    undrawn, decks = local(Group), state.view.rules.event_decks
    fill(undrawn, decks[EARLY] | decks[LATE])
    row = NO_CARD
    for earlier in range(1, turn + 1):
        row = remove_event(state.view.rules, undrawn, top_event(state, undrawn, earlier))
    return row
