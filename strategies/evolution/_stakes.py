"""What is at stake in the feeding phase, in points, as `balanced` reckons it."""

from simcore.kit import Weights
from simcore.kit.evolution import MIMICRY, RUNNING, Species, View, has, hunger, own_number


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
    eighths = loss(view, prey) * (2 if starving else 8)  # whole numbers are quicker
    is_own = prey.owner == view.seat
    counted = -eighths - 8 if is_own else eighths >> has(prey, MIMICRY)
    return counted * (0.125 if is_own else 0.125 * weights.spite)


def chance_of_kill(view: View, prey: Species) -> float:
    catching = 1 - (7 - own_number(view, prey, RUNNING, view.rules.running_escapes_on)) * (1 / 6)
    return catching if has(prey, RUNNING) else 1.0
