"""Dealing: the set-up, and the draw that ends each turn."""

from typing import Annotated

from simcore.engine.contract import note
from simcore.engine.primitives import local, outlined
from simcore.engine.records import Record, Row
from simcore.games.evolution import log
from simcore.games.evolution.decks import deal_card, shuffle, take_from_main_deck
from simcore.games.evolution.mechanics import R_STRATEGY
from simcore.games.evolution.rules import MOST_PLAYERS
from simcore.games.evolution.species import new_species
from simcore.games.evolution.state import DECK_LUCK, State, View, having, next_seat, seat_after, species_of
from simcore.games.evolution.variation import cards_earned, spawn


class Deal(Record):
    owed: Annotated[Row[int], MOST_PLAYERS]
    received: Annotated[Row[int], MOST_PLAYERS]


def set_up(state: State) -> None:
    view = state.view
    rules = view.rules
    shuffle(rules.cards, state.luck[DECK_LUCK], state.main_deck)
    view.main_deck = rules.cards.size
    for seat in range(view.players):
        deal_at_start(state, seat, rules.starting_cards + min(rules.head_starts[seat].cards, 0), 0)
    for seat in range(view.players):
        deal_at_start(state, seat, 0, rules.starting_species + min(rules.head_starts[seat].species, 0))
    for seat in range(view.players):  # last, so that the others get the cards that they would have got
        start = rules.head_starts[seat]
        deal_at_start(state, seat, start.cards, start.species)
        view.seats[seat].points = start.points


@outlined
def deal_at_start(state: State, seat: int, cards: int, species: int) -> None:
    for _ in range(cards):
        deal_card(state, seat)
    if cards > 0:
        note(state, log.DEALT, seat, cards, 0, cards)
    for _ in range(species):
        take_from_main_deck(state)
        new_species(state, seat, log.FROM_SET_UP)


def has_nothing(view: View, seat: int) -> bool:
    return view.seats[seat].species_count == 0 and view.seats[seat].cards == 0


def cards_owed(view: View, seat: int) -> int:
    if has_nothing(view, seat):
        return view.rules.fresh_start_cards
    owed = view.rules.extra_cards + view.seats[seat].owed
    for number in species_of(view, seat):
        owed += cards_earned(view, view.species[number])
    return owed


def draw_cards(state: State) -> None:
    """One at a time from the first player, to the bottom of each deck, while the main deck lasts."""
    view = state.view
    deal = local(Deal)
    owed, starting_afresh = 0, 0  # the second has a bit for each seat
    for seat in range(view.players):
        deal.owed[seat] = cards_owed(view, seat)
        view.seats[seat].owed = 0
        owed += deal.owed[seat]
        starting_afresh |= int(has_nothing(view, seat)) << seat
    if view.groups.living & having(view, R_STRATEGY):
        spawn(state)
    seat, last = view.first_player, max(view.main_deck - owed, 0)
    while view.main_deck > last:
        is_owed = deal.received[seat] < deal.owed[seat]
        deal_card(state, seat, is_owed)
        deal.received[seat] += is_owed
        seat = next_seat(view, seat)
    for steps in range(view.players):
        seat = seat_after(view, view.first_player, steps)
        note(state, log.DEALT, seat, deal.owed[seat], starting_afresh >> seat & 1, deal.received[seat])
