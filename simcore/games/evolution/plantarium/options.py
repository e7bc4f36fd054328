"""What a player may do in a go of the feeding phase, when eating, grazing and sheltering name a plant."""

from simcore.engine.actions import make_action
from simcore.engine.primitives import bits, outlined
from simcore.engine.records import Row
from simcore.games.evolution.actions import AIM_PLANT, DRAIN_HOST, GRAZE, PASS, SHELTER, offer
from simcore.games.evolution.defences import within_reach
from simcore.games.evolution.feeding_options import list_hosts, list_prey, ready_to_graze
from simcore.games.evolution.groups import WORD, words_for
from simcore.games.evolution.listing import offer_targets
from simcore.games.evolution.plantarium.carnivorous import NO_TRAITS, is_armed
from simcore.games.evolution.plantarium.meals import can_drain
from simcore.games.evolution.plantarium.plants import has_food_for, list_meals
from simcore.games.evolution.state import View, living_plants


@outlined
def list_feeding_on_plants(view: View, actions: Row[int]) -> int:
    groups, mine = view.groups, view.groups.owned[view.seat]
    words, count = words_for(view.species_born), 0
    for word in range(words):
        for bit in bits(mine[word] & ready_to_graze(view, word)):
            count = list_plants(view, actions, count, GRAZE, word * WORD + bit)
    before = count
    for word in range(words):
        for bit in bits(mine[word] & groups.eaters[word]):
            count = list_meals(view, actions, count, word * WORD + bit)
    must_act = count > before and view.rules.must_eat
    for word in range(words):
        for bit in bits(mine[word] & groups.hunters[word]):
            before, hunter = count, word * WORD + bit
            count = list_prey(view, actions, count, hunter, words)
            must_act |= count > before and not has_food_for(view, view.species[hunter])  # instinct
    for word in range(words if view.shelters > 0 else 0):
        for bit in bits(mine[word] & groups.unsheltered[word]):
            count = list_plants(view, actions, count, SHELTER, word * WORD + bit)
    if view.parasites > 0:
        count = list_hosts(view, actions, count, words)
    for number in living_plants(view):
        if is_armed(view, view.plants[number]):
            count = list_aims(view, actions, count, number)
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


def list_aims(view: View, actions: Row[int], count: int, plant: int) -> int:
    for word in range(words_for(view.species_born)):
        count = offer_targets(actions, count, AIM_PLANT, plant, word, within_reach(view, NO_TRAITS, word))
    return count
