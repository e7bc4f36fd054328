"""What each effect does. It is given no more than `reach` allows, and it sets off no other effect."""

from simcore.engine.contract import note
from simcore.engine.primitives import outlined
from simcore.games.evolution import log
from simcore.games.evolution.animals import (
    give_food,
    next_to_eat,
    next_to_shelter,
    recount,
    remove_animal,
    set_animal,
    weakest,
)
from simcore.games.evolution.decks import deal_card, take_from_main_deck, take_top_card
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.terms import MOST_BONUS
from simcore.games.evolution.plantarium.plants import may_eat, take_food
from simcore.games.evolution.rules import MOST_CARDS, EffectRule
from simcore.games.evolution.species import new_species, remove_latest_trait
from simcore.games.evolution.state import NOBODY, State, living_plants


@outlined
def do(state: State, effect: EffectRule, number: int, target: int, amount: int) -> None:
    view, kind = state.view, effect.kind
    species = view.species[target]
    player = view.seats[species.owner]
    note(state, log.EFFECT, species.owner, target, kind, amount)
    if kind == terms.POINTS:
        player.points = min(max(player.points + amount, -MOST_BONUS), MOST_BONUS)
    elif kind == terms.CARDS and effect.moment == terms.DRAW:
        player.owed = min(player.owed + amount, MOST_CARDS)
    elif kind == terms.PARASITE:
        species.parasites += amount
    elif kind == terms.ESCAPE:
        view.attack.failed = True
    else:
        for _ in range(amount):
            _do_once(state, effect, number, target)


def _do_once(state: State, effect: EffectRule, number: int, target: int) -> None:
    view, kind = state.view, effect.kind
    species = view.species[target]
    seat = species.owner
    attacker = view.attack.animal if effect.target == terms.ATTACKER and not view.attack.slain else NOBODY
    if kind == terms.CARDS:
        deal_card(state, seat)
    elif kind == terms.DISCARD:
        take_top_card(state, seat)
        view.seats[seat].discards += 1
    elif kind == terms.NEW_SPECIES:
        take_from_main_deck(state)
        new_species(state, seat, log.FROM_EFFECT)
    elif kind == terms.ANIMAL:
        take_from_main_deck(state)
        species.population += 1
    elif kind == terms.FOOD:
        give_food(state, target, attacker)
    elif kind == terms.TAKE_FOOD:
        _take_from_bank(state, target)
        give_food(state, target, NOBODY)
    elif kind == terms.STEAL:
        place = next_to_eat(view, species)
        set_animal(state, target, place, view.animals[place].food - 1, view.animals[place].sheltered)
        give_food(state, number, NOBODY)
    elif kind == terms.FED:
        place = next_to_eat(view, species)
        set_animal(state, target, place, species.need, view.animals[place].sheltered)
    elif kind == terms.SHELTER:
        place = next_to_shelter(view, species)
        set_animal(state, target, place, view.animals[place].food, True)
    elif kind == terms.KILL:
        remove_animal(state, target, weakest(view, species) if attacker == NOBODY else attacker)
    else:
        _discard_trait(state, target)


def _take_from_bank(state: State, number: int) -> None:
    """With Plantarium, from the fullest plant that it may eat. The plant's traits add nothing."""
    view, chosen, most = state.view, 0, 0
    for plant in living_plants(view):
        if view.plants[plant].food > most and may_eat(view, view.species[number], view.plants[plant]):
            chosen, most = plant, view.plants[plant].food
    if view.rules.plantarium:
        take_food(view, view.plants[chosen], 1)
    else:
        view.food -= 1
    view.acting.taken += 1
    note(state, log.FOOD_TAKEN, view.species[number].owner, number, chosen, 1)


def _discard_trait(state: State, number: int) -> None:
    """Food beyond the species' new need is lost."""
    view = state.view
    species = view.species[number]
    was_card = remove_latest_trait(state, number)
    view.seats[species.owner].discards += int(was_card)
    for place in range(species.first_animal, species.first_animal + species.population):
        if view.animals[place].food > species.need:
            set_animal(state, number, place, species.need, view.animals[place].sheltered)
    recount(view, number)
