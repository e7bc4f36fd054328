"""Dealing: the set-up, and the draw that ends each turn."""

from typing import Annotated

from simcore.engine.contract import note
from simcore.engine.primitives import local
from simcore.engine.records import Record, Row
from simcore.games.evolution.decks import put_under_deck, shuffle, take_from_main_deck
from simcore.games.evolution.log import DEALT, FROM_SET_UP
from simcore.games.evolution.rules import MOST_PLAYERS
from simcore.games.evolution.species import new_species
from simcore.games.evolution.state import DECK_LUCK, State, View, next_seat, seat_after, species_of
from simcore.games.evolution.variation import cards_earned, spawn


class Claim(Record):
    owed: int
    received: int
    fresh_start: bool


class Deal(Record):
    claims: Annotated[Row[Claim], MOST_PLAYERS]


def set_up(state: State) -> None:
    view = state.view
    rules = view.rules
    shuffle(rules.cards, state.luck[DECK_LUCK], state.main_deck)
    view.main_deck = rules.cards.size
    for seat in range(view.players):
        for _ in range(rules.starting_cards):
            put_under_deck(state, seat, take_from_main_deck(state))
        note(state, DEALT, seat, rules.starting_cards, 0, rules.starting_cards)
    for seat in range(view.players):
        for _ in range(rules.starting_species):
            take_from_main_deck(state)
            new_species(state, seat, FROM_SET_UP)


def has_nothing(view: View, seat: int) -> bool:
    return view.seats[seat].species_count == 0 and view.seats[seat].cards == 0


def cards_owed(view: View, seat: int) -> int:
    if has_nothing(view, seat):
        return view.rules.fresh_start_cards
    owed = view.rules.extra_cards
    for number in species_of(view, seat):
        owed += cards_earned(view, view.species[number])
    return owed


def draw_cards(state: State) -> None:
    """One at a time from the first player, to the bottom of each deck, while the main deck lasts."""
    view = state.view
    claims = local(Deal).claims
    owed = 0
    for seat in range(view.players):
        claims[seat].owed = cards_owed(view, seat)
        claims[seat].fresh_start = has_nothing(view, seat)
        owed += claims[seat].owed
    spawn(state)
    seat = view.first_player
    while owed > 0 and view.main_deck > 0:
        if claims[seat].received < claims[seat].owed:
            put_under_deck(state, seat, take_from_main_deck(state))
            claims[seat].received += 1
            owed -= 1
        seat = next_seat(view, seat)
    for steps in range(view.players):
        seat = seat_after(view, view.first_player, steps)
        note(state, DEALT, seat, claims[seat].owed, int(claims[seat].fresh_start), claims[seat].received)
