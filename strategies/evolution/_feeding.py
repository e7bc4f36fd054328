"""How `balanced` judges the actions of the feeding phase. It takes them kind by kind, as they are listed."""

from collections.abc import Callable

from simcore.kit import Record, Row, Weights, kind_of, local, outlined, subject_of, target_of
from simcore.kit.evolution import (
    AIM_PLANT,
    ATTACK,
    DRAIN_HOST,
    EAT,
    GRAZE,
    LOSE_ANIMAL,
    LOSING,
    MIMICKING,
    OBLIGATE_CARNIVORE,
    PARASITE,
    PASS,
    POISONOUS,
    REDIRECT,
    SHELTER,
    View,
    can_eat,
    eats_shelters,
    has,
    is_threatened,
    species_of,
)

from ._plants import aiming_worth, draining_worth, plant_grazing_worth, plant_meal_worth
from ._stakes import chance_of_kill, food_worth, kill_worth, loss, stake

NEVER = -1e9
Judge = Callable[[View, int, Weights], float]  # what an action is worth


class Choice(Record):
    place: int  # how far down the list it has looked
    action: int  # the best so far
    worth: float


def choose_feeding(view: View, actions: Row[int], weights: Weights) -> int:
    choice = local(Choice)
    choice.action, choice.worth = actions[0], NEVER
    if view.stage == LOSING:
        weigh(choice, view, actions, weights, LOSE_ANIMAL, victim_worth)
    elif view.stage == MIMICKING:
        weigh(choice, view, actions, weights, REDIRECT, decoy_worth)
    elif view.rules.plantarium:
        weigh_go_on_plants(choice, view, actions, weights)
    else:
        weigh_go(choice, view, actions, weights, grazing_worth, eating_worth)
    last = actions[len(actions) - 1]
    return last if (kind_of(last) == PASS) & (choice.worth < 0) else choice.action


def weigh_go(
    choice: Choice, view: View, actions: Row[int], weights: Weights, graze: Judge, eat: Judge
) -> None:
    weigh(choice, view, actions, weights, GRAZE, graze)
    if choice.worth > 0:  # grazing doesn't use up the go, so nothing competes with it
        choice.place = len(actions)
        return
    choice.worth = NEVER
    weigh(choice, view, actions, weights, EAT, eat)
    weigh(choice, view, actions, weights, ATTACK, attack_worth)
    weigh(choice, view, actions, weights, SHELTER, shelter_worth)
    weigh(choice, view, actions, weights, PARASITE, parasite_worth)


@outlined
def weigh_go_on_plants(choice: Choice, view: View, actions: Row[int], weights: Weights) -> None:
    weigh_go(choice, view, actions, weights, plant_grazing_worth, plant_meal_worth)
    weigh(choice, view, actions, weights, AIM_PLANT, aiming_worth)
    weigh(choice, view, actions, weights, DRAIN_HOST, draining_worth)


def weigh(choice: Choice, view: View, actions: Row[int], weights: Weights, kind: int, judge: Judge) -> None:
    """Look at the next actions, as long as they are of this kind, and keep the best."""
    place, best, most = choice.place, choice.action, choice.worth
    while place < len(actions) and kind_of(actions[place]) == kind:
        action = actions[place]
        worth = judge(view, action, weights)
        if worth > most:
            best, most = action, worth
        place += 1
    choice.place, choice.action, choice.worth = place, best, most


def grazing_worth(view: View, action: int, weights: Weights) -> float:
    """Good if the bank holds more than this player can use in the goes that it will get."""
    wanted = 0
    for number in species_of(view, view.seat):
        species = view.species[number]
        wanted += species.hungry * species.need * can_eat(species)
    return weights.graze + (view.food - (wanted - 1) * view.players - 2.5 if wanted else 1.0)


def eating_worth(view: View, action: int, weights: Weights) -> float:
    return weights.eat + food_worth(view, view.species[subject_of(action)], 1, view.food)


def attack_worth(view: View, action: int, weights: Weights) -> float:
    hunter, prey = view.species[subject_of(action)], view.species[target_of(action)]
    filling = has(hunter, OBLIGATE_CARNIVORE) | (hunter.need <= view.rules.food_per_kill)
    meal = stake(view, hunter) * (0.5 + 0.5 * filling)
    # Poison costs the attacker its life, unless it would have starved anyway.
    meal *= 1 - has(prey, POISONOUS) * (1 + (view.food > 0))
    return weights.attack + (meal + kill_worth(view, prey, weights)) * chance_of_kill(view, prey)


def shelter_worth(view: View, action: int, weights: Weights) -> float:
    species = view.species[subject_of(action)]
    if eats_shelters(species):
        return weights.eat + food_worth(view, species, view.rules.bark_beetle_food, view.food + view.shelters)
    saved = loss(view, species) * is_threatened(view, species) / species.unsheltered
    return weights.shelter + weights.caution * saved


def parasite_worth(view: View, action: int, weights: Weights) -> float:
    """Parasites kill only where they are most, and only in a species that survives its hunger."""
    species = view.species[subject_of(action)]
    survives = (species.hungry < species.population) | (view.food > 0)
    return weights.parasite + weights.infesting * ((loss(view, species) + species.parasites) * survives)


def decoy_worth(view: View, action: int, weights: Weights) -> float:
    decoy = view.species[target_of(action)]
    return has(decoy, POISONOUS) + (decoy.hungry > 0) - loss(view, decoy) * chance_of_kill(view, decoy)


def victim_worth(view: View, action: int, weights: Weights) -> float:
    """Give up an animal that is poisoned anyway, or else the one with least food."""
    animal = view.animals[target_of(action)]
    return 1.0 if animal.poisoned else 0.5 * animal.attacked - animal.food
