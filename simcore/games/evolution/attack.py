"""An attack, step by step. It leaves the stage at FEEDING when it is over, or waits for an answer."""

from simcore.engine.actions import make_action
from simcore.engine.contract import note
from simcore.engine.groups import join
from simcore.engine.primitives import clear, outlined, scale
from simcore.engine.random import derive
from simcore.engine.records import Row
from simcore.games.evolution import log
from simcore.games.evolution.actions import LOSE_ANIMAL, REDIRECT, offer
from simcore.games.evolution.animals import feed, feed_species, put_by, remove_prey, use_attack
from simcore.games.evolution.defences import can_reach, ignored_defence, is_exposed
from simcore.games.evolution.effects.moments import set_off, waits_for
from simcore.games.evolution.effects.standing import is_safe, meal_from
from simcore.games.evolution.effects.terms import ATTACKED, CAUGHT, EATEN, KILLS
from simcore.games.evolution.mechanics import (
    CARNIVORE,
    MIMICRY,
    OBLIGATE_CARNIVORE,
    POISONOUS,
    RUNNING,
    SCAVENGER,
)
from simcore.games.evolution.rules import MOST_NEED, MOST_PLAYERS
from simcore.games.evolution.species import own_number, place_in_row
from simcore.games.evolution.state import (
    FEEDING,
    LOSING,
    MIMICKING,
    NOBODY,
    RUNNING_LUCK,
    Animal,
    State,
    View,
    animals_of,
    has_effects,
    having,
    species_of,
)
from simcore.games.evolution.variation import hide_if_shy

DIE_SIDES = 6


def attack(state: State, hunter: int, prey: int) -> None:
    view = state.view
    view.attack.hunter = hunter
    view.attack.animal = use_attack(view, hunter)
    view.attack.by_plant = False
    view.attack.surprised = NOBODY
    note(state, log.ATTACKED, view.active, hunter, prey)
    begin_chase(state, prey)


def begin_chase(state: State, prey: int) -> None:
    attack = state.view.attack
    clear(attack.ran)
    clear(attack.met)
    attack.failed = attack.slain = False
    chase(state, prey)


def chase(state: State, number: int) -> None:
    """The attack reaches a species."""
    view = state.view
    prey = view.species[number]
    ignored = ignored_defence(attacker_mechanics(view), prey, number == view.attack.surprised)
    view.attack.prey = number
    view.attack.ignored = ignored
    if ignored:
        note(state, log.DEFENCE_IGNORED, prey.owner, number, ignored)
    hide_if_shy(view, number)
    if waits_for(view, prey, ATTACKED) and number not in view.attack.met:
        join(view.attack.met, number)
        set_off(view, ATTACKED, number, attacking_species(view))
    else:
        flee(state)


def flee(state: State) -> None:
    """Steps 1 and 2: the prey may run, and then send the attack elsewhere."""
    view = state.view
    number = view.attack.prey
    prey = view.species[number]
    defences = prey.mechanics & ~view.attack.ignored
    if defences & RUNNING and number not in view.attack.ran and runs_away(state, number):
        view.stage = FEEDING
        return
    view.seat = prey.owner
    view.stage = MIMICKING if defences & MIMICRY and not prey.mimicked and has_decoy(view) else LOSING
    if waits_for(view, prey, CAUGHT) and view.stage == LOSING:
        set_off(view, CAUGHT, number, attacking_species(view))


def attacking_species(view: View) -> int:
    return NOBODY if view.attack.by_plant else view.attack.hunter


def has_victim(view: View) -> bool:
    """An effect may have sheltered, fed or killed the prey's last exposed animal."""
    prey = view.species[view.attack.prey]
    for animal in animals_of(view, prey):
        if is_exposed(prey, animal, view.attack.ignored):
            return True
    return False


def attacker_mechanics(view: View) -> int:
    return 0 if view.attack.by_plant else view.species[view.attack.hunter].mechanics


@outlined
def runs_away(state: State, number: int) -> bool:
    """Each seat's rolls in each turn have their own luck, so one more roll shifts no others."""
    view = state.view
    prey = view.species[number]
    join(view.attack.ran, number)
    luck = derive(derive(state.luck[RUNNING_LUCK], view.turn), prey.owner)
    roll = 1 + scale(derive(luck, state.running_rolls[prey.owner]), DIE_SIDES)
    state.running_rolls[prey.owner] += 1
    escaped = roll >= own_number(view, prey, RUNNING, view.rules.running_escapes_on)
    note(state, log.RAN, prey.owner, number, roll, int(escaped))
    return escaped


