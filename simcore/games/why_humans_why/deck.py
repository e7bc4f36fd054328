"""The ability deck, its discards, and rows of cards on the table."""

from simcore.engine.contract import note
from simcore.engine.groups import join, leave
from simcore.engine.primitives import clear, copy_record, outlined, rarely, scratch
from simcore.engine.random import derive
from simcore.engine.records import Row
from simcore.engine.shuffling import Shuffle, add_card, begin_shuffle, write_deck
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.state import Held, State, View
from simcore.games.why_humans_why.terms import ABILITY_LUCK, MOST_CARDS, NO_CARD, NO_SEAT

RANKS = 1 << 62
COPY_BITS = (MOST_CARDS - 1).bit_length()


@outlined
def shuffle(state: State, pass_number: int) -> None:
    """Sort the undealt cards by a random rank for each (card, copy, pass through the deck).

    So two games on the same luck keep the cards that they share in the same order.
    """
    view, cards = state.view, scratch(Shuffle)
    key = derive(state.luck[ABILITY_LUCK], pass_number)
    begin_shuffle(cards)
    for copy in view.undealt:
        add_card(cards, copy, COPY_BITS, derive(key, view.rules.card_labels[copy]))
    write_deck(cards, state.deck, COPY_BITS)
    view.deck_count = cards.count


def shuffle_discards(state: State) -> None:
    view = state.view
    copy_record(view.undealt, view.discards)
    clear(view.discards)
    shuffle(state, view.passes + 1)
    if view.deck_count:
        view.passes += 1
        note(state, log.SHUFFLED, NO_SEAT, 0, 0, view.deck_count)


@outlined
def release(state: State) -> None:
    """The cards whose first round it is are shuffled into the deck."""
    view, rules, before = state.view, state.view.rules, state.view.deck_count
    for copy in range(rules.deck_size):
        if rules.abilities[rules.row_of[copy]].first_round == view.turn:
            join(view.undealt, copy)
    view.passes += 1
    shuffle(state, view.passes)
    note(state, log.RELEASED, NO_SEAT, 0, 0, view.deck_count - before)


def draw_card(state: State) -> int:
    """The top card of the deck, or NO_CARD if the discards have run out too."""
    view = state.view
    if rarely(view.deck_count == 0):
        if view.rules.deck_size:
            shuffle_discards(state)
        if view.deck_count == 0:
            return NO_CARD
    view.deck_count -= 1
    copy = state.deck[view.deck_count]
    leave(view.undealt, copy)
    return copy


def discard(view: View, held: Held) -> None:
    """A card from outside the deck just leaves the game."""
    if held.copy != NO_CARD:
        join(view.discards, held.copy)


def oldest(cards: Row[Held], count: int, row: int) -> int:
    """The place of the oldest copy of a card among the first `count`, or NO_CARD."""
    found = NO_CARD
    for place in range(count - 1, -1, -1):
        if cards[place].row == row:
            found = place
    return found


def close_gap(cards: Row[Held], count: int, place: int) -> int:
    """Take one card out of a row of `count`, and return how many are left."""
    for kept in range(count - 1):  # all of them, as a loop of the row's length can be predicted
        copy_record(cards[kept], cards[kept + (kept >= place)])
    return count - 1
