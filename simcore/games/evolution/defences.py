"""Who can attack whom. A hunter is given by its mechanics, so that a plant can be one with none."""

from simcore.games.evolution.mechanics import (
    BARRIERS,
    BURROWING,
    CAMOUFLAGE,
    DEVELOPMENT_DEFECTS,
    HIGH_BODY_WEIGHT,
    REACTIONS,
    SHARP_VISION,
    SWIMMING,
)
from simcore.games.evolution.state import Animal, Species


def barriers(hunter: int, prey: Species) -> int:
    """The prey's traits that stop this hunter. Burrowing does when every unsheltered animal is fed."""
    answered = hunter & (SWIMMING | HIGH_BODY_WEIGHT)
    answered |= CAMOUFLAGE if hunter & SHARP_VISION else 0
    answered |= BURROWING if prey.hungry_unsheltered > 0 else 0
    return prey.mechanics & BARRIERS & ~answered


def is_defective(prey: Species, surprised: bool) -> bool:
    """A species that a plant strikes as it eats counts as having development defects."""
    return surprised | (prey.mechanics & DEVELOPMENT_DEFECTS != 0)


def can_reach(hunter: int, prey: Species, surprised: bool = False) -> bool:
    """Whether the prey has an exposed animal, and its traits allow the attack."""
    stopping = barriers(hunter, prey)
    stopping &= stopping - int(is_defective(prey, surprised))  # with defects, less one of them
    stopping |= hunter & SWIMMING & ~prey.mechanics  # a swimmer hunts only swimmers
    return (stopping == 0) & (prey.unsheltered > 0) & (not prey.hiding)


def ignored_defence(hunter: int, prey: Species, surprised: bool = False) -> int:
    """What defects undo: the one barrier in the way, or else the first of running, mimicry and poisonous."""
    if not is_defective(prey, surprised):
        return 0
    stopping = barriers(hunter, prey)
    reactions = prey.mechanics & REACTIONS
    return stopping if stopping else reactions & -reactions


def is_exposed(prey: Species, animal: Animal, ignored: int) -> bool:
    """Unsheltered, and not a fed burrower."""
    burrowed = (prey.mechanics & ~ignored & BURROWING != 0) & (animal.food == prey.need)
    return not (animal.sheltered | burrowed)
