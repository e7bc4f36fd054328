"""A rule set as the compiled game reads it, and the sizes that the state has room for."""

from typing import Annotated

from simcore.engine.formulas import Formula, Steps
from simcore.engine.records import Record, Row
from simcore.engine.shapes import I16, I32, U8, Bits
from simcore.games.evolution.effects.terms import ALWAYS, EFFECTS, MOST_EFFECTS
from simcore.games.evolution.mechanics import SPECIES_MECHANICS

MOST_PLAYERS = 4
MOST_CARDS = 256  # each species and each animal uses up a card, so this bounds them too
MOST_TRAITS = 64
BLANK = MOST_TRAITS  # the row of a trait with no effect, which is never a duplicate
MOST_NEED = 255
MOST_POINTS = 32_767  # of one species' traits

MOST_PLANT_ROWS = 64
BLANK_PLANT = MOST_PLANT_ROWS  # the row of a plant that never has food or shelters
PARASITE_ROW = BLANK_PLANT + 1  # the row of the plant that a parasitic_plant card becomes
MOST_PLANTS = 128  # in a whole game
MOST_LIVE_PLANTS = 32

FOOD, SHELTERS, PARASITES = range(3)  # the tokens that the climate brings


class TraitRule(Record):
    bit: Bits  # its place in `species.traits`; the blank has none
    mechanic: I32
    copies: I16
    points: I16
    need: I16
    negative: bool


class EffectRule(Record):
    """Its kind, moment and target are numbered in effects/terms.py."""

    amount: Formula
    condition: Formula
    names: I32  # a bit for each name in either
    kind: U8
    moment: U8
    target: U8
    test_rolls: bool
    amount_rolls: bool
    test_label: U8  # dice with the same label fall alike
    amount_label: U8


class Ability(Record):
    """What a row of the traits table has beyond its mechanics."""

    count: U8
    use: U8
    moment: U8  # the one that `use` is about
    at_moment: Annotated[Row[U8], ALWAYS + 1]  # a bit for each of its effects that acts then
    effects: Annotated[Row[EffectRule], MOST_EFFECTS]
    numbers: Annotated[Row[U8], SPECIES_MECHANICS]  # by the number of a mechanic's bit


class HeadStart(Record):
    cards: I16
    species: I16
    points: I16


class PlantRule(Record):
    mechanic: U8
    starts: U8
    most: U8
    shelters: U8
    hunters: bool  # whether carnivores may eat from it
    grows: Annotated[Row[I16], 4]  # what 0, 1, 2, and 3 or more food become; -1 if it stays


class Dice(Record):
    count: U8
    sides: U8
    bonus: I16
    mean: float  # a roll below 0 counts as 0


class Pile(Record):
    """Cards before the shuffle."""

    size: I16
    rows: Annotated[Row[U8], MOST_CARDS]
    labels: Annotated[Row[int], MOST_CARDS]  # from the name and copy, so no other row moves a card


class Rules(Record):
    """The numbers have the names and meanings of the settings."""

    starting_cards: I16
    starting_species: I16
    animal_need: U8
    animal_points: I16
    cards_per_animal: U8
    extra_cards: I16
    fresh_start_cards: I16
    most_turns: I16
    must_eat: bool
    food_per_kill: U8
    scavenger_food: U8
    running_escapes_on: U8
    grazing_food: U8
    bark_beetle_food: U8
    extremophile_cards: U8
    budding_animals: U8
    parasites_to_kill: U8
    parasite_deaths: U8
    dice: Annotated[Row[Dice], 3]  # by token

    divergence: bool
    inherited_traits_score: bool
    r_strategy_species: U8

    plantarium: bool
    plants_at_start: U8
    plants_each_turn: U8
    most_plants: U8
    tree_shelters: U8
    spiky_shelters: U8
    nutritious_food: U8
    mycorrhiza_food: U8
    honey_cards: U8
    fungus_food: U8
    carnivorous_food: U8

    has_effects: bool
    # These are sets of rows, like `species.traits`.
    numbered: Bits  # with numbers of their own
    uneven: Bits  # with several mechanics, or a need below 0
    at_moment: Annotated[Row[Bits], ALWAYS + 1]
    with_effect: Annotated[Row[Bits], len(EFFECTS)]

    trait_count: U8
    traits: Annotated[Row[TraitRule], MOST_TRAITS + 1]
    plants: Annotated[Row[PlantRule], MOST_PLANT_ROWS + 2]
    cards: Pile
    plant_cards: Pile
    head_starts: Annotated[Row[HeadStart], MOST_PLAYERS]
    abilities: Annotated[Row[Ability], MOST_TRAITS + 1]  # by row. The blank has the usual numbers
    steps: Steps
