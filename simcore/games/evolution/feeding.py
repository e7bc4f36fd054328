"""Phase 3, feeding: round and round, each player has a go at the bank or at another species."""

from simcore.engine.actions import kind_of, make_action, subject_of, target_of
from simcore.engine.contract import note
from simcore.engine.primitives import clear
from simcore.engine.records import Row
from simcore.games.evolution.actions import (
    ATTACK,
    EAT,
    GRAZE,
    LOSE_ANIMAL,
    PARASITE,
    PASS,
    REDIRECT,
    SHELTER,
    offer,
)
from simcore.games.evolution.animals import feed_species, lay_out_animals, shelter_animal
from simcore.games.evolution.attack import attack, kill, redirect
from simcore.games.evolution.defences import can_reach
from simcore.games.evolution.log import (
    ATE,
    BY_BARK_BEETLE,
    BY_EATING,
    GRAZED,
    PARASITE_PLACED,
    PASSED,
    SHELTERED,
)
from simcore.games.evolution.mechanics import BARK_BEETLE, GRAZING, HUNTING, OBLIGATE_CARNIVORE
from simcore.games.evolution.state import (
    EXTINCTION,
    FEEDING,
    NOBODY,
    Species,
    State,
    View,
    next_seat,
    species_of,
)


def begin_feeding(state: State) -> None:
    view = state.view
    lay_out_animals(view)
    clear(state.running_rolls)
    view.passes = 0
    view.eater = NOBODY
    give_go(view, view.first_player)


def give_go(view: View, seat: int) -> None:
    """The phase ends when all players in a row have passed, or as soon as every animal is fed."""
    view.seat = seat
    view.active = seat
    view.stage = EXTINCTION if (view.passes == view.players) | (view.hungry == 0) else FEEDING


def can_graze(species: Species) -> bool:
    return (species.mechanics & GRAZING != 0) & (not species.grazed)


def can_eat(species: Species) -> bool:
    return (species.hungry > 0) & (species.mechanics & OBLIGATE_CARNIVORE == 0)


def can_hunt(species: Species) -> bool:
    return (species.mechanics & HUNTING != 0) & (species.ready > 0)


def eats_shelters(species: Species) -> bool:
    return (species.mechanics & BARK_BEETLE != 0) & can_eat(species)


def list_feeding(view: View, actions: Row[int]) -> int:
    """For each own species its graze, eat and shelter; then attacks, parasites and pass."""
    count = 0
    could_eat, could_hunt = False, False
    has_food, has_shelters = view.food > 0, view.shelters > 0
    for number in species_of(view, view.seat):
        species = view.species[number]
        count = offer(actions, count, make_action(GRAZE, number), has_food & can_graze(species))
        count = offer(actions, count, make_action(EAT, number), has_food & can_eat(species))
        count = offer(actions, count, make_action(SHELTER, number), has_shelters & (species.unsheltered > 0))
        could_eat |= has_food & can_eat(species)
        could_hunt |= can_hunt(species)
    instinct = False
    if could_hunt:
        count, instinct = list_attacks(view, actions, count)
    if view.parasites > 0:
        count = list_parasites(view, actions, count)
    must_act = instinct | (could_eat & view.rules.must_eat)
    return offer(actions, count, make_action(PASS), not must_act)


def list_attacks(view: View, actions: Row[int], count: int) -> tuple[int, bool]:
    """Also gives whether instinct forbids passing: a hunter could attack, and there is no food for it."""
    instinct = False
    for number in species_of(view, view.seat):
        hunter = view.species[number]
        if not can_hunt(hunter):
            continue
        before, mechanics = count, hunter.mechanics
        for seat in range(view.players):
            for prey in species_of(view, seat):
                allowed = can_reach(mechanics, view.species[prey]) & (prey != number)
                count = offer(actions, count, make_action(ATTACK, number, prey), allowed)
        instinct |= (count > before) & (view.food == 0)
    return count, instinct


def list_parasites(view: View, actions: Row[int], count: int) -> int:
    for seat in range(view.players):
        if seat != view.seat:
            for number in species_of(view, seat):
                count = offer(actions, count, make_action(PARASITE, number))
    return count


def take_go(state: State, action: int) -> None:
    view = state.view
    kind, number, target = kind_of(action), subject_of(action), target_of(action)
    if kind == PASS:
        view.passes = 0 if view.grazed else view.passes + 1
        note(state, PASSED, view.seat, 1)
        end_go(view)
        return
    view.passes = 0
    if kind == EAT:
        eat(state, number)
    elif kind == PARASITE:
        place_parasite(state, number)
    elif kind == SHELTER:
        take_shelter(state, number)
    elif kind == ATTACK:
        attack(state, number, target)
    elif kind == LOSE_ANIMAL:
        kill(state, number, target)
    elif kind == REDIRECT:
        redirect(state, number, target)
    elif kind == GRAZE:
        graze(state, number)
        return  # the go continues
    if view.stage == FEEDING:  # else an attack waits for the prey's owner
        end_go(view)


def end_go(view: View) -> None:
    if view.grazed:
        view.grazed = False
        for number in species_of(view, view.active):
            view.species[number].grazed = False
    give_go(view, next_seat(view, view.active))


def graze(state: State, number: int) -> None:
    view = state.view
    destroyed = min(view.rules.grazing_food, view.food)
    view.food -= destroyed
    view.species[number].grazed = True
    view.grazed = True
    note(state, GRAZED, view.seat, number, 0, destroyed)


def eat(state: State, number: int) -> None:
    state.view.food -= 1
    note(state, ATE, state.view.seat, number, 0, 1)
    feed_species(state, number, 1, BY_EATING)


def take_shelter(state: State, number: int) -> None:
    view = state.view
    species = view.species[number]
    view.shelters -= 1
    note(state, SHELTERED, view.seat, number, 0, int(eats_shelters(species)))
    if eats_shelters(species):
        feed_species(state, number, view.rules.bark_beetle_food, BY_BARK_BEETLE)
    else:
        shelter_animal(view, species)


def place_parasite(state: State, number: int) -> None:
    view = state.view
    species = view.species[number]
    view.parasites -= 1
    species.parasites += 1
    note(state, PARASITE_PLACED, view.seat, number, species.owner, species.parasites)
