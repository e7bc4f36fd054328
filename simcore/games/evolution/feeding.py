"""Phase 3, feeding: round and round, each player has a go at the bank or at another species.

This module carries out a go. The rest of the phase is elsewhere:

    what a player may do, and when they can't pass    feeding_options.py
    which animal eats, shelters or attacks            animals.py
    who can attack whom                               defences.py
    running, mimicry, the kill and the scavenger      attack.py
    traits with effects                               effects/
"""

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.engine.contract import note
from simcore.engine.groups import join
from simcore.engine.primitives import clear, outlined, rarely, read_only
from simcore.games.evolution import log
from simcore.games.evolution.actions import (
    AIM_PLANT,
    ATTACK,
    DRAIN_HOST,
    EAT,
    GRAZE,
    LOSE_ANIMAL,
    PARASITE,
    PASS,
    REDIRECT,
    SHELTER,
    STORE,
    USE,
)
from simcore.games.evolution.animals import (
    eats_shelters,
    feed_species,
    lay_out_animals,
    put_by,
    shelter_animal,
)
from simcore.games.evolution.attack import attack, kill, redirect
from simcore.games.evolution.effects.acting import use_in_a_go
from simcore.games.evolution.effects.choices import anyone_may_store
from simcore.games.evolution.effects.moments import set_off, waits_for
from simcore.games.evolution.effects.terms import EATS
from simcore.games.evolution.effects.upkeep import start_feeding
from simcore.games.evolution.mechanics import BARK_BEETLE, GRAZING, HOMEOTHERMY
from simcore.games.evolution.plantarium.carnivorous import attack_by_plant, kill_by_plant
from simcore.games.evolution.plantarium.meals import drain_host, eat_plant
from simcore.games.evolution.species import own_number
from simcore.games.evolution.state import (
    EATING_AGAIN,
    EXTINCTION,
    FEEDING,
    NOBODY,
    State,
    View,
    has_effects,
    next_seat,
)
from simcore.games.evolution.variation import may_eat_again
from simcore.games.lean import extra


def begin_feeding(state: State) -> None:
    view = state.view
    lay_out_animals(view)
    clear(state.running_rolls)
    view.passes = 0
    view.eater = NOBODY
    if has_effects(view):
        start_feeding(state)
    else:
        give_go(view, view.first_player)


def is_all_eaten(view: View) -> bool:
    """Every animal is fed, and no store could take more."""
    return rarely(view.hungry == 0) and not (has_effects(view) and anyone_may_store(read_only(view)))


def give_go(view: View, seat: int) -> None:
    """The phase ends when all players in a row have passed, or as soon as every animal is fed."""
    view.seat = seat
    view.active = seat
    view.stage = FEEDING
    if rarely(view.passes == view.players) or is_all_eaten(view):
        view.stage = EXTINCTION


def take_go(state: State, action: int) -> None:
    """One of the rulebook's actions, or the answer of an attacked player (REDIRECT, LOSE_ANIMAL)."""
    view = state.view
    kind, number, target = kind_of(action), subject_of(action), target_of(action)
    if kind == PASS:
        view.passes = 0 if view.grazed else view.passes + 1
        note(state, log.PASSED, view.seat, 1)
        end_go(view)
        return
    view.passes = 0
    if kind == EAT:
        if rarely(view.species[number].mechanics & HOMEOTHERMY != 0):
            view.eater = number  # end_go offers it a second food
        eat(state, number, target)
    elif kind == PARASITE:
        place_parasite(state, number)
    elif kind == SHELTER:
        take_shelter(state, number, target)
    elif kind == ATTACK:
        attack(state, number, target)
    elif kind == LOSE_ANIMAL and view.attack.by_plant:
        kill_by_plant(state, number, target)
    elif kind == LOSE_ANIMAL:
        kill(state, number, target)
    elif kind == REDIRECT:
        redirect(state, number, target)
    elif kind == AIM_PLANT:
        attack_by_plant(state, number, target, False)
    elif kind == DRAIN_HOST:
        drain_host(state, number)
    elif kind == GRAZE:
        graze(state, number, target)
        return  # the go continues
    elif rarely(kind == USE):
        use_in_a_go(state, action)
    elif rarely(kind == STORE):
        store_food(state, number, target)
    if view.stage == FEEDING:  # else an attack waits for the prey's owner, or traits are acting
        end_go(view)


def end_go(view: View) -> None:
    """Homeothermy may have a second food. Then grazers are ready again, and the next player has a go."""
    if rarely(view.eater != NOBODY):
        if may_eat_again(view, view.species[view.eater]):
            view.seat = view.active
            view.stage = EATING_AGAIN
            return
        view.eater = NOBODY
    if rarely(view.grazed):
        view.grazed = False
        clear(view.groups.grazed)
    give_go(view, next_seat(view, view.active))


def graze(state: State, number: int, plant: int) -> None:
    view = state.view
    most = own_number(view, view.species[number], GRAZING, view.rules.grazing_food)
    destroyed = min(most, view.plants[plant].food if view.rules.plantarium else view.food)
    view.food -= destroyed
    if view.rules.plantarium:
        view.plants[plant].food -= destroyed
    join(view.groups.grazed, number)
    view.grazed = True
    note(state, log.GRAZED, view.seat, number, plant, destroyed)


def eat(state: State, number: int, plant: int) -> None:
    if rarely(state.view.rules.plantarium):
        eat_plant(state, number, plant)
        return
    state.view.food -= 1
    note(state, log.ATE, state.view.seat, number, 0, 1)
    feed_species(state, number, 1, log.BY_EATING)
    if waits_for(state.view, state.view.species[number], EATS):
        set_off(state.view, EATS, number, NOBODY)


@extra
@outlined
def store_food(state: State, number: int, plant: int) -> None:
    view = state.view
    if view.rules.plantarium:
        eat_plant(state, number, plant)
        return
    view.food -= 1
    note(state, log.ATE, view.seat, number, 0, 1)
    put_by(state, number, 1)
    if waits_for(view, view.species[number], EATS):
        set_off(view, EATS, number, NOBODY)


@outlined
def eat_again(state: State, action: int) -> None:
    """Homeothermy's second food. To go without it is no pass."""
    view = state.view
    view.eater = NOBODY
    view.stage = FEEDING
    if kind_of(action) == EAT:
        eat(state, subject_of(action), target_of(action))
    if view.stage == FEEDING:
        end_go(view)


def take_shelter(state: State, number: int, plant: int) -> None:
    """A hungry bark beetle eats the token instead."""
    view = state.view
    species = view.species[number]
    view.shelters -= 1
    if view.rules.plantarium:
        view.plants[plant].shelters -= 1
    note(state, log.SHELTERED, view.seat, number, plant, int(eats_shelters(species)))
    if eats_shelters(species):
        food = own_number(view, species, BARK_BEETLE, view.rules.bark_beetle_food)
        feed_species(state, number, food, log.BY_BARK_BEETLE)
    else:
        shelter_animal(view, number)


def place_parasite(state: State, number: int) -> None:
    view = state.view
    species = view.species[number]
    view.parasites -= 1
    species.parasites += 1
    note(state, log.PARASITE_PLACED, view.seat, number, species.owner, species.parasites)
