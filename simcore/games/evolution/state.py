"""The state of a game. `View` is all that lies face up; `State` adds the order of the face-down cards.

A species or plant is known by its number in its pool. Numbers are given in order of birth and never reused.
"""

from typing import Annotated

from simcore.engine.contract import BaseState, BaseView
from simcore.engine.groups import Group
from simcore.engine.primitives import lowest_bit
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, U16, Bits, Ref
from simcore.games.evolution.mechanics import NO_MECHANIC
from simcore.games.evolution.rules import (
    MOST_CARDS,
    MOST_LIVE_PLANTS,
    MOST_PLANTS,
    MOST_PLAYERS,
    Rules,
    TraitRule,
)
from simcore.games.lean import extra

NOBODY = -1

# Stages: what the game waits for. From CLIMATE on, it asks nobody.
DEVELOPING = 0
KEEPING = 1  # keep a negative trait, or make it a new species?
PLACING = 2  # which plant gets this plant trait?
FEEDING = 3
MIMICKING = 4  # where does the mimic send the attack?
LOSING = 5  # which animal is eaten?
EATING_AGAIN = 6  # homeothermy's second food
USING = 7  # use this trait, or which of its effects?
PICKING = 8  # which species does it act on?
CLIMATE = 9
EXTINCTION = 10
ACTING = 11  # traits have a moment of the feeding phase
OVER = 12

# Fates of a revealed card.
UNDECIDED = 0
KEPT = 1  # a trait of a species
ON_PLANT = 2  # a trait of a plant
NO_ROOM = 3  # a new species, as nothing could take it
DECLINED = 4  # a new species, by its owner's choice
SIMPLIFIED = 5  # a new species, after it removed a trait
BARRED = 6  # a new species, as this seat may not use it

# Sources of luck.
LUCK = ("decks", "climate", "running", "tie", "plants", "traits")
DECK_LUCK, CLIMATE_LUCK, RUNNING_LUCK, TIE_LUCK, PLANT_LUCK, TRAIT_LUCK = range(6)


class Species(Record):
    traits: Bits  # the rows of the traits table that it has
    mechanics: I32  # what those do
    points: I16  # what they score
    parasites: I16
    owner: U8
    population: U8  # 0 once it is extinct
    need: U8  # of each animal
    trait_count: U8
    trait_cards: U8  # how many of its latest traits are cards; the earlier ones are inherited
    latest: U8  # its latest trait, as a place in `view.reveals`

    # The rest holds from the start of a feeding phase to its end.
    first_animal: U8  # its animals lie from here in `view.animals`, oldest first
    hungry: U8
    ready: U8  # hungry animals that have not attacked
    unsheltered: U8
    hungry_unsheltered: U8
    poisoned: bool  # one of its animals has eaten poison
    mimicked: bool
    hiding: bool  # shy, and attacked already
    numbed: bool  # by a medicinal plant: `mechanics` is 0 for now
    jumbled: bool  # its animals may not have filled up and sheltered oldest first


class Past(Record):
    """What a species' traits with effects remember. A mark is a bit, by the trait's place in the species."""

    used: U16  # the marks of those that acted this turn
    used_before: U16  # in the turn before
    spent: U16  # and of those that act once, and have
    stored: U8  # food
    kills: U8  # this turn


class Animal(Record):
    """Animals differ only in the feeding phase, so they are laid out afresh for each."""

    food: U8
    sheltered: bool
    attacked: bool  # it has used its attack
    poisoned: bool


class Reveal(Record):
    """A card that was turned face up."""

    row: U8
    fate: U8
    under: U8  # the trait that its species had before it, as a place in `view.reveals`


class Player(Record):
    points: I32  # from a head start, and from effects
    owed: I16  # cards that effects add to this draw
    cards: I16  # in the personal deck
    discards: I16
    species_count: U16
    passed: bool  # in this development phase
    row: Annotated[Row[U8], MOST_CARDS]  # living species, left to right


class Attack(Record):
    """The attack that is being made."""

    hunter: U8  # a species, or a plant
    animal: U8  # the attacker's place in `view.animals`
    prey: U8
    by_plant: bool
    surprised: I16  # the species that a plant struck as it ate, or NOBODY
    ignored: I32  # the prey's defence that doesn't count
    ran: Group  # the species that have rolled for running
    met: Group  # those whose effects have answered it
    failed: bool  # by an effect
    slain: bool  # an effect killed the attacker


class Acting(Record):
    """The moment that traits with effects are having."""

    moment: U8
    species: U8
    place: I16  # of the acting trait in its species, from 0 for the first
    end: U8  # the traits from this place on have no part in it
    other: I16  # the attacker or the prey, or NOBODY
    effects: U8  # a bit for each of the trait's effects that passed its test
    chosen: bool  # its owner chose to use it
    plant: U8  # that the species ate from
    taken: I16  # food that effects have taken from the bank in this phase
    feeding_over: bool  # the moment after feeding has come
    waiting: Group  # the species that have yet to act


