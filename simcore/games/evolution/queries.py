"""Questions that strategies ask of a view, and that the rules themselves don't need."""

from simcore.games.evolution.animals import can_hunt, next_to_eat
from simcore.games.evolution.defences import can_reach
from simcore.games.evolution.effects.standing import is_safe
from simcore.games.evolution.rules import FOOD
from simcore.games.evolution.state import Species, View, species_of


def has(species: Species, mechanics: int) -> bool:
    """Whether it has any of these, as in `has(species, CARNIVORE | SCAVENGER)`."""
    return species.mechanics & mechanics != 0


def appetite(view: View, seat: int) -> int:
    """The food that all of a player's animals need in a turn."""
    total = 0
    for number in species_of(view, seat):
        total += view.species[number].need * view.species[number].population
    return total


def expected_food(view: View) -> float:
    """In development, the food that the whole table can expect this turn."""
    return view.food if view.rules.plantarium else view.rules.dice[FOOD].mean


def hunger(view: View, species: Species) -> int:
    """In feeding, the food that the species' next animal to eat still lacks; 0 if all are fed."""
    return species.need - view.animals[next_to_eat(view, species)].food if species.hungry else 0


def can_attack(view: View, hunter: int, prey: int) -> bool:
    """In feeding, whether one species, by its number, could attack another now."""
    species = view.species[hunter]
    alive = species.population > 0 and view.species[prey].population > 0
    able = alive and hunter != prey and can_hunt(species) and can_reach(species.mechanics, view.species[prey])
    return able and not is_safe(view, view.species[prey], hunter)


def is_threatened(view: View, species: Species) -> bool:
    """In feeding, whether a rival of its owner has a hunter that could attack it now."""
    threatened = False
    for hunter in view.groups.hunters - view.groups.owned[species.owner]:
        threatened |= can_reach(view.species[hunter].mechanics, species) & (
            not is_safe(view, species, hunter)
        )
    return threatened
