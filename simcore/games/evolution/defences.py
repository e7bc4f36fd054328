"""Who can attack whom. A hunter is given by its mechanics, so that a plant can be one with none.

The rule is `within_reach`. It is asked of the whole table to list attacks, and of one species by `can_reach`.
"""

from typing import NamedTuple

from simcore.engine.groups import Members, everyone_if
from simcore.games.evolution.mechanics import (
    BURROWING,
    CAMOUFLAGE,
    DEVELOPMENT_DEFECTS,
    HIGH_BODY_WEIGHT,
    MIMICRY,
    POISONOUS,
    RUNNING,
    SHARP_VISION,
    SWIMMING,
)
from simcore.games.evolution.state import Animal, Species, View, having


class Prey(NamedTuple):
    """Of the species that a hunter is looking at, those that..."""

    unsheltered: Members  # have an unsheltered animal
    hungry_unsheltered: Members  # have one that is hungry too
    hiding: Members  # are shy, and were attacked already
    swimming: Members
    heavy: Members
    camouflaged: Members
    burrowing: Members
    defective: Members


def within_reach(hunter: int, prey: Prey) -> Members:
    """The species that this hunter may attack."""
    on_land = everyone_if(hunter & SWIMMING) - prey.swimming  # a swimmer never attacks these
    stopped = stopped_twice = everyone_if(False)
    for _, protected in barriers(hunter, prey):
        stopped, stopped_twice = stopped | protected, stopped_twice | stopped & protected
    safe = stopped_twice | (stopped - prey.defective)  # development defects undo one barrier
    return prey.unsheltered - prey.hiding - on_land - safe


def barriers(hunter: int, prey: Prey) -> tuple[tuple[int, Members], ...]:
    """Each trait that can stop an attack, with the species that it protects from this hunter."""
    return (
        (SWIMMING, prey.swimming - everyone_if(hunter & SWIMMING)),
        (HIGH_BODY_WEIGHT, prey.heavy - everyone_if(hunter & HIGH_BODY_WEIGHT)),
        (CAMOUFLAGE, prey.camouflaged - everyone_if(hunter & SHARP_VISION)),
        (BURROWING, prey.burrowing - prey.hungry_unsheltered),  # only fed animals burrow
    )


def ignored_defence(hunter: int, species: Species, surprised: bool = False) -> int:
    """What defects undo: the one barrier in the way, or else the first of running, mimicry and poisonous."""
    prey = one_species(species, surprised)
    if prey.defective:
        for trait, protected in barriers(hunter, prey):
            if protected:
                return trait
        for trait in (RUNNING, MIMICRY, POISONOUS):
            if species.mechanics & trait:
                return trait
    return 0


def is_exposed(prey: Species, animal: Animal, ignored: int) -> bool:
    """Unsheltered, and not a fed burrower."""
    burrowed = (prey.mechanics & ~ignored & BURROWING != 0) & (animal.food == prey.need)
    return not (animal.sheltered | burrowed)


def can_reach(hunter: int, prey: Species, surprised: bool = False) -> bool:
    """Whether the prey has an exposed animal, and its traits allow the attack."""
    return bool(within_reach(hunter, one_species(prey, surprised)))


def whole_table(view: View) -> Prey:
    return Prey(
        unsheltered=view.groups.unsheltered,
        hungry_unsheltered=view.groups.hungry_unsheltered,
        hiding=view.groups.hiding,
        swimming=having(view, SWIMMING),
        heavy=having(view, HIGH_BODY_WEIGHT),
        camouflaged=having(view, CAMOUFLAGE),
        burrowing=having(view, BURROWING),
        defective=having(view, DEVELOPMENT_DEFECTS),
    )


def one_species(species: Species, surprised: bool) -> Prey:
    """As if all were like it. One that a plant surprises as it eats counts as having development defects."""
    return Prey(
        unsheltered=everyone_if(species.unsheltered),
        hungry_unsheltered=everyone_if(species.hungry_unsheltered),
        hiding=everyone_if(species.hiding),
        swimming=everyone_if(species.mechanics & SWIMMING),
        heavy=everyone_if(species.mechanics & HIGH_BODY_WEIGHT),
        camouflaged=everyone_if(species.mechanics & CAMOUFLAGE),
        burrowing=everyone_if(species.mechanics & BURROWING),
        defective=everyone_if(species.mechanics & DEVELOPMENT_DEFECTS | surprised),
    )
