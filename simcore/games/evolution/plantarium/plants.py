"""Plants: their food and shelters, and who may eat. `view.food` and `view.shelters` are their totals."""

from simcore.engine.actions import make_action
from simcore.engine.contract import note
from simcore.engine.primitives import outlined
from simcore.engine.records import Row
from simcore.games.evolution import log
from simcore.games.evolution.actions import EAT, offer
from simcore.games.evolution.mechanics import (
    AQUATIC,
    BURROWING,
    CARNIVORE,
    FUNGUS,
    HIGH_BODY_WEIGHT,
    NUTRITIOUS,
    OBLIGATE_CARNIVORE,
    ROOT_VEGETABLE,
    SPIKY,
    SWIMMING,
    TREE,
)
from simcore.games.evolution.rules import PlantRule
from simcore.games.evolution.state import NOBODY, Plant, Species, State, View, living_plants


def rule_of(view: View, plant: Plant) -> PlantRule:
    """Its row of the plants table."""
    return view.rules.plants[plant.row]


def add_plant(state: State, row: int) -> int:
    """Gives the new plant's number."""
    view = state.view
    number = view.plants_born
    view.plants_born += 1
    view.plant_row[view.plant_count] = number
    view.plant_count += 1
    plant = view.plants[number]
    plant.row = row
    plant.alive = True
    plant.food = rule_of(view, plant).starts
    refill_shelters(view, plant)
    note(state, log.PLANT_ARRIVED, NOBODY, number, row, plant.food)
    return number


def refill_shelters(view: View, plant: Plant) -> None:
    tree = view.rules.tree_shelters if plant.traits & TREE else 0
    spiky = view.rules.spiky_shelters if plant.traits & SPIKY else 0
    plant.shelters = rule_of(view, plant).shelters + tree + spiky


@outlined
def count_bank(view: View) -> None:
    view.food = 0
    view.shelters = 0
    for number in living_plants(view):
        view.food += view.plants[number].food
        view.shelters += view.plants[number].shelters


def take_food(view: View, plant: Plant, food: int) -> None:
    plant.food -= food
    view.food -= food


@outlined
def grow_to(state: State, number: int, food: int) -> None:
    """Never beyond the most that the plant holds."""
    view = state.view
    plant = view.plants[number]
    before, now = plant.food, min(food, rule_of(view, plant).most)
    if now != before:
        take_food(view, plant, before - now)
        note(state, log.PLANT_GREW, NOBODY, number, before, now)


@outlined
def feed_fungi(state: State) -> None:
    """At each animal's death, whatever its cause."""
    view = state.view
    for number in living_plants(view):
        if rule_of(view, view.plants[number]).mechanic == FUNGUS:
            grow_to(state, number, view.plants[number].food + view.rules.fungus_food)


def may_eat(view: View, species: Species, plant: Plant, more_traits: int = 0) -> bool:
    """Whether its traits let the species eat from this plant, or from the plant given more traits."""
    traits = plant.traits | more_traits
    needed = SWIMMING * (traits & AQUATIC != 0)
    needed |= BURROWING * (traits & ROOT_VEGETABLE != 0)
    needed |= HIGH_BODY_WEIGHT * (traits & TREE != 0)
    hunters_may = rule_of(view, plant).hunters | (traits & NUTRITIOUS != 0)
    refused = OBLIGATE_CARNIVORE | CARNIVORE * (not hunters_may)
    return species.mechanics & (needed | refused) == needed


def has_food_for(view: View, species: Species) -> bool:
    for number in living_plants(view):
        if view.plants[number].food > 0 and may_eat(view, species, view.plants[number]):
            return True
    return False


def list_meals(view: View, actions: Row[int], count: int, eater: int) -> int:
    for number in living_plants(view):
        plant = view.plants[number]
        allowed = (plant.food > 0) & may_eat(view, view.species[eater], plant)
        count = offer(actions, count, make_action(EAT, eater, number), allowed)
    return count
