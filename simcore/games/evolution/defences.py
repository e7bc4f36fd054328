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

# Barriers beside the traits. Each is two bits, so that it still stands when defects undo one.
OUT_OF_REACH = 0b11 << 10  # every animal is sheltered, or the species is shy and hiding
ON_LAND = 0b11 << 12  # a swimming hunter never attacks a non-swimmer


def barriers_of(prey: Species) -> int:
    """All that could stop an attack on it now. Burrowing does when every unsheltered animal is fed."""
    barriers = prey.mechanics & BARRIERS & ~(BURROWING * (prey.hungry_unsheltered > 0))
    barriers |= ON_LAND * (prey.mechanics & SWIMMING == 0)
    return barriers | OUT_OF_REACH * ((prey.unsheltered == 0) | prey.hiding)


def barriers_against(hunter: int, prey: Species) -> int:
    """Those of the prey's barriers that this hunter has no answer to."""
    answered = SWIMMING if hunter & SWIMMING else ON_LAND
    answered |= hunter & HIGH_BODY_WEIGHT
    answered |= CAMOUFLAGE if hunter & SHARP_VISION else 0
    return prey.barriers & ~answered


def is_defective(prey: Species, surprised: bool) -> bool:
    """A species that a plant strikes as it eats counts as having development defects."""
    return surprised | (prey.mechanics & DEVELOPMENT_DEFECTS != 0)


def can_reach(hunter: int, prey: Species, surprised: bool = False) -> bool:
    """Whether the prey has an exposed animal, and its traits allow the attack."""
    stopping = barriers_against(hunter, prey)
    stopping &= stopping - int(is_defective(prey, surprised))  # with defects, less one of them
    return stopping == 0


def ignored_defence(hunter: int, prey: Species, surprised: bool = False) -> int:
    """What defects undo: the one barrier in the way, or else the first of running, mimicry and poisonous."""
    if not is_defective(prey, surprised):
        return 0
    stopping = barriers_against(hunter, prey)
    reactions = prey.mechanics & REACTIONS
    return stopping if stopping else reactions & -reactions


def is_exposed(prey: Species, animal: Animal, ignored: int) -> bool:
    """Unsheltered, and not a fed burrower."""
    burrowed = (prey.mechanics & ~ignored & BURROWING != 0) & (animal.food == prey.need)
    return not (animal.sheltered | burrowed)
