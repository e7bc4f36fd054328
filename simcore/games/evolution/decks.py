"""The face-down cards: shuffling them, and moving them between decks."""

from typing import Annotated

from simcore.engine.primitives import local, outlined, scale
from simcore.engine.random import derive
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, U8
from simcore.games.evolution.rules import MOST_CARDS, Pile
from simcore.games.evolution.state import State

RING = MOST_CARDS - 1  # as a mask, it wraps a place in a personal deck
BUCKETS = 256
KEY_BITS = 54


class Sorting(Record):
    starts: Annotated[Row[I16], BUCKETS + 1]
    keys: Annotated[Row[int], MOST_CARDS]
    ordered: Annotated[Row[int], MOST_CARDS]


@outlined
def shuffle(pile: Pile, luck: int, deck: Row[U8]) -> None:
    """Order the cards by a random key each, so that adding or removing some leaves the rest in order."""
    sorting = local(Sorting)
    for card in range(pile.size):
        key = scale(derive(luck, pile.labels[card]), 1 << KEY_BITS) << 8 | pile.rows[card]
        sorting.keys[card] = key
        sorting.starts[(key >> KEY_BITS) + 1] += 1
    # Sorting by the key's first byte leaves the insertion sort next to nothing to do.
    total = 0
    for bucket in range(BUCKETS):
        total += sorting.starts[bucket]
        sorting.starts[bucket] = total
    for key in sorting.keys[: pile.size]:
        sorting.ordered[sorting.starts[key >> KEY_BITS]] = key
        sorting.starts[key >> KEY_BITS] += 1
    for card in range(1, pile.size):
        key, place = sorting.ordered[card], card
        while place > 0 and sorting.ordered[place - 1] > key:
            sorting.ordered[place] = sorting.ordered[place - 1]
            place -= 1
        sorting.ordered[place] = key
    for card in range(pile.size):
        deck[card] = sorting.ordered[card] & 0xFF


def take_from_main_deck(state: State) -> int:
    state.view.main_deck -= 1
    return state.main_deck[state.view.main_deck]


def take_top_card(state: State, seat: int) -> int:
    deck = state.decks[seat]
    row = deck.rows[deck.top]
    deck.top = (deck.top + 1) & RING
    state.view.seats[seat].cards -= 1
    return row


def put_under_deck(state: State, seat: int, row: int) -> None:
    deck, player = state.decks[seat], state.view.seats[seat]
    deck.rows[(deck.top + player.cards) & RING] = row
    player.cards += 1