def is_decoy(view: View, number: int) -> bool:
    """Whether the attacker could have targeted this species in place of the mimic."""
    if number == view.attack.prey or (number == view.attack.hunter and not view.attack.by_plant):
        return False
    decoy = view.species[number]
    within_reach = can_reach(attacker_mechanics(view), decoy, number == view.attack.surprised)
    return within_reach and not is_safe(view, decoy, attacking_species(view))


def has_decoy(view: View) -> bool:
    for number in species_of(view, view.seat):
        if is_decoy(view, number):
            return True
    return False


def list_decoys(view: View, actions: Row[int]) -> int:
    count = 0
    for number in species_of(view, view.seat):
        count = offer(actions, count, make_action(REDIRECT, view.attack.prey, number), is_decoy(view, number))
    return count


def redirect(state: State, mimic: int, decoy: int) -> None:
    state.view.species[mimic].mimicked = True
    note(state, log.REDIRECTED, state.view.seat, mimic, decoy)
    chase(state, decoy)


def list_victims(view: View, actions: Row[int]) -> int:
    """Step 3: the exposed animals. The oldest stands for those that are like it."""
    prey = view.species[view.attack.prey]
    count = 0
    for place in range(prey.first_animal, prey.first_animal + prey.population):
        animal = view.animals[place]
        is_choice = is_exposed(prey, animal, view.attack.ignored)
        for older in view.animals[prey.first_animal : place]:
            is_choice &= not are_alike(older, animal)
        count = offer(actions, count, make_action(LOSE_ANIMAL, view.attack.prey, place), is_choice)
    return count


def are_alike(one: Animal, other: Animal) -> bool:
    same_tokens = (one.food == other.food) & (one.sheltered == other.sheltered)
    return same_tokens & (one.attacked == other.attacked) & (one.poisoned == other.poisoned)


def kill(state: State, prey: int, victim: int) -> None:
    """Steps 3 to 5: the victim is discarded, the attacker eats, and then a scavenger."""
    view = state.view
    number = view.attack.hunter
    hunter = view.species[number]
    food = own_number(view, hunter, CARNIVORE, view.rules.food_per_kill)
    if hunter.mechanics & OBLIGATE_CARNIVORE:
        food = hunter.need - view.animals[view.attack.animal].food
    if has_effects(view):
        food = meal_from(view, prey, number, food)
        view.pasts[number].kills = min(view.pasts[number].kills + 1, MOST_NEED)
    remove_prey(state, prey, victim, log.EATEN, number)
    if has_effects(view) and view.animals[view.attack.animal].food == hunter.need:
        put_by(state, number, food)  # an effect fed it as it attacked
    else:
        feed(state, number, view.attack.animal, food, log.BY_KILL)
    if is_poisoning(view):
        view.animals[view.attack.animal].poisoned = True
        hunter.poisoned = True
        note(state, log.POISONED, view.active, number, prey)
    scavenge(state)
    view.stage = FEEDING
    if waits_for(view, view.species[prey], EATEN):
        set_off(view, EATEN, prey, number)
    elif waits_for(view, hunter, KILLS):
        set_off(view, KILLS, number, prey)


def is_poisoning(view: View) -> bool:
    return view.species[view.attack.prey].mechanics & ~view.attack.ignored & POISONOUS != 0


def scavenge(state: State) -> None:
    """The first hungry scavenger eats, clockwise from the hunter's owner and left to right."""
    view = state.view
    first = NOBODY
    for number in having(view, SCAVENGER) & view.groups.eaters:
        if first == NOBODY or place_in_queue(view, number) < place_in_queue(view, first):
            first = number
    if first != NOBODY:
        food = own_number(view, view.species[first], SCAVENGER, view.rules.scavenger_food)
        feed_species(state, first, food, log.BY_SCAVENGING)


def place_in_queue(view: View, number: int) -> tuple[int, int]:
    return (view.species[number].owner - view.active) % MOST_PLAYERS, place_in_row(view, number)