class Plant(Record):
    traits: I32  # the mechanics of its plant traits
    row: U8
    food: U8
    shelters: U8
    host: U8  # of a parasitic plant
    partner: U8  # by mycorrhiza
    alive: bool
    attacked: bool
    poisoned: bool


class Groups(Record):
    """Which species can do what."""

    living: Group
    owned: Annotated[Row[Group], MOST_PLAYERS]  # by seat, living or not
    having: Annotated[Row[Group], NO_MECHANIC + 1]  # by the number of a mechanic's bit, likewise

    # The rest holds in the feeding phase.
    grazed: Group  # in this go
    eaters: Group  # with a hungry animal, and no obligate carnivore
    hunters: Group  # with a hungry animal that has not attacked
    unsheltered: Group  # with an unsheltered animal
    hungry_unsheltered: Group  # with one that is hungry too
    hiding: Group


class View(BaseView):
    rules: Ref[Rules]
    stage: U8
    first_player: U8
    active: U8  # whose go it is; `seat` differs while a rival answers an attack
    developing: U8  # a bit for each seat that has cards and has not passed, in the development phase
    last_turn: bool
    capped: bool  # the turn limit ended the game
    main_deck: I16  # cards left in it

    food: I16  # in the bank; with Plantarium, on all plants together
    shelters: I16  # likewise
    parasites: I16
    hungry: I16  # animals on the whole table
    passes: U8  # in a row, without grazing
    grazed: bool  # in this go
    landing: U8  # the species that the card just revealed has landed on
    eater: I16  # the species that may eat again in this go, or NOBODY
    attack: Attack
    groups: Groups

    species_born: I16
    reveal_count: I16
    plants_born: I16
    plant_count: U8  # living
    plant_deck: I16  # cards left in it

    seats: Annotated[Row[Player], MOST_PLAYERS]
    species: Annotated[Row[Species], MOST_CARDS]
    animals: Annotated[Row[Animal], MOST_CARDS]
    reveals: Annotated[Row[Reveal], MOST_CARDS]
    plant_row: Annotated[Row[U8], MOST_LIVE_PLANTS]  # living plants, oldest first
    plants: Annotated[Row[Plant], MOST_PLANTS]
    acting: Acting
    pasts: Annotated[Row[Past], MOST_CARDS]  # by species


class Deck(Record):
    """A personal deck: a ring of trait rows."""

    top: U8
    rows: Annotated[Row[U8], MOST_CARDS]


class State(BaseState):
    view: View
    main_deck: Annotated[Row[U8], MOST_CARDS]  # its top card is the last
    decks: Annotated[Row[Deck], MOST_PLAYERS]
    plant_deck: Annotated[Row[U8], MOST_PLANTS]  # likewise
    running_rolls: Annotated[Row[I16], MOST_PLAYERS]  # this turn
    trait_rolls: Annotated[Row[I32], MOST_PLAYERS]  # likewise
    trait_luck: int  # of the trait that is acting


@extra
def has_effects(view: View) -> bool:
    """Whether any trait in play is made of parts."""
    return view.rules.has_effects


def having(view: View, mechanic: int) -> Group:
    """The species, living or not, that have this one mechanic."""
    return view.groups.having[lowest_bit(mechanic | 1 << NO_MECHANIC)]


def next_seat(view: View, seat: int) -> int:
    """The player to the left."""
    return seat + 1 if seat + 1 < view.players else 0


def first_from(seats: int, seat: int) -> int:
    """Of some seats, a bit for each, the first clockwise from this one."""
    later = seats >> seat << seat
    return lowest_bit(later if later else seats)


def seat_after(view: View, seat: int, steps: int) -> int:
    """The player so many places clockwise, for less than a whole round."""
    return seat + steps if seat + steps < view.players else seat + steps - view.players


def species_of(view: View, seat: int) -> Row[U8]:
    """The numbers of a player's living species, left to right."""
    player = view.seats[seat]
    return player.row[: player.species_count]


def animals_of(view: View, species: Species) -> Row[Animal]:
    """A species' animals, oldest first. Only in the feeding phase."""
    return view.animals[species.first_animal : species.first_animal + species.population]


def living_plants(view: View) -> Row[U8]:
    """The numbers of the plants on the table, oldest first."""
    return view.plant_row[: view.plant_count]


def revealed_trait(view: View) -> TraitRule:
    """The card that was turned up last: its `mechanic`, `need`, `points` and whether it is `negative`."""
    return view.rules.traits[view.reveals[view.reveal_count - 1].row]
