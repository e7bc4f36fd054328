"""How `balanced` judges what only Plantarium brings."""

from simcore.kit import Weights, outlined, subject_of, target_of
from simcore.kit.evolution import (
    AQUATIC,
    HONEY,
    MEDICINAL,
    POISONOUS,
    ROOT_VEGETABLE,
    TREE,
    Plant,
    View,
    can_eat,
    has,
    largest_deck,
    may_eat,
    meal_size,
    revealed_trait,
    species_of,
    would_strike,
)

from ._stakes import chance_of_kill, food_worth, kill_worth, loss

EXCLUSIVE = AQUATIC | ROOT_VEGETABLE | TREE  # they keep most species from a plant


@outlined
def placing_worth(view: View, action: int) -> float:
    """A plant trait goes where it helps this player's animals more than the rivals', or hurts them less."""
    plant, mechanic = view.plants[subject_of(action)], revealed_trait(view).mechanic
    gain = edge(view, plant, mechanic)
    return plant.food * (gain - edge(view, plant, 0) if mechanic & EXCLUSIVE else gain + 0.01)


@outlined
def edge(view: View, plant: Plant, more_traits: int) -> float:
    """The share of this player's animals that could eat from the plant, less the rivals' mean share."""
    total = 0.0
    for seat in range(view.players):
        animals, admitted = 0, 0
        for number in species_of(view, seat):
            species = view.species[number]
            animals += species.population
            admitted += species.population * may_eat(view, species, plant, more_traits)
        total += admitted / max(animals, 1) * (1 if seat == view.seat else -1 / (view.players - 1))
    return total


def plant_meal_worth(view: View, action: int, weights: Weights) -> float:
    species, plant = view.species[subject_of(action)], view.plants[target_of(action)]
    worth = weights.eat + food_worth(view, species, meal_size(view, species, plant), view.food)
    if would_strike(view, plant, species):
        worth -= loss(view, species)
    if plant.traits & HONEY and largest_deck(view) != view.seat and not view.last_turn:
        worth += 1
    if plant.traits & MEDICINAL:
        worth -= 0.1 * species.trait_count
    # Leave for later the food that few others can reach, and a plant's last, without which it dies.
    return worth - 0.2 * (plant.traits & EXCLUSIVE != 0) - 0.1 * (plant.food == 1)


@outlined
def is_wanted(view: View, plant: Plant) -> bool:
    """Whether this player has a hungry species that may eat from the plant."""
    for number in species_of(view, view.seat):
        if can_eat(view.species[number]) and may_eat(view, view.species[number], plant):
            return True
    return False


def plant_grazing_worth(view: View, action: int, weights: Weights) -> float:
    """Destroy only food that is of no use to this player."""
    return weights.graze + (-2.0 if is_wanted(view, view.plants[target_of(action)]) else 1.0)


def aiming_worth(view: View, action: int, weights: Weights) -> float:
    prey = view.species[target_of(action)]
    kills_plant = has(prey, POISONOUS) and not view.last_turn
    return weights.aim_plant + (kill_worth(view, prey, weights) - 0.2 * kills_plant) * chance_of_kill(
        view, prey
    )


def draining_worth(view: View, action: int, weights: Weights) -> float:
    """Worth a go if it moves food within this player's reach."""
    plant = view.plants[subject_of(action)]
    reaches = is_wanted(view, plant) and not is_wanted(view, view.plants[plant.host])
    return weights.drain_host + (2.0 if reaches else -1.0)
