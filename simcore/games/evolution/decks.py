"""The face-down cards: shuffling them, and moving them between decks."""

from simcore.engine.primitives import outlined, scratch
from simcore.engine.random import derive
from simcore.engine.records import Row
from simcore.engine.shapes import U8
from simcore.engine.shuffling import Shuffle, add_card, begin_shuffle, write_deck
from simcore.games.evolution.rules import MOST_CARDS, Pile
from simcore.games.evolution.state import State

RING = MOST_CARDS - 1  # as a mask, it wraps a place in a personal deck
ROW_BITS = 8


@outlined
def shuffle(pile: Pile, luck: int, deck: Row[U8]) -> None:
    """Order the cards by a random key each, so that adding or removing some leaves the rest in order."""
    cards = scratch(Shuffle)
    begin_shuffle(cards)
    for card in range(pile.size):
        add_card(cards, pile.rows[card], ROW_BITS, derive(luck, pile.labels[card]))
    write_deck(cards, deck, ROW_BITS)


def take_from_main_deck(state: State) -> int:
    state.view.main_deck -= 1
    return state.main_deck[state.view.main_deck]


def take_top_card(state: State, seat: int, taken: bool = True) -> int:
    """Gives its row. `taken` spares the caller a branch: without it, the card stays."""
    deck = state.decks[seat]
    row = deck.rows[deck.top]
    deck.top = (deck.top + taken) & RING
    state.view.seats[seat].cards -= taken
    return row


def put_under_deck(state: State, seat: int, row: int) -> None:
    deck, player = state.decks[seat], state.view.seats[seat]
    deck.rows[(deck.top + player.cards) & RING] = row
    player.cards += 1


def deal_card(state: State, seat: int, dealt: bool = True) -> None:
    """From the main deck to the bottom of a player's. `dealt` spares the caller a branch."""
    view, deck, player = state.view, state.decks[seat], state.view.seats[seat]
    deck.rows[(deck.top + player.cards) & RING] = state.main_deck[view.main_deck - 1]
    player.cards += dealt
    view.main_deck -= dealt
