"""Eating from a plant, with what its traits add; and feeding a parasitic plant."""

from simcore.engine.contract import note
from simcore.engine.groups import leave
from simcore.engine.primitives import outlined
from simcore.games.evolution import log
from simcore.games.evolution.animals import feed_species, next_to_eat, put_by
from simcore.games.evolution.decks import put_under_deck, take_top_card
from simcore.games.evolution.effects.moments import set_off, waits_for
from simcore.games.evolution.effects.terms import EATS
from simcore.games.evolution.mechanics import HONEY, MEDICINAL, NUTRITIOUS, PARASITIC
from simcore.games.evolution.plantarium.carnivorous import attack_by_plant, would_strike
from simcore.games.evolution.plantarium.plants import rule_of, take_food
from simcore.games.evolution.species import add_up_traits, set_mechanics
from simcore.games.evolution.state import NOBODY, Plant, Species, State, View, seat_after, species_of


def meal_size(view: View, species: Species, plant: Plant) -> int:
    """The food that an animal gets for one of the plant's tokens."""
    if plant.traits & MEDICINAL:
        return species.need
    return 1 + view.rules.nutritious_food if plant.traits & NUTRITIOUS else 1


@outlined
def eat_plant(state: State, eater: int, number: int) -> None:
    view = state.view
    species, plant = view.species[eater], view.plants[number]
    take_food(view, plant, 1)
    note(state, log.ATE, view.seat, eater, number, 1)
    food = meal_size(view, species, plant)
    if species.hungry == 0:
        put_by(state, eater, 1 if plant.traits & MEDICINAL else food)
    else:
        if plant.traits & MEDICINAL:  # it fills the animal, with nothing to spare
            food -= view.animals[next_to_eat(view, species)].food
        feed_species(state, eater, food, log.BY_EATING)
    if plant.traits & MEDICINAL and not species.numbed:
        numb(view, eater)
        note(state, log.NUMBED, view.seat, eater, number)
    if plant.traits & HONEY:
        steal_card(state, number)
    if waits_for(view, species, EATS):  # the plant strikes afterwards
        set_off(view, EATS, eater, NOBODY)
        view.acting.plant = number
    elif would_strike(view, plant, species):
        attack_by_plant(state, number, eater, True)


def numb(view: View, number: int) -> None:
    """Its traits, but for their need, do nothing for the rest of the phase."""
    species = view.species[number]
    species.numbed = species.jumbled = True
    set_mechanics(view, number, 0)
    species.hiding = False
    leave(view.groups.hiding, number)
    leave(view.groups.hunters, number)


@outlined
def wake_species(view: View) -> None:
    """The feeding phase is over, and with it the effect of medicinal plants."""
    for seat in range(view.players):
        for number in species_of(view, seat):
            species = view.species[number]
            if species.numbed:
                species.numbed = False
                add_up_traits(view, number)


def largest_deck(view: View) -> int:
    """The seat with most cards. Ties go to the player whose go it is, and then clockwise."""
    largest = view.active
    for steps in range(1, view.players):
        seat = seat_after(view, view.active, steps)
        if view.seats[seat].cards > view.seats[largest].cards:
            largest = seat
    return largest


def steal_card(state: State, plant: int) -> None:
    view = state.view
    rival = largest_deck(view)
    if rival != view.active:
        for _ in range(min(view.rules.honey_cards, view.seats[rival].cards)):
            put_under_deck(state, view.active, take_top_card(state, rival))
            note(state, log.CARD_STOLEN, view.active, rival, plant)


def can_drain(view: View, plant: Plant) -> bool:
    """A parasitic plant with room takes 1 food from its host, never the last."""
    rule = rule_of(view, plant)
    return rule.mechanic == PARASITIC and plant.food < rule.most and view.plants[plant.host].food > 1


def drain_host(state: State, number: int) -> None:
    plant = state.view.plants[number]
    state.view.plants[plant.host].food -= 1
    plant.food += 1
    note(state, log.HOST_DRAINED, state.view.seat, number, plant.host)
