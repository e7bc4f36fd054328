"""The rules and the state of a game, as records."""

from typing import Annotated

from simcore.engine.contract import BaseState, BaseView
from simcore.engine.formulas import Formula, Steps
from simcore.engine.groups import WORD, Group
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, U16, Bits, Ref
from simcore.games.why_humans_why.effects import EFFECT_KINDS
from simcore.games.why_humans_why.moments import MOMENTS
from simcore.games.why_humans_why.names import NAMES
from simcore.games.why_humans_why.terms import (
    FOREVER,
    MOST_ACTIVE,
    MOST_CARDS,
    MOST_EFFECTS,
    MOST_HAND,
    MOST_OFFER,
    MOST_OPTIONS,
    MOST_PLAYERS,
    MOST_ROUNDS,
    MOST_ROWS,
    ORDERS,
    RANK_NAMES,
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


class Clause(Record):
    """An effect that isn't plain: it has a formula, a choice, a moment or a target of its own."""

    kind: U8
    orders: U8  # as an Effect's, or the bit OF_SCORE for points
    use: U8
    stands: bool  # it is in the totals all round, and `moments` are when it is worked out
    moments: I32  # a bit for each
    watched: U8  # the orders that set a reaction off
    reach: Annotated[Row[U8], MOST_PLAYERS]  # by the actor's seat: a bit for each board that it may act on
    rank: U8  # and of those, only the boards that have this rank
    chosen: bool  # or the one that the actor chooses
    group: U8  # a bit for each of the card's clauses that are used with it; 0 if nobody is asked
    excludes: U8  # and for those that are then spent
    tests_early: bool  # its condition goes by how the round began
    shares_condition: bool
    rolls: bool
    label: U8  # which effect of its row it is, from 1
    least: I16
    most: I16
    amount: Formula
    condition: Formula


class Card(Record):
    """One row of a table. Plain effects have a fixed amount and always act. The rest are its clauses."""

    cost: I16
    rounds: U8  # how long it is in force, or FOREVER
    when: U8
    breeds: bool  # it changes the terms of breeding
    strikes: bool  # it has a cull or invaders, which act at `when`
    effect_count: U8
    reach: Annotated[Row[U8], MOST_PLAYERS]  # by its owner's seat: a bit for each board that it may act on
    subject: U8  # its condition holds when the subject is from `least` to `most`, or else if `outside`
    outside: bool
    clause_count: U8
    first_clause: U16
    least: int
    most: int
    due: I32  # a bit for each moment that concerns a clause
    moments: I32  # at which one acts
    asks: I32  # at which one brings a choice
    effects: Annotated[Row[Effect], MOST_EFFECTS]
    touches: Annotated[Row[U8], MOST_PLAYERS]  # like `reach`, with its clauses
    once: U8  # a bit for each clause that has that use
    first_round: U8
    mark: U8  # what `expert` knows a card with clauses by. It follows from its name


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
    event_row_of: Annotated[Row[U8], MOST_ROWS]  # an event's first copy has its row's number
    first_deck: CardSet  # the abilities that are there from round 1
    releases: Annotated[Row[bool], MOST_ROUNDS + 1]  # by round: whether abilities join the deck
    event_shuffles: Annotated[Row[U8], MOST_ROUNDS + 1]  # by round: how often events have joined theirs
    draws: bool  # a clause draws cards
    clause_count: U16
    kinds_at: Annotated[Row[int], MOMENTS]  # a bit for each effect that a clause works out at that moment
    clauses: Annotated[Row[Clause], 2 * MOST_ROWS * MOST_EFFECTS]
    steps: Steps


class Held(Record):
    """A card on the table."""

    row: U8  # in its table
    last_round: U8  # in force, once it is active
    reach: U8  # a bit for each board that it acts on now
    since: U8  # the round in which it came into force
    copy: I16  # which card of its deck it is, or NO_CARD
    used: U8  # a bit for each clause that is spent for this round
    waiting: U8  # and for each that may yet be used at this moment


class Lately(Record):
    """What cards react to, by order. It is kept only if some card has clauses."""

    bred: Counts
    starved: Counts
    invaded: Counts


class Life(Record):
    """What lives on a board."""

    species: Counts
    invaders: Counts
    hungry: U16  # while an order feeds: how many of it are still unfed
    capped: bool  # a count has reached the ceiling
    lately: Lately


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


class Scene(Record):
    """A board as formulas see it."""

    values: Annotated[Row[int], len(NAMES)]


class Option(Record):
    action: I32
    place: U8  # of its card, among the events in force or the player's active cards
    compulsory: bool


class EventMarks(Record):
    ignored: U8  # a bit for each seat
    used: Annotated[Row[U8], MOST_PLAYERS]  # as a held card's, by seat


BySeat = Annotated[Row[U8], MOST_PLAYERS]
Ranks = Annotated[Row[U8], len(RANK_NAMES)]  # a bit for each board that has the rank
Extras = Annotated[Row[Annotated[Row[ByOrder], EFFECT_KINDS]], MOST_PLAYERS]


class View(BaseView):
    """All that lies face up. In breeding and feeding, rivals' boards are as the step found them."""

    step: U8
    picks_left: U8  # free picks that the deciding player has yet to take
    untouched: bool  # the deciding player has done nothing about their offer yet
    promised: Bits  # places in their hand that an experiment activates when they have finished buying
    event: I16  # this round's, or NO_CARD
    event_count: U8  # in force
    conditional: U8  # a bit for each seat that has activated a card with an `if` or with clauses
    passes: U16  # shuffles so far
    deck_count: U16
    due: I32  # a bit for each moment of this round that may concern a clause
    extra_kinds: int  # a bit for each effect that may be in `standing` or `passing`
    rules: Ref[Rules]
    boards: Annotated[Row[Board], MOST_PLAYERS]
    as_found: Life  # in breeding and feeding: the deciding player's own board as the step found it
    undrawn: Group
    undealt: CardSet
    discards: CardSet
    events: Annotated[Row[Held], MOST_ROUNDS]  # in force, oldest first
    expiring: Annotated[Row[U8], FOREVER + 1]  # by round: a bit for each seat with a card that may end then
    # The rest is for clauses.
    moment: U8
    actor: U8  # whose turn it is to choose at this moment
    arranger: U8  # whose card is being played
    struck: U8  # a bit for each board that this round's event reaches
    option_count: U8
    to_discard: BySeat
    to_recover: BySeat
    cards_gained: BySeat  # in this round
    ranks: Ranks
    opening_ranks: Ranks
    threatened: Annotated[Row[I32], MOST_PLAYERS]
    openings: Annotated[Row[Scene], MOST_PLAYERS]
    options: Annotated[Row[Option], MOST_OPTIONS]
    event_marks: Annotated[Row[EventMarks], MOST_ROUNDS + 1]  # by the round in which it was drawn
    acted: Annotated[Row[Annotated[Row[Group], MOST_PLAYERS]], 2]  # rows, by even or odd round and by owner
    standing: Extras  # what the totals have from clauses that stand all round
    passing: Extras  # and from those that have acted in this round


class State(BaseState):
    view: View
    waiting: U8  # a bit for each seat that has yet to breed, or to feed
    concealed: Annotated[Row[Life], MOST_PLAYERS]  # boards that have finished the step
    muted_round: U8  # whose event an experiment has muted; 0 for none
    deck: Annotated[Row[U16], MOST_CARDS]  # dealt from place `deck_count` - 1 down
