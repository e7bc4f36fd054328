"""The ability deck, its discards, and rows of cards on the table."""

from typing import Annotated

from simcore.engine.contract import note
from simcore.engine.primitives import bits, clear, copy_record, local, outlined, scale
from simcore.engine.random import derive
from simcore.engine.records import Record, Row
from simcore.engine.shapes import U16
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.state import Held, State, View
from simcore.games.why_humans_why.terms import ABILITY_LUCK, NO_CARD, NO_SEAT

BUCKETS = 128
RANKS = 1 << 62


class Buckets(Record):
    ends: Annotated[Row[U16], BUCKETS + 1]


@outlined
def shuffle(state: State, pass_number: int) -> None:
    """Sort the undealt cards by a random rank for each (card, copy, pass through the deck).

    So two games on the same luck keep the cards that they share in the same order.
    """
    view, deck = state.view, state.deck
    labels = view.rules.card_labels
    key = derive(state.luck[ABILITY_LUCK], pass_number)
    words = (view.rules.deck_size + 63) >> 6
    ends = local(Buckets).ends
    for word in range(words):
        for bit in bits(view.undealt[word]):
            ends[scale(derive(key, labels[word << 6 | bit]), BUCKETS) + 1] += 1
    count = 0
    for bucket in range(BUCKETS + 1):
        count += ends[bucket]
        ends[bucket] = count
    for word in range(words):
        for bit in bits(view.undealt[word]):
            bucket = scale(derive(key, labels[word << 6 | bit]), BUCKETS)
            deck[ends[bucket]] = word << 6 | bit
            ends[bucket] += 1
    highest = 0
    for place in range(count):  # only cards that share a bucket are still out of order
        copy = deck[place]
        rank = scale(derive(key, labels[copy]), RANKS)
        while rank < highest and place > 0 and scale(derive(key, labels[deck[place - 1]]), RANKS) > rank:
            deck[place] = deck[place - 1]
            place -= 1
        deck[place] = copy
        highest = max(highest, rank)
    view.deck_count = count


def shuffle_discards(state: State) -> None:
    view = state.view
    copy_record(view.undealt, view.discards)
    clear(view.discards)
    shuffle(state, view.passes + 1)
    if view.deck_count:
        view.passes += 1
        note(state, log.SHUFFLED, NO_SEAT, 0, 0, view.deck_count)


def draw_card(state: State) -> int:
    """The top card of the deck, or NO_CARD if the discards have run out too."""
    view = state.view
    if view.deck_count == 0 and view.rules.deck_size:
        shuffle_discards(state)
    if view.deck_count == 0:
        return NO_CARD
    view.deck_count -= 1
    copy = state.deck[view.deck_count]
    view.undealt[copy >> 6] ^= 1 << (copy & 63)
    return copy


def discard(view: View, held: Held) -> None:
    """A card from outside the deck just leaves the game."""
    if held.copy != NO_CARD:
        view.discards[held.copy >> 6] |= 1 << (held.copy & 63)


def oldest(cards: Row[Held], count: int, row: int) -> int:
    """The place of the oldest copy of a card among the first `count`, or NO_CARD."""
    found = NO_CARD
    for place in range(count - 1, -1, -1):
        if cards[place].row == row:
            found = place
    return found


def close_gap(cards: Row[Held], count: int, place: int) -> int:
    """Take one card out of a row of `count`, and return how many are left."""
    for later in range(place + 1, count):
        copy_record(cards[later - 1], cards[later])
    return count - 1
