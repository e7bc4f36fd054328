"""What plants add to the options of a go in the feeding phase."""

from simcore.engine.actions import make_action
from simcore.engine.groups import Members
from simcore.engine.records import Row
from simcore.games.evolution.actions import AIM_PLANT, DRAIN_HOST, EAT, GRAZE, offer
from simcore.games.evolution.defences import whole_table, within_reach
from simcore.games.evolution.effects.standing import without
from simcore.games.evolution.effects.terms import SAFE
from simcore.games.evolution.listing import offer_targets
from simcore.games.evolution.plantarium.carnivorous import NO_TRAITS, is_armed
from simcore.games.evolution.plantarium.meals import can_drain
from simcore.games.evolution.plantarium.plants import list_meals
from simcore.games.evolution.state import View, living_plants


def list_plants(view: View, actions: Row[int], count: int, kind: int, species: int) -> int:
    """Traits limit only eating: any species may graze where there is food, and take any shelter."""
    if kind == EAT:
        return list_meals(view, actions, count, species)
    for number in living_plants(view):
        plant = view.plants[number]
        tokens = plant.food if kind == GRAZE else plant.shelters
        count = offer(actions, count, make_action(kind, species, number), tokens > 0)
    return count


def list_uses_of_plants(
    view: View, actions: Row[int], count: int, everyone: Members, with_effects: bool
) -> int:
    """A player may aim a carnivorous plant, or feed a parasitic one."""
    for number in living_plants(view):
        if is_armed(view, view.plants[number]):
            prey = everyone & within_reach(NO_TRAITS, whole_table(view))
            if with_effects:
                prey = without(view, prey, SAFE)
            count = offer_targets(actions, count, AIM_PLANT, number, prey)
    for number in living_plants(view):
        count = offer(actions, count, make_action(DRAIN_HOST, number), can_drain(view, view.plants[number]))
    return count
