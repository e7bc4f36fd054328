"""What a player may do in a go of the feeding phase, in the order of the rules."""

from simcore.engine.actions import make_action
from simcore.engine.groups import WORD, Members, everyone_if, first_word, only
from simcore.engine.primitives import outlined, rarely
from simcore.engine.records import Row
from simcore.games.evolution.actions import ATTACK, EAT, GRAZE, PARASITE, PASS, SHELTER, offer
from simcore.games.evolution.defences import whole_table, within_reach
from simcore.games.evolution.effects.choices import list_in_a_go
from simcore.games.evolution.effects.standing import without
from simcore.games.evolution.effects.terms import IMMUNE, SAFE
from simcore.games.evolution.listing import FEW, MANY, offer_each, offer_targets
from simcore.games.evolution.mechanics import GRAZING
from simcore.games.evolution.plantarium.options import list_plants, list_uses_of_plants
from simcore.games.evolution.plantarium.plants import has_food_for
from simcore.games.evolution.state import View, has_effects, having


def list_options(
    view: View, actions: Row[int], everyone: Members, on_plants: bool, with_effects: bool
) -> int:
    """`count` is how many actions are listed so far. With Plantarium, plants stand in for the bank."""
    groups, mine = view.groups, everyone & view.groups.owned[view.seat]
    count, must_act = 0, False
    if view.food > 0:
        grazes = offer_bank(view, actions, count, GRAZE, mine & ready_to_graze(view), on_plants)
        count = offer_bank(view, actions, grazes, EAT, mine & groups.eaters, on_plants)
        must_act = view.rules.must_eat & (count > grazes)
    for hunter in mine & groups.hunters:
        prey = everyone & prey_of(view, hunter, with_effects)
        count = offer_targets(actions, count, ATTACK, hunter, prey)
        has_food = has_food_for(view, view.species[hunter]) if on_plants else view.food > 0
        must_act |= bool(prey) & (not has_food)  # instinct
    if view.shelters > 0:
        count = offer_bank(view, actions, count, SHELTER, mine & groups.unsheltered, on_plants)
    if view.parasites > 0:
        hosts = (everyone & groups.living) - mine
        count = offer_each(
            actions, count, PARASITE, without(view, hosts, IMMUNE) if with_effects else hosts, MANY
        )
    if on_plants:
        count = list_uses_of_plants(view, actions, count, everyone, with_effects)
    if with_effects:
        count = list_in_a_go(view, actions, count)
    return offer(actions, count, make_action(PASS), not must_act)


def offer_bank(view: View, actions: Row[int], count: int, kind: int, takers: Members, on_plants: bool) -> int:
    if on_plants:
        for number in takers:
            count = list_plants(view, actions, count, kind, number)
    elif takers:
        count = offer_each(actions, count, kind, takers, 1 if kind == GRAZE else FEW)
    return count


def ready_to_graze(view: View) -> Members:
    """Each grazer may graze once in a go."""
    return (view.groups.living & having(view, GRAZING)) - view.groups.grazed


def prey_of(view: View, hunter: int, with_effects: bool) -> Members:
    """A hunter may attack any other species that it can reach, its owner's included."""
    prey = within_reach(view.species[hunter].mechanics, whole_table(view)) - only(hunter)
    return without(view, prey, SAFE, hunter) if with_effects else prey


# No rules from here on. The list is compiled three times, so that a game pays only for what it has.


def list_feeding(view: View, actions: Row[int]) -> int:
    if rarely((view.species_born > WORD) | has_effects(view)):
        return list_in_full(view, actions)
    if rarely(view.rules.plantarium):
        return list_on_plants(view, actions)
    return list_options(view, actions, first_word(), False, False)


@outlined
def list_on_plants(view: View, actions: Row[int]) -> int:
    return list_options(view, actions, first_word(), True, False)


@outlined
def list_in_full(view: View, actions: Row[int]) -> int:
    return list_options(view, actions, everyone_if(True), view.rules.plantarium, has_effects(view))
