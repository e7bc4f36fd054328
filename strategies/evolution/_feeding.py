"""How `balanced` judges the actions of the feeding phase."""

from simcore.kit import Row, Weights, kind_of, subject_of, target_of
from simcore.kit.evolution import (
    ATTACK,
    EAT,
    GRAZE,
    LOSE_ANIMAL,
    MIMICRY,
    OBLIGATE_CARNIVORE,
    PARASITE,
    PASS,
    POISONOUS,
    REDIRECT,
    RUNNING,
    SHELTER,
    SWIMMING,
    Species,
    View,
    can_eat,
    can_hunt,
    can_reach,
    eats_shelters,
    has,
    hunger,
    species_of,
)

NEVER = -1e9
UNKNOWN = -1
# The most points that a shelter or a parasite is taken to decide. It spares weighing them against a meal.
CEILING = 8


def choose_feeding(view: View, actions: Row[int], weights: Weights) -> int:
    if kind_of(actions[0]) == GRAZE and weights.graze + food_left_to_rivals(view) > 0:
        return actions[0]  # grazing doesn't use up the go
    hunters = UNKNOWN
    best, most = actions[0], NEVER
    for action in actions:
        kind = kind_of(action)
        if kind == PARASITE and most >= weights.parasite + abs(weights.infesting) * CEILING:
            continue
        species = view.species[subject_of(action)]
        if kind == PARASITE:
            worth = weights.parasite + weights.infesting * min(parasite_harm(view, species), CEILING)
        elif kind == EAT:
            worth = weights.eat + food_worth(view, species, 1, view.food)
        elif kind == ATTACK:
            worth = weights.attack + attack_worth(view, species, view.species[target_of(action)], weights)
        elif kind == SHELTER and eats_shelters(species):
            supply = view.food + view.shelters
            worth = weights.eat + food_worth(view, species, view.rules.bark_beetle_food, supply)
        elif kind == SHELTER:
            if most >= weights.shelter + abs(weights.caution) * CEILING:
                continue
            if hunters == UNKNOWN:
                hunters = rival_hunters(view)
            worth = weights.shelter + weights.caution * min(
                threatened_points(view, species, hunters), CEILING
            )
        elif kind == REDIRECT:
            worth = decoy_worth(view, view.species[target_of(action)])
        elif kind == LOSE_ANIMAL:
            animal = view.animals[target_of(action)]
            worth = 1.0 if animal.poisoned else 0.5 * animal.attacked - animal.food
        else:
            worth = 0.0 if kind == PASS else NEVER
        if worth > most:
            best, most = action, worth
    return best


def stake(view: View, species: Species) -> int:
    """The points that hang on feeding one more animal: the first one fed also saves the traits."""
    return view.rules.animal_points + species.points * (species.hungry == species.population)


def loss(view: View, species: Species) -> int:
    """The points that one animal's death costs: the last one takes the traits with it."""
    return view.rules.animal_points + species.points * (species.population == 1)


def food_worth(view: View, species: Species, food: int, supply: int) -> float:
    """A share of the stake, or nothing if rivals will empty the supply before the animal is fed."""
    lacking = hunger(view, species)
    if lacking <= food:
        return stake(view, species)
    in_reach = (lacking - food) * view.players < supply + view.players - 1
    return stake(view, species) * food / lacking * in_reach


def parasite_harm(view: View, species: Species) -> int:
    """Parasites kill only where they are most, and only in a species that survives its hunger."""
    doomed = (species.hungry == species.population) & (view.food == 0)
    return (loss(view, species) + species.parasites) * (not doomed)


def rival_hunters(view: View) -> int:
    """The mechanics, together, of the rivals' species that can still attack."""
    mechanics = 0
    for seat in range(view.players):
        if seat != view.seat:
            for number in species_of(view, seat):
                mechanics |= view.species[number].mechanics * can_hunt(view.species[number])
    return mechanics


def threatened_points(view: View, species: Species, hunters: int) -> float:
    # Swimming limits a hunter too, but here it stands for several, of which one may not swim.
    hunter = hunters & (~SWIMMING | species.mechanics)
    return loss(view, species) / species.unsheltered if hunters and can_reach(hunter, species) else 0.0


def attack_worth(view: View, hunter: Species, prey: Species, weights: Weights) -> float:
    filling = has(hunter, OBLIGATE_CARNIVORE) or hunger(view, hunter) <= view.rules.food_per_kill
    meal = stake(view, hunter) * (1.0 if filling else 0.5)
    if has(prey, POISONOUS):
        meal = -meal * (view.food > 0)  # with nothing else to eat, it would have starved anyway
    return (meal + kill_worth(view, prey, weights)) * chance_of_kill(view, prey)


def kill_worth(view: View, prey: Species, weights: Weights) -> float:
    """A rival's loss is a gain. An animal that is going to starve is little loss to anyone."""
    starving = (prey.hungry > 0) & (view.food == 0)
    points = loss(view, prey) * (0.25 if starving else 1.0)
    if prey.owner == view.seat:
        return -points - 1
    return weights.spite * points * (0.5 if has(prey, MIMICRY) else 1.0)


def chance_of_kill(view: View, prey: Species) -> float:
    return (view.rules.running_escapes_on - 1) / 6 if has(prey, RUNNING) else 1.0


def decoy_worth(view: View, decoy: Species) -> float:
    return has(decoy, POISONOUS) + (decoy.hungry > 0) - loss(view, decoy) * chance_of_kill(view, decoy)


def food_left_to_rivals(view: View) -> float:
    """Above 0 if the bank holds more than this player can use, or more than it can get its turn at."""
    wanted = 0
    for number in species_of(view, view.seat):
        species = view.species[number]
        wanted += species.hungry * species.need * can_eat(species)
    return view.food - (wanted - 1) * view.players - 1.5 if wanted else 1.0
