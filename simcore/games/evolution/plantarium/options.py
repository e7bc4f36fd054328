"""What a player may do in a go of the feeding phase, when eating, grazing and sheltering name a plant."""

from simcore.engine.actions import make_action
from simcore.engine.primitives import outlined
from simcore.engine.records import Row
from simcore.games.evolution.actions import (
    AIM_PLANT,
    ATTACK,
    DRAIN_HOST,
    GRAZE,
    PARASITE,
    PASS,
    SHELTER,
    offer,
)
from simcore.games.evolution.defences import whole_table, within_reach
from simcore.games.evolution.feeding_options import prey_of, ready_to_graze
from simcore.games.evolution.listing import MANY, offer_each, offer_targets
from simcore.games.evolution.plantarium.carnivorous import NO_TRAITS, is_armed
from simcore.games.evolution.plantarium.meals import can_drain
from simcore.games.evolution.plantarium.plants import has_food_for, list_meals
from simcore.games.evolution.state import View, living_plants


@outlined
def list_feeding_on_plants(view: View, actions: Row[int]) -> int:
    groups, mine = view.groups, view.groups.owned[view.seat]
    count = 0
    for grazer in mine & ready_to_graze(view):
        count = list_plants(view, actions, count, GRAZE, grazer)
    before = count
    for eater in mine & groups.eaters:
        count = list_meals(view, actions, count, eater)
    must_act = count > before and view.rules.must_eat
    for hunter in mine & groups.hunters:
        prey = prey_of(view, hunter)
        count = offer_targets(actions, count, ATTACK, hunter, prey)
        must_act |= bool(prey) and not has_food_for(view, view.species[hunter])  # instinct
    if view.shelters > 0:
        for species in mine & groups.unsheltered:
            count = list_plants(view, actions, count, SHELTER, species)
    if view.parasites > 0:
        count = offer_each(actions, count, PARASITE, groups.living - mine, MANY)
    for number in living_plants(view):
        if is_armed(view, view.plants[number]):
            prey = within_reach(NO_TRAITS, whole_table(view))
            count = offer_targets(actions, count, AIM_PLANT, number, prey)
    for number in living_plants(view):
        count = offer(actions, count, make_action(DRAIN_HOST, number), can_drain(view, view.plants[number]))
    return offer(actions, count, make_action(PASS), not must_act)


def list_plants(view: View, actions: Row[int], count: int, kind: int, species: int) -> int:
    """Any species may graze any plant that has food, and shelter at any that has a shelter."""
    for number in living_plants(view):
        plant = view.plants[number]
        tokens = plant.food if kind == GRAZE else plant.shelters
        count = offer(actions, count, make_action(kind, species, number), tokens > 0)
    return count
