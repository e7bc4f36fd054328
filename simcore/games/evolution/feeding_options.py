"""What a player may do in a go of the feeding phase, in the order of the rules."""

from simcore.engine.actions import make_action
from simcore.engine.groups import WORD, Members, everyone_if, first_word, only
from simcore.engine.primitives import outlined, rarely
from simcore.engine.records import Row
from simcore.games.evolution.actions import ATTACK, EAT, GRAZE, PARASITE, PASS, SHELTER, offer
from simcore.games.evolution.defences import whole_table, within_reach
from simcore.games.evolution.listing import MANY, offer_each, offer_targets
from simcore.games.evolution.mechanics import GRAZING
from simcore.games.evolution.state import View, having


def list_options(view: View, actions: Row[int], everyone: Members) -> int:
    """`count` is how many actions are on the list so far."""
    groups, mine = view.groups, everyone & view.groups.owned[view.seat]
    count, must_act = 0, False
    if view.food > 0:
        grazers, eaters = mine & ready_to_graze(view), mine & groups.eaters
        if grazers:
            count = offer_each(actions, count, GRAZE, grazers, 1)
        if eaters:
            count = offer_each(actions, count, EAT, eaters)
            must_act = view.rules.must_eat
    for hunter in mine & groups.hunters:
        prey = everyone & prey_of(view, hunter)
        count = offer_targets(actions, count, ATTACK, hunter, prey)
        must_act |= bool(prey) & (view.food == 0)  # instinct
    if view.shelters > 0:
        count = offer_each(actions, count, SHELTER, mine & groups.unsheltered)
    if view.parasites > 0:
        count = offer_each(actions, count, PARASITE, everyone & groups.living - mine, MANY)
    return offer(actions, count, make_action(PASS), not must_act)


def ready_to_graze(view: View) -> Members:
    """Each grazer may graze once in a go."""
    return (view.groups.living & having(view, GRAZING)) - view.groups.grazed


def prey_of(view: View, hunter: int) -> Members:
    """A hunter may attack any other species that it can reach, its owner's included."""
    return within_reach(view.species[hunter].mechanics, whole_table(view)) - only(hunter)


def list_feeding(view: View, actions: Row[int]) -> int:
    """The same list either way: it is made faster for a game of up to 64 species, as nearly all are."""
    if rarely(view.species_born > WORD):
        return list_options_of_many(view, actions)
    return list_options(view, actions, first_word())


@outlined
def list_options_of_many(view: View, actions: Row[int]) -> int:
    return list_options(view, actions, everyone_if(True))
