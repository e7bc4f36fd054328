"""Whom an effect reaches, and how much of it could be done. Nothing here changes the game."""

from simcore.engine.groups import Group, join
from simcore.engine.primitives import clear, outlined, read_only
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.standing import is_immune, room_in_store
from simcore.games.evolution.effects.terms import MOST_AMOUNT
from simcore.games.evolution.mechanics import OBLIGATE_CARNIVORE
from simcore.games.evolution.plantarium.plants import may_eat
from simcore.games.evolution.rules import EffectRule
from simcore.games.evolution.species import place_in_row
from simcore.games.evolution.state import NOBODY, View, animals_of, living_plants, species_of

ANY = -2  # as the chosen species: each that could be chosen


def find_targets(
    view: View, effect: EffectRule, number: int, other: int, chosen: int, targets: Group
) -> None:
    _find_targets(read_only(view), effect, number, other, chosen, targets)


@outlined
def _find_targets(
    view: View, effect: EffectRule, number: int, other: int, chosen: int, targets: Group
) -> None:
    """An effect on a player reaches them once, however many of their species it names."""
    clear(targets)
    sort, owner, one = effect.target, view.species[number].owner, NOBODY
    if sort == terms.SELF:
        one = number
    elif sort == terms.ATTACKER or sort == terms.PREY:
        one = other
    elif sort == terms.LEFT or sort == terms.RIGHT:
        if view.species[number].population > 0:
            place = place_in_row(view, number) + (1 if sort == terms.RIGHT else -1)
            one = view.seats[owner].row[place] if 0 <= place < view.seats[owner].species_count else NOBODY
    elif sort >= terms.ANY_MINE and chosen != ANY:
        one = chosen
    else:
        for seat in range(view.players):
            if (seat == owner) == (sort == terms.MINE or sort == terms.ANY_MINE):
                for each in species_of(view, seat):
                    join(targets, each)
                    if effect.kind < terms.ANIMAL:
                        break
    if one != NOBODY:
        join(targets, one)


def reach(view: View, effect: EffectRule, number: int, target: int, amount: int) -> int:
    """How much of this amount the species `number` could bring about in the target."""
    return _reach(read_only(view), effect, number, target, amount)


@outlined
def _reach(view: View, effect: EffectRule, number: int, target: int, amount: int) -> int:
    kind, species, most = effect.kind, view.species[target], 0
    if kind == terms.POINTS:
        return amount
    if kind == terms.CARDS or kind == terms.NEW_SPECIES:
        most = view.main_deck
    elif kind == terms.DISCARD:
        most = view.seats[species.owner].cards
    elif species.population == 0:
        most = 0
    elif kind == terms.ANIMAL:
        most = view.main_deck
    elif kind == terms.FOOD and effect.target == terms.ATTACKER:  # it is the prey's, so any hunter may eat it
        if not view.attack.slain:
            most = species.need - view.animals[view.attack.animal].food + room_in_store(view, target)
    elif kind == terms.FOOD:
        most = _room_for_food(view, target)
    elif kind == terms.TAKE_FOOD:
        most = min(_room_for_food(view, target), _food_for(view, target))
    elif kind == terms.STEAL and target != number and view.species[number].population > 0:
        for animal in animals_of(view, species):
            most += animal.food * (animal.food < species.need)
        most = min(most, _room_for_food(view, number))
    elif kind == terms.FED:
        most = species.hungry
    elif kind == terms.SHELTER:
        most = species.unsheltered
    elif kind == terms.PARASITE:
        most = 0 if is_immune(view, target) else MOST_AMOUNT - species.parasites
    elif kind == terms.KILL:
        most = species.population
    elif kind == terms.DISCARD_TRAIT:
        most = species.trait_count
    elif kind == terms.ESCAPE:
        most = int(not view.attack.failed)
    return max(min(amount, most), 0)


@outlined
def _room_for_food(view: View, number: int) -> int:
    species, room = view.species[number], room_in_store(view, number)
    for animal in animals_of(view, species):
        room += species.need - animal.food
    return 0 if species.mechanics & OBLIGATE_CARNIVORE else room


def _food_for(view: View, number: int) -> int:
    if not view.rules.plantarium:
        return view.food
    food = 0
    for plant in living_plants(view):
        food += view.plants[plant].food * may_eat(view, view.species[number], view.plants[plant])
    return food
