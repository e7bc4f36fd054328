"""The plants' own turn, after extinction: the empty ones die, the rest grow, and new ones arrive."""

from simcore.engine.contract import note
from simcore.engine.groups import Group, join
from simcore.engine.primitives import local, outlined
from simcore.games.evolution import log
from simcore.games.evolution.decks import shuffle
from simcore.games.evolution.mechanics import ANNUAL, LIANA, MYCORRHIZA, PARASITIC
from simcore.games.evolution.plantarium.plants import add_plant, count_bank, grow_to, refill_shelters, rule_of
from simcore.games.evolution.state import NOBODY, PLANT_LUCK, Plant, State, View, living_plants


@outlined
def set_up_plants(state: State) -> None:
    view = state.view
    shuffle(view.rules.plant_cards, state.luck[PLANT_LUCK], state.plant_deck)
    view.plant_deck = view.rules.plant_cards.size
    bring_plants(state, view.rules.plants_at_start)


@outlined
def tend_plants(state: State) -> None:
    view, poisoned, empty = state.view, local(Group), local(Group)
    saved = local(Group)  # empty too, but linked to a plant with food
    for number in living_plants(view):
        join(poisoned, number, view.plants[number].poisoned)
    remove_plants(state, poisoned, log.POISON)
    for number in living_plants(view):
        plant = view.plants[number]
        if plant.food == 0 and plant.traits & MYCORRHIZA and view.plants[plant.partner].food > 0:
            join(saved, number)
        elif plant.food == 0 and not is_hardy(view, plant):
            join(empty, number)
    remove_plants(state, empty, log.STARVED)
    for number in living_plants(view):
        plant = view.plants[number]
        food = grown_food(view, plant) if plant.food > 0 or is_hardy(view, plant) else 0
        grow_to(state, number, max(food, view.rules.mycorrhiza_food) if number in saved else food)
        refill_shelters(view, plant)
        plant.attacked = False
    bring_plants(state, view.rules.plants_each_turn)


def is_hardy(view: View, plant: Plant) -> bool:
    """Annual and parasitic plants live on with no food."""
    return rule_of(view, plant).mechanic == ANNUAL or rule_of(view, plant).mechanic == PARASITIC


def grown_food(view: View, plant: Plant) -> int:
    rule = rule_of(view, plant)
    listed = rule.grows[min(plant.food, len(rule.grows) - 1)]
    food = plant.food if listed < 0 else listed
    return food + plants_other_than(view, LIANA) if rule.mechanic == LIANA else food


def plants_other_than(view: View, mechanic: int) -> int:
    count = 0
    for number in living_plants(view):
        count += int(rule_of(view, view.plants[number]).mechanic != mechanic)
    return count


@outlined
def remove_plants(state: State, dying: Group, cause: int) -> None:
    """Parasitic plants die with their hosts, which are older. A link ends with either of its plants."""
    view = state.view
    kept = 0
    for number in living_plants(view):
        plant = view.plants[number]
        lost_host = rule_of(view, plant).mechanic == PARASITIC and not view.plants[plant.host].alive
        if lost_host or number in dying:
            plant.alive = False
            if plant.traits & MYCORRHIZA:
                view.plants[plant.partner].traits &= ~MYCORRHIZA
            note(state, log.PLANT_DIED, NOBODY, number, log.HOST_DIED if lost_host else cause)
        else:
            view.plant_row[kept] = number
            kept += 1
    view.plant_count = kept


@outlined
def bring_plants(state: State, wanted: int) -> None:
    """While the plant deck lasts, and up to the limit, which parasitic plants are outside."""
    view = state.view
    room = view.rules.most_plants - plants_other_than(view, PARASITIC)
    for _ in range(min(wanted, room, view.plant_deck)):
        view.plant_deck -= 1
        add_plant(state, state.plant_deck[view.plant_deck])
    count_bank(view)
