"""What an owner may choose: whether to use a trait, which of its effects, and on whom.

A set of a trait's effects is a number with a bit for each.
"""

from simcore.engine.actions import make_action, target_of
from simcore.engine.groups import Group, join
from simcore.engine.primitives import bits, clear, local, outlined, read_only
from simcore.engine.records import Row
from simcore.games.evolution.actions import PASS, PICK, STORE, USE, offer
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.names import NO_DICE, amount_of, holds, row_at
from simcore.games.evolution.effects.reach import ANY, find_targets, reach
from simcore.games.evolution.effects.standing import room_in_store
from simcore.games.evolution.mechanics import OBLIGATE_CARNIVORE
from simcore.games.evolution.plantarium.plants import may_eat
from simcore.games.evolution.rules import MOST_TRAITS, Ability
from simcore.games.evolution.species import mark_of
from simcore.games.evolution.state import NOBODY, PICKING, View, living_plants
from simcore.games.lean import extra

COSTS = 1 << terms.DISCARD | 1 << terms.DISCARD_TRAIT | 1 << terms.KILL


def used_row(action: int) -> int:
    """The row of the trait that a USE names."""
    return target_of(action) % MOST_TRAITS


def used_effects(view: View, action: int) -> int:
    ability = view.rules.abilities[used_row(action)]
    return (
        1 << target_of(action) // MOST_TRAITS
        if ability.use == terms.EITHER
        else ability.at_moment[ability.moment]
    )


def place_of(view: View, number: int, row: int) -> int:
    place = 0
    while row_at(view, number, place) != row:
        place += 1
    return place


@outlined
def _would_act(view: View, ability: Ability, effects: int, number: int, place: int, other: int) -> bool:
    """Whether they could do anything, and what the species must give up for it is there to be given."""
    targets, acts = local(Group), False
    for index in bits(effects):
        effect = ability.effects[index]
        if not (effect.test_rolls or holds(view, effect, number, place, other, NO_DICE)):
            continue
        amount = 1 if effect.amount_rolls else amount_of(view, effect, number, place, other, NO_DICE)
        is_cost = effects != 1 << index and effect.target == terms.SELF and COSTS >> effect.kind & 1 == 1
        find_targets(view, effect, number, other, ANY, targets)
        for target in targets:
            done = reach(view, effect, number, target, amount)
            if is_cost and done < amount:
                return False
            acts |= done != 0 and not is_cost
    return acts


def uses_of(view: View, number: int, place: int, other: int) -> int:
    """A bit for each way to use the trait at its own moment: one, or with `either` one for each effect."""
    return _uses_of(read_only(view), number, place, other)


@outlined
def _uses_of(view: View, number: int, place: int, other: int) -> int:
    ability, past = view.rules.abilities[row_at(view, number, place)], view.pasts[number]
    in_a_go = ability.moment == terms.GO or ability.moment == terms.INSTEAD
    if (past.used * in_a_go | past.spent) & mark_of(place):
        return 0
    effects, uses = ability.at_moment[ability.moment], 0
    if ability.use != terms.EITHER:
        return int(_would_act(view, ability, effects, number, place, other))
    for index in bits(effects):
        uses |= int(_would_act(view, ability, 1 << index, number, place, other)) << index
    return uses


def _offer_uses(view: View, actions: Row[int], count: int, number: int, place: int, other: int) -> int:
    for way in bits(uses_of(view, number, place, other)):
        count = offer(
            actions, count, make_action(USE, number, row_at(view, number, place) + way * MOST_TRAITS)
        )
    return count


@extra
@outlined
def list_in_a_go(view: View, actions: Row[int], count: int) -> int:
    """Each use of a trait, and then each way to put food by."""
    rules, mine = view.rules, view.groups.living & view.groups.owned[view.seat]
    in_a_go = rules.at_moment[terms.GO] | rules.at_moment[terms.INSTEAD]
    for number in mine:
        species = view.species[number]
        if species.traits & in_a_go and not species.numbed:
            for place in range(species.trait_count):
                if rules.traits[row_at(view, number, place)].bit & in_a_go:
                    count = _offer_uses(view, actions, count, number, place, NOBODY)
    for number in mine:
        if _may_store(view, number):
            count = offer(actions, count, make_action(STORE, number), not rules.plantarium)
            for plant in living_plants(view):
                allowed = view.plants[plant].food > 0 and may_eat(
                    view, view.species[number], view.plants[plant]
                )
                count = offer(actions, count, make_action(STORE, number, plant), allowed)
    return count


def _may_store(view: View, number: int) -> bool:
    species = view.species[number]
    could = view.food > 0 and species.hungry == 0 and species.mechanics & OBLIGATE_CARNIVORE == 0
    return could and room_in_store(view, number) > 0


@extra
@outlined
def anyone_may_store(view: View) -> bool:
    for number in view.groups.living:
        if _may_store(view, number):
            return True
    return False


def find_picks(view: View, effects: int, number: int, place: int, other: int, picks: Group) -> None:
    """The species in which one of these effects could do something, if the owner picks it."""
    _find_picks(read_only(view), effects, number, place, other, picks)


@outlined
def _find_picks(view: View, effects: int, number: int, place: int, other: int, picks: Group) -> None:
    ability, targets = view.rules.abilities[row_at(view, number, place)], local(Group)
    clear(picks)
    for index in bits(effects):
        effect = ability.effects[index]
        if effect.target >= terms.ANY_MINE:
            amount = 1 if effect.amount_rolls else amount_of(view, effect, number, place, other, NO_DICE)
            find_targets(view, effect, number, other, ANY, targets)
            for target in targets:
                join(picks, target, reach(view, effect, number, target, amount) != 0)


@extra
@outlined
def list_asked(view: View, actions: Row[int]) -> int:
    """The answers to the trait that is acting."""
    acting, count = view.acting, 0
    if view.stage == PICKING:
        picks = local(Group)
        find_picks(view, acting.effects, acting.species, acting.place, acting.other, picks)
        for target in picks:
            count = offer(actions, count, make_action(PICK, acting.species, target))
        return count
    count = _offer_uses(view, actions, count, acting.species, acting.place, acting.other)
    use = view.rules.abilities[row_at(view, acting.species, acting.place)].use
    return offer(actions, count, make_action(PASS), use != terms.EITHER)
