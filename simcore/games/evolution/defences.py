"""Who can attack whom. A hunter is given by its mechanics, so that a plant can be one with none."""

from simcore.engine.primitives import count_bits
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
from simcore.games.evolution.state import Animal, Species, View, having


def can_reach(hunter: int, prey: Species, surprised: bool = False) -> bool:
    """Whether the prey has an exposed animal, and its traits allow the attack."""
    out_of_reach = (prey.unsheltered == 0) | prey.hiding
    on_land = (hunter & SWIMMING != 0) & (prey.mechanics & SWIMMING == 0)  # swimmers hunt only swimmers
    undone = int(is_defective(prey, surprised))  # defects undo one barrier
    return (not out_of_reach) & (not on_land) & (count_bits(barriers_against(hunter, prey)) <= undone)


def barriers_against(hunter: int, prey: Species) -> int:
    """Those of the prey's traits that stop this hunter."""
    answered = hunter & (SWIMMING | HIGH_BODY_WEIGHT)
    answered |= CAMOUFLAGE if hunter & SHARP_VISION else 0
    answered |= BURROWING if prey.hungry_unsheltered > 0 else 0  # only fed animals burrow
    return prey.mechanics & BARRIERS & ~answered


def within_reach(view: View, hunter: int, word: int) -> int:
    """`can_reach`, asked of 64 species at once: one word of the group that this hunter could attack."""
    groups, swimmers = view.groups, having(view, SWIMMING)[word]
    in_reach = groups.unsheltered[word] & ~groups.hiding[word] & (swimmers | unless(hunter, SWIMMING))
    in_water = swimmers & unless(hunter, SWIMMING)
    too_heavy = having(view, HIGH_BODY_WEIGHT)[word] & unless(hunter, HIGH_BODY_WEIGHT)
    unseen = having(view, CAMOUFLAGE)[word] & unless(hunter, SHARP_VISION)
    burrowed = having(view, BURROWING)[word] & ~groups.hungry_unsheltered[word]
    once, twice = in_water, 0  # how often each is stopped
    for barrier in (too_heavy, unseen, burrowed):
        once, twice = once | barrier, twice | once & barrier
    return in_reach & ~twice & (~once | having(view, DEVELOPMENT_DEFECTS)[word])


def unless(hunter: int, mechanic: int) -> int:
    """Every species, or none if the hunter has the mechanic."""
    return 0 if hunter & mechanic else -1


def is_defective(prey: Species, surprised: bool) -> bool:
    """A species that a plant strikes as it eats counts as having development defects."""
    return surprised | (prey.mechanics & DEVELOPMENT_DEFECTS != 0)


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
