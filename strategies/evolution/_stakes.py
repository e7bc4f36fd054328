"""What is at stake in the feeding phase, in points, as `balanced` reckons it."""

from simcore.kit import Weights
from simcore.kit.evolution import MIMICRY, RUNNING, Species, View, has, hunger


def stake(view: View, species: Species) -> int:
    """The points that hang on feeding one more animal: the first one fed also saves the traits."""
    return view.rules.animal_points + species.points * (species.hungry == species.population)


def loss(view: View, species: Species) -> int:
    """The points that one animal's death costs: the last one takes the traits with it."""
    return view.rules.animal_points + species.points * (species.population == 1)


def food_worth(view: View, species: Species, food: int, supply: int) -> float:
    """A share of the stake, or nothing if rivals will empty the supply before the animal is fed."""
    lacking = max(hunger(view, species), food, 1)
    in_reach = (lacking - food) * view.players < supply + view.players - 1
    return stake(view, species) * food * in_reach / lacking


def kill_worth(view: View, prey: Species, weights: Weights) -> float:
    """A rival's loss is a gain. An animal that is going to starve is little loss to anyone."""
    starving = (prey.hungry > 0) & (view.food == 0)
    points = loss(view, prey) * (1 - 0.75 * starving)
    gain = weights.spite * points * (1 - 0.5 * has(prey, MIMICRY))
    return -points - 1 if prey.owner == view.seat else gain


def chance_of_kill(view: View, prey: Species) -> float:
    return 1 - has(prey, RUNNING) * (7 - view.rules.running_escapes_on) * (1 / 6)
