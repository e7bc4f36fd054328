"""How `balanced` judges the actions of the feeding phase. It takes them kind by kind, as they are listed."""

from simcore.kit import Record, Row, Weights, kind_of, local, make_action, outlined, subject_of, target_of
from simcore.kit.evolution import (
    AIM_PLANT,
    ATTACK,
    BARK_BEETLE,
    CARNIVORE,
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
    USING,
    Species,
    View,
    can_eat,
    eats_shelters,
    has,
    has_effects,
    is_threatened,
    own_number,
    species_of,
)

from ._effects import best_use, can_go_without
from ._plants import aiming_worth, draining_worth, plant_grazing_worth, plant_meal_worth
from ._stakes import chance_of_kill, food_worth, kill_worth, loss, stake

NEVER = -1e9


class Choice(Record):
    place: int  # how far down the list it has looked
    best: int  # the place of the best so far
    worth: float


def choose_feeding(view: View, actions: Row[int], weights: Weights) -> int:
    """The place of the best action in the list."""
    if view.stage == LOSING or view.stage == MIMICKING:
        return choose_answer(view, actions)
    if has_effects(view) and view.stage >= USING:
        last = len(actions) - 1
        return best_use(view, actions, weights, 0, last, 0.0 if kind_of(actions[last]) == PASS else NEVER)
    if view.rules.plantarium:
        return choose_go_on_plants(view, actions, weights)
    return choose_go(view, actions, weights, False)


def choose_answer(view: View, actions: Row[int]) -> int:
    choice = local(Choice)
    choice.worth = NEVER
    while is_next(choice, actions, LOSE_ANIMAL):
        weigh(choice, victim_worth(view, actions[choice.place]))
    while is_next(choice, actions, REDIRECT):
        weigh(choice, decoy_worth(view, actions[choice.place]))
    return choice.best


@outlined
def choose_go_on_plants(view: View, actions: Row[int], weights: Weights) -> int:
    return choose_go(view, actions, weights, True)


def choose_go(view: View, actions: Row[int], weights: Weights, on_plants: bool) -> int:
    choice = local(Choice)
    choice.worth = NEVER
    while is_next(choice, actions, GRAZE):
        action = actions[choice.place]
        worth = plant_grazing_worth(view, action, weights) if on_plants else grazing_worth(view, weights)
        weigh(choice, worth)
    if choice.worth > 0:  # grazing doesn't use up the go, so nothing competes with it
        return choice.best
    choice.worth = NEVER
    while is_next(choice, actions, EAT):
        action = actions[choice.place]
        worth = plant_meal_worth(view, action, weights) if on_plants else eating_worth(view, action, weights)
        weigh(choice, 0.0 if can_go_without(view, actions, subject_of(action)) else worth)
    weigh_attacks(choice, view, actions, weights)
    while is_next(choice, actions, SHELTER):
        weigh(choice, shelter_worth(view, actions[choice.place], weights, choice.worth))
    weigh_parasites(choice, view, actions, weights)
    while on_plants and is_next(choice, actions, AIM_PLANT):
        weigh(choice, aiming_worth(view, actions[choice.place], weights))
    while on_plants and is_next(choice, actions, DRAIN_HOST):
        weigh(choice, draining_worth(view, actions[choice.place], weights))
    last = len(actions) - 1
    passes = (kind_of(actions[last]) == PASS) & (choice.worth < 0)
    best = last if passes else choice.best
    if has_effects(view):
        return best_use(view, actions, weights, choice.place, best, 0.0 if passes else choice.worth)
    return best


def is_next(choice: Choice, actions: Row[int], kind: int) -> bool:
    return choice.place < len(actions) and kind_of(actions[choice.place]) == kind


def weigh(choice: Choice, worth: float) -> None:
    """Keep the next action if it is the best so far, and move on."""
    if worth > choice.worth:
        choice.best, choice.worth = choice.place, worth
    choice.place += 1


def grazing_worth(view: View, weights: Weights) -> float:
    """Good if the bank holds more than this player can use in the goes that it will get."""
    wanted = 0
    for number in species_of(view, view.seat):
        species = view.species[number]
        wanted += species.hungry * species.need * can_eat(species)
    return weights.graze + (view.food - (wanted - 1) * view.players - 2.5 if wanted else 1.0)


def eating_worth(view: View, action: int, weights: Weights) -> float:
    return weights.eat + food_worth(view, view.species[subject_of(action)], 1, view.food)


def weigh_attacks(choice: Choice, view: View, actions: Row[int], weights: Weights) -> None:
    while is_next(choice, actions, ATTACK):
        number = subject_of(actions[choice.place])
        hunter = view.species[number]
        food = own_number(view, hunter, CARNIVORE, view.rules.food_per_kill)
        filling = has(hunter, OBLIGATE_CARNIVORE) | (hunter.need <= food)
        meal = stake(view, hunter) * (1.0 if filling else 0.5)
        # Poison costs the attacker its life, unless it would have starved anyway.
        poisoned_meal = -meal if view.food > 0 else 0.0
        for action in actions[choice.place :]:
            if action != make_action(ATTACK, number, target_of(action)):
                break
            prey = view.species[target_of(action)]
            gain = (poisoned_meal if has(prey, POISONOUS) else meal) + kill_worth(view, prey, weights)
            weigh(choice, weights.attack + gain * chance_of_kill(view, prey))


def shelter_worth(view: View, action: int, weights: Weights, to_beat: float) -> float:
    species = view.species[subject_of(action)]
    if has(species, BARK_BEETLE) and eats_shelters(species):
        food = own_number(view, species, BARK_BEETLE, view.rules.bark_beetle_food)
        return weights.eat + food_worth(view, species, food, view.food + view.shelters)
    if_threatened = weights.shelter + weights.caution * (loss(view, species) / species.unsheltered)
    if max(if_threatened, weights.shelter) <= to_beat:  # it is beaten either way, so don't look for hunters
        return NEVER
    return if_threatened if is_threatened(view, species) else weights.shelter


def weigh_parasites(choice: Choice, view: View, actions: Row[int], weights: Weights) -> None:
    """They are many, so it ranks them by whole points, and weighs only the first of the best."""
    if not is_next(choice, actions, PARASITE):
        return
    liking = (weights.infesting > 0) - (weights.infesting < 0)
    best, most, end = choice.place, -(1 << 62), choice.place
    for action in actions[choice.place :]:
        if kind_of(action) != PARASITE:
            break
        rank = liking * harm(view, view.species[subject_of(action)])
        if rank > most:
            best, most = end, rank
        end += 1
    choice.place = best
    weigh(choice, weights.parasite + weights.infesting * (liking * most))
    choice.place = end


def harm(view: View, species: Species) -> int:
    """Parasites kill only where they are most, and only in a species that survives its hunger."""
    survives = species.hungry < species.population + (view.food > 0)
    return (loss(view, species) + species.parasites) * survives


def decoy_worth(view: View, action: int) -> float:
    decoy = view.species[target_of(action)]
    return has(decoy, POISONOUS) + (decoy.hungry > 0) - loss(view, decoy) * chance_of_kill(view, decoy)


def victim_worth(view: View, action: int) -> float:
    """Give up an animal that is poisoned anyway, or else the one with least food."""
    animal = view.animals[target_of(action)]
    return 1.0 if animal.poisoned else 0.5 * animal.attacked - animal.food
