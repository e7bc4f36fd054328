"""Effects that the rules ask about, and that never act: safe, immune, store, meat, and points at the end."""

from simcore.engine.groups import Group, Members, fill, leave
from simcore.engine.primitives import local, outlined, rarely, read_only
from simcore.games.evolution.effects.names import NO_DICE, ability_at, amount_of, holds
from simcore.games.evolution.effects.terms import ATTACKER_ANIMALS, END, IMMUNE, MEAT, POINTS, SAFE, STORE
from simcore.games.evolution.rules import MOST_NEED
from simcore.games.evolution.state import NOBODY, Species, View, species_of
from simcore.games.lean import extra

NONE = -(1 << 40)  # no such effect holds


def standing(view: View, number: int, effect: int, attacker: int = NOBODY) -> int:
    """The amounts of a species' effects of this kind, added up; for meat, the least. Or else NONE."""
    return _standing(read_only(view), number, effect, attacker)


@outlined
def _standing(view: View, number: int, kind: int, attacker: int) -> int:
    species, total = view.species[number], NONE
    if species.traits & view.rules.with_effect[kind] == 0 or (species.numbed and kind != POINTS):
        return NONE
    for place in range(species.trait_count):
        ability = ability_at(view, number, place)
        for effect in ability.effects[: ability.count]:
            if effect.kind != kind or effect.moment < END:
                continue
            if attacker == NOBODY and effect.names >> ATTACKER_ANIMALS:  # a plant is no species
                continue
            if holds(view, effect, number, place, attacker, NO_DICE):
                amount = amount_of(view, effect, number, place, attacker, NO_DICE)
                total = amount if total == NONE else min(total, amount) if kind == MEAT else total + amount
    return total


def without(view: View, members: Members, effect: int, attacker: int = NOBODY) -> Members:
    """Those for which this effect doesn't hold."""
    left = local(Group)
    fill(left, members)
    _drop(read_only(view), left, effect, attacker)
    return members & left


@extra
@outlined
def _drop(view: View, group: Group, effect: int, attacker: int) -> None:
    for number in group:
        leave(group, number, standing(view, number, effect, attacker) != NONE)


@extra
def is_safe(view: View, prey: Species, hunter: int) -> bool:
    """In feeding, from this species, or with NOBODY from a plant."""
    return rarely(prey.traits & view.rules.with_effect[SAFE] != 0) and _is_safe(
        read_only(view), prey.first_animal, hunter
    )


@outlined
def _is_safe(view: View, first_animal: int, hunter: int) -> bool:
    for number in view.groups.living:
        if view.species[number].first_animal == first_animal:
            return standing(view, number, SAFE, hunter) != NONE
    return False


def is_immune(view: View, number: int) -> bool:
    return standing(view, number, IMMUNE) != NONE


def store_size(view: View, number: int) -> int:
    return min(max(standing(view, number, STORE), 0), MOST_NEED)


def room_in_store(view: View, number: int) -> int:
    return max(store_size(view, number) - view.pasts[number].stored, 0)


@extra
def meal_from(view: View, prey: int, hunter: int, usual: int) -> int:
    """The food that one of its animals gives."""
    meat = standing(view, prey, MEAT, hunter)
    return usual if meat == NONE else max(meat, 0)


@extra
def end_points(view: View, number: int) -> int:
    """What a species' effects would score if the game ended now."""
    points = standing(view, number, POINTS)
    return 0 if points == NONE else points


@extra
@outlined
def end_points_of(view: View, seat: int) -> int:
    total = 0
    for number in species_of(view, seat):
        total += end_points(view, number)
    return total
