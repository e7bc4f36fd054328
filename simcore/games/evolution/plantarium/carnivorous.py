"""The carnivorous plant. It attacks once a turn, as a hunter with no other traits."""

from simcore.engine.contract import note
from simcore.engine.primitives import outlined
from simcore.games.evolution import log
from simcore.games.evolution.animals import remove_prey
from simcore.games.evolution.attack import begin_chase, is_poisoning, scavenge
from simcore.games.evolution.defences import can_reach
from simcore.games.evolution.effects.moments import set_off, waits_for
from simcore.games.evolution.effects.standing import is_safe, meal_from
from simcore.games.evolution.effects.terms import EATEN
from simcore.games.evolution.mechanics import CARNIVOROUS
from simcore.games.evolution.plantarium.plants import grow_to, rule_of
from simcore.games.evolution.state import FEEDING, NOBODY, Plant, Species, State, View, has_effects

NO_TRAITS = 0


def is_armed(view: View, plant: Plant) -> bool:
    return (rule_of(view, plant).mechanic == CARNIVOROUS) & (not plant.attacked)


def would_strike(view: View, plant: Plant, eater: Species) -> bool:
    """It strikes the first species that eats from it and that it can attack, ignoring one defence."""
    return is_armed(view, plant) and can_reach(NO_TRAITS, eater, True) and not is_safe(view, eater, NOBODY)


@outlined
def attack_by_plant(state: State, number: int, prey: int, by_surprise: bool) -> None:
    view = state.view
    view.plants[number].attacked = True
    view.attack.hunter = number
    view.attack.by_plant = True
    view.attack.surprised = prey if by_surprise else NOBODY
    note(state, log.PLANT_ATTACKED, view.active, number, prey, int(by_surprise))
    begin_chase(state, prey)


@outlined
def kill_by_plant(state: State, prey: int, victim: int) -> None:
    view = state.view
    number = view.attack.hunter
    plant = view.plants[number]
    food = view.rules.carnivorous_food
    if has_effects(view):
        food = meal_from(view, prey, NOBODY, food)
    remove_prey(state, prey, victim, log.EATEN_BY_PLANT, number)
    grow_to(state, number, plant.food + food)
    if is_poisoning(view):
        plant.poisoned = True
        note(state, log.POISONED, view.active, number, prey, 1)
    scavenge(state)
    view.stage = FEEDING
    if waits_for(view, view.species[prey], EATEN):
        set_off(view, EATEN, prey, NOBODY)
