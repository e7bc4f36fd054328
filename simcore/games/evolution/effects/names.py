"""What the names in a formula stand for.

A trait is known here by its species' `number` and its `place` among that species' traits, from 0 for the
first. `other` is the attacker or the prey, or NOBODY.
"""

from typing import Annotated

from simcore.engine.formulas import Formula, work_out
from simcore.engine.primitives import bits, outlined, read_only, scratch
from simcore.engine.records import Record, Row
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.terms import MOST_AMOUNT, NAMES
from simcore.games.evolution.rules import Ability, EffectRule
from simcore.games.evolution.species import mark_of, plain_score, trait_row
from simcore.games.evolution.state import NOBODY, View, animals_of

NO_DICE = 1  # the luck for a formula that rolls none


class Values(Record):
    by_name: Annotated[Row[int], len(NAMES)]


@outlined
def _row_at(view: View, number: int, place: int) -> int:
    species = view.species[number]
    return trait_row(view, species, species.trait_count - 1 - place)


def row_at(view: View, number: int, place: int) -> int:
    return _row_at(read_only(view), number, place)


def ability_at(view: View, number: int, place: int) -> Ability:
    return view.rules.abilities[row_at(view, number, place)]


def holds(view: View, effect: EffectRule, number: int, place: int, other: int, luck: int) -> bool:
    test = effect.condition
    return _value(read_only(view), test, effect.names, number, place, other, luck, effect.test_label) != 0


def amount_of(view: View, effect: EffectRule, number: int, place: int, other: int, luck: int) -> int:
    return _value(
        read_only(view), effect.amount, effect.names, number, place, other, luck, effect.amount_label
    )


@outlined
def _value(
    view: View, formula: Formula, names: int, number: int, place: int, other: int, luck: int, label: int
) -> int:
    values = scratch(Values).by_name
    for name in bits(names):
        values[name] = _named(view, name, number, place, other)
    return min(max(work_out(formula, view.rules.steps, values, luck, label), -MOST_AMOUNT), MOST_AMOUNT)


def _named(view: View, name: int, number: int, place: int, other: int) -> int:
    species, past = view.species[number], view.pasts[number]
    if name >= terms.ATTACKER_ANIMALS:
        if other == NOBODY:  # a plant attacks
            return 0
        counts_animals = name == terms.ATTACKER_ANIMALS or name == terms.PREY_ANIMALS
        return view.species[other].population if counts_animals else view.species[other].trait_count
    if name == terms.ITS_FOOD or name == terms.ITS_SHELTERED:
        total = 0
        for animal in animals_of(view, species):
            total += animal.food if name == terms.ITS_FOOD else int(animal.sheltered)
        return total
    if terms.SCORE <= name <= terms.LAST:
        score, ahead, behind = plain_score(view, species.owner), False, False
        for seat in range(view.players):
            ahead |= plain_score(view, seat) > score
            behind |= plain_score(view, seat) < score
        return score if name == terms.SCORE else int(not ahead if name == terms.LEADER else not behind)
    if name == terms.USED or name == terms.USED_BEFORE:
        return int((past.used if name == terms.USED else past.used_before) & mark_of(place) != 0)
    if name == terms.ITS_ANIMALS:
        return species.population
    if name == terms.ITS_TRAITS:
        return species.trait_count
    if name == terms.ITS_NEED:
        return species.need
    if name == terms.ITS_STORE:
        return past.stored
    if name == terms.OWN_SPECIES:
        return view.seats[species.owner].species_count
    if name == terms.OWN_CARDS:
        return view.seats[species.owner].cards
    if name == terms.TURN:
        return view.turn
    if name == terms.LAST_TURN:
        return int(view.last_turn)
    if name == terms.ITS_HUNGRY:
        return species.hungry
    if name == terms.IS_FED:
        return int(species.hungry == 0)
    if name == terms.ITS_PARASITES:
        return species.parasites
    return past.kills if name == terms.ITS_KILLS else view.food
