"""The rules and the state of a game, as records."""

from typing import Annotated

from simcore.engine.contract import BaseState, BaseView
from simcore.engine.groups import WORD, Group
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, U16, Bits, Ref
from simcore.games.why_humans_why.effects import EFFECT_KINDS
from simcore.games.why_humans_why.terms import (
    FOREVER,
    MOST_ACTIVE,
    MOST_CARDS,
    MOST_EFFECTS,
    MOST_HAND,
    MOST_OFFER,
    MOST_PLAYERS,
    MOST_ROUNDS,
    MOST_ROWS,
    ORDERS,
)

ByOrder = Annotated[Row[I16], ORDERS]
Counts = Annotated[Row[U16], ORDERS]  # the compiler divides these faster, knowing that none is negative


class CardSet(Group):
    """Cards of the ability deck."""

    words: Annotated[Row[Bits], MOST_CARDS // WORD]


class Effect(Record):
    kind: U8
    orders: U8  # a bit for each order; bit 0 for an effect on the whole board
    amount: I16
    by_order: ByOrder  # the amount for each of its orders, and 0 for the rest


class Card(Record):
    """One row of a table."""

    cost: I16
    rounds: U8  # how long it is in force, or FOREVER
    when: U8
    breeds: bool  # it changes the terms of breeding
    strikes: bool  # it has a cull or invaders, which act at `when`
    effect_count: U8
    reach: Annotated[Row[U8], MOST_PLAYERS]  # by its owner's seat: a bit for each board that it may act on
    subject: U8  # its condition holds when the subject is from `least` to `most`, or else if `outside`
    outside: bool
    least: int
    most: int
    effects: Annotated[Row[Effect], MOST_EFFECTS]


class Prices(Record):
    first_per_producer: I16
    second_in_producers: I16
    second_in_first: I16
    third_in_first: I16


class Numbers(Record):
    """One board's printed numbers, before any card."""

    income: ByOrder
    points: ByOrder
    rations: Prices
    breeding: Prices
    start: ByOrder
    start_score: I16
    lowest_score: I16
    ceiling: I16
    invader_least_meal: I16
    invader_feeds: I16
    dealt: U8
    free_picks: U8
    active_limit: U8
    hand_limit: U8
    second_in_first_step: U8


class Rules(Record):
    rounds: U8
    early_rounds: U8
    ability_count: U8
    event_count: U8
    deck_size: U16
    boards: Annotated[Row[Numbers], MOST_PLAYERS]
    event_decks: Annotated[Row[Group], 2]
    whole_deck: CardSet
    abilities: Annotated[Row[Card], MOST_ROWS + 1]  # the last is BLANK
    events: Annotated[Row[Card], MOST_ROWS]
    row_of: Annotated[Row[U8], MOST_CARDS]  # of each card of the deck
    # Luck goes by a card's name and copy, not by its place, so that editing a table leaves the rest in order.
    card_labels: Annotated[Row[int], MOST_CARDS]
    event_labels: Annotated[Row[int], MOST_ROWS]


class Held(Record):
    """A card on the table."""

    row: U8  # in its table
    last_round: U8  # in force, once it is active
    reach: U8  # a bit for each board that it acts on now
    copy: I32  # which card of the deck it is, or NO_CARD. So wide that a Held copies in one move


class Life(Record):
    """What lives on a board."""

    species: Counts
    invaders: Counts
    hungry: U16  # while an order feeds: how many of it are still unfed
    capped: bool  # a count has reached the ceiling


class Exchange(Record):
    payer: U8
    bred: U8
    price: I32
    batch: I32


class Board(Record):
    score: int
    opening_score: int  # as the round began, for conditions
    opening: Counts
    life: Life
    revision: U16  # it changes whenever the effects that will last to the end of the game do
    seat: U8
    offer_count: U8
    hand_count: U8
    active_count: U8
    strikes: Annotated[Row[I16], 3]  # by `when`: how many cards in force strike this board then
    numbers: Numbers
    exchanges: Annotated[Row[Exchange], 4]  # from BREED_FIRST on, as the cards in force leave them
    totals: Annotated[Row[Annotated[Row[I32], ORDERS]], EFFECT_KINDS]  # of the effects in force, by order
    offer: Annotated[Row[Held], MOST_OFFER]  # each row of cards is oldest first
    hand: Annotated[Row[Held], MOST_HAND]
    active: Annotated[Row[Held], MOST_ACTIVE]


class View(BaseView):
    """All that lies face up. In breeding and feeding, rivals' boards are as the step found them."""

    step: U8
    picks_left: U8  # free picks that the deciding player has yet to take
    untouched: bool  # the deciding player has done nothing about their offer yet
    promised: Bits  # places in their hand that an experiment activates when they have finished buying
    event: I16  # this round's, or NO_CARD
    event_count: U8  # in force
    conditional: U8  # a bit for each seat that has activated a card with an `if`
    passes: U16  # shuffles so far
    deck_count: U16
    rules: Ref[Rules]
    boards: Annotated[Row[Board], MOST_PLAYERS]
    as_found: Life  # in breeding and feeding: the deciding player's own board as the step found it
    undrawn: Group
    undealt: CardSet
    discards: CardSet
    events: Annotated[Row[Held], MOST_ROUNDS]  # in force, oldest first
    expiring: Annotated[Row[U8], FOREVER + 1]  # by round: a bit for each seat with a card that may end then


class State(BaseState):
    view: View
    waiting: U8  # a bit for each seat that has yet to breed, or to feed
    concealed: Annotated[Row[Life], MOST_PLAYERS]  # boards that have finished the step
    muted_round: U8  # whose event an experiment has muted; 0 for none
    deck: Annotated[Row[U16], MOST_CARDS]  # dealt from place `deck_count` - 1 down
