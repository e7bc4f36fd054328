"""Animals in the feeding phase. Only this module changes them, so it keeps the counts and groups true."""

from simcore.engine.contract import note
from simcore.engine.groups import fill, join, leave
from simcore.engine.primitives import clear, copy_record, outlined, rarely
from simcore.games.evolution import log
from simcore.games.evolution.effects.standing import room_in_store
from simcore.games.evolution.effects.terms import ATTACKED, KILLS
from simcore.games.evolution.mechanics import BARK_BEETLE, CARNIVORE, HUNTING, OBLIGATE_CARNIVORE
from simcore.games.evolution.plantarium.plants import feed_fungi
from simcore.games.evolution.species import close_row, discard_animals
from simcore.games.evolution.state import NOBODY, Species, State, View, has_effects, having
from simcore.games.lean import extra


def can_eat(species: Species) -> bool:
    return (species.hungry > 0) & (species.mechanics & OBLIGATE_CARNIVORE == 0)


def can_hunt(species: Species) -> bool:
    return (species.mechanics & HUNTING != 0) & (species.ready > 0)


def eats_shelters(species: Species) -> bool:
    return (species.mechanics & BARK_BEETLE != 0) & can_eat(species)


def lay_out_animals(view: View) -> None:
    """Every animal starts the phase hungry and unsheltered, and no species has a parasite."""
    clear(view.animals)
    groups, count = view.groups, 0
    for number in groups.living:
        species = view.species[number]
        species.first_animal = count
        species.hungry = species.ready = species.unsheltered = species.hungry_unsheltered = species.population
        species.parasites = 0
        species.poisoned = species.mimicked = species.hiding = species.jumbled = False
        count += species.population
    view.hungry = count
    fill(groups.eaters, groups.living - having(view, OBLIGATE_CARNIVORE))
    fill(groups.hunters, groups.living & (having(view, CARNIVORE) | having(view, OBLIGATE_CARNIVORE)))
    copy_record(groups.unsheltered, groups.living)
    copy_record(groups.hungry_unsheltered, groups.living)
    clear(groups.grazed)
    clear(groups.hiding)


def fills_in_order(species: Species) -> bool:
    """With no kills to upset the order, its animals fill up and take shelter one by one, oldest first."""
    return (species.mechanics & HUNTING == 0) & (not species.jumbled)


def next_to_eat(view: View, species: Species) -> int:
    """The hungry animal that has most food. Here and below, ties go to the oldest."""
    if fills_in_order(species):
        return species.first_animal + species.population - species.hungry
    chosen, most = 0, -1
    for place in range(species.first_animal, species.first_animal + species.population):
        food = view.animals[place].food
        if (food > most) & (food < species.need):
            chosen, most = place, food
    return chosen


def next_to_shelter(view: View, species: Species) -> int:
    """The unsheltered animal that has most food."""
    if fills_in_order(species) | (species.population == 1):
        return species.first_animal + species.population - species.unsheltered
    chosen, most = 0, -1
    for place in range(species.first_animal, species.first_animal + species.population):
        animal = view.animals[place]
        if (animal.food > most) & (not animal.sheltered):
            chosen, most = place, animal.food
    return chosen


def next_to_attack(view: View, species: Species) -> int:
    """Of the hungry animals that have not attacked, the one that has least food."""
    chosen, least = 0, species.need
    for place in range(species.first_animal, species.first_animal + species.population):
        animal = view.animals[place]
        if (animal.food < least) & (not animal.attacked):
            chosen, least = place, animal.food
    return chosen


def feed(state: State, number: int, place: int, food: int, source: int) -> None:
    """Give food to a hungry animal. What is beyond its need is lost, unless the species can store it."""
    view = state.view
    species, animal = view.species[number], view.animals[place]
    offered = animal.food + food
    note(state, log.FED, species.owner, number, source, min(offered, species.need) - animal.food)
    animal.food = min(offered, species.need)
    _leave_hungry(view, number, place, offered >= species.need)
    if has_effects(view) and offered > species.need:
        put_by(state, number, offered - species.need)


def feed_species(state: State, number: int, food: int, source: int) -> None:
    feed(state, number, next_to_eat(state.view, state.view.species[number]), food, source)


def shelter_animal(view: View, number: int) -> None:
    species = view.species[number]
    animal = view.animals[next_to_shelter(view, species)]
    animal.sheltered = True
    species.hungry_unsheltered -= int(animal.food < species.need)
    leave(view.groups.hungry_unsheltered, number, species.hungry_unsheltered == 0)
    _leave_unsheltered(view, number)


def use_attack(view: View, number: int) -> int:
    """Gives the attacker's place."""
    species = view.species[number]
    place = next_to_attack(view, species)
    view.animals[place].attacked = True
    species.ready -= 1
    leave(view.groups.hunters, number, species.ready == 0)
    return place


def remove_prey(state: State, number: int, place: int, cause: int, hunter: int) -> None:
    """Discard an unsheltered animal in the middle of the phase."""
    view = state.view
    species = view.species[number]
    _leave_hungry(view, number, place, view.animals[place].food < species.need)
    _leave_unsheltered(view, number)
    for younger in range(place + 1, species.first_animal + species.population):
        copy_record(view.animals[younger - 1], view.animals[younger])
    kill_animal(state, number, cause, hunter)


def kill_animal(state: State, number: int, cause: int, hunter: int) -> None:
    view = state.view
    species = view.species[number]
    announce_death(state, number, cause, hunter, species.population == 1)
    discard_animals(view, view.seats[species.owner], number, 1)
    if species.population == 0:
        close_row(view, species.owner)


def announce_death(state: State, number: int, cause: int, hunter: int, is_last: bool) -> None:
    """To the log, and to the fungi."""
    species = state.view.species[number]
    note(state, log.DIED, species.owner, number, cause, hunter)
    if is_last:
        note(state, log.EXTINCT, species.owner, number, cause, species.traits)
    if rarely(state.view.plant_count > 0):
        feed_fungi(state)


@extra
@outlined
def put_by(state: State, number: int, food: int) -> None:
    """As much as the species' store has room for."""
    kept = min(food, room_in_store(state.view, number))
    if kept > 0:
        state.view.pasts[number].stored += kept
        note(state, log.STORE_CHANGED, state.view.species[number].owner, number, log.PUT_IN_STORE, kept)


# An effect may change any animal in any way, so these count the species afresh.


@outlined
def give_food(state: State, number: int, place: int) -> None:
    """One token, for this animal, or with NOBODY for the next to eat. If that is fed, for the store."""
    view = state.view
    species = view.species[number]
    if place == NOBODY and species.hungry > 0:
        place = next_to_eat(view, species)
    if place == NOBODY or view.animals[place].food == species.need:
        put_by(state, number, 1)
    else:
        set_animal(state, number, place, view.animals[place].food + 1, view.animals[place].sheltered)


@outlined
def set_animal(state: State, number: int, place: int, food: int, sheltered: bool) -> None:
    species, animal = state.view.species[number], state.view.animals[place]
    animal.food, animal.sheltered = food, sheltered
    note(state, log.ANIMAL_SET, species.owner, number, place - species.first_animal, 2 * food + sheltered)
    recount(state.view, number)


def weakest(view: View, species: Species) -> int:
    """The animal with least food, and of those the youngest."""
    chosen = species.first_animal
    for place in range(species.first_animal, species.first_animal + species.population):
        if view.animals[place].food <= view.animals[chosen].food:
            chosen = place
    return chosen


@outlined
def remove_animal(state: State, number: int, place: int) -> None:
    """Sheltered or not. If it is making an attack, that fails."""
    view = state.view
    species, attack = view.species[number], view.attack
    if (
        ATTACKED <= view.acting.moment <= KILLS
        and number == attack.hunter
        and not (attack.by_plant or attack.slain)
    ):
        attack.slain = place == attack.animal
        attack.failed |= attack.slain
        attack.animal -= int(place < attack.animal)
    for younger in range(place + 1, species.first_animal + species.population):
        copy_record(view.animals[younger - 1], view.animals[younger])
    kill_animal(state, number, log.BY_EFFECT, place - species.first_animal)
    recount(view, number)


@outlined
def recount(view: View, number: int) -> None:
    species, groups = view.species[number], view.groups
    view.hungry -= species.hungry
    species.hungry = species.ready = species.unsheltered = species.hungry_unsheltered = 0
    for animal in view.animals[species.first_animal : species.first_animal + species.population]:
        hungry = animal.food < species.need
        species.hungry += int(hungry)
        species.ready += int(hungry & (not animal.attacked))
        species.unsheltered += int(not animal.sheltered)
        species.hungry_unsheltered += int(hungry & (not animal.sheltered))
    view.hungry += species.hungry
    species.jumbled = True
    for group, belongs in (
        (groups.eaters, can_eat(species)),
        (groups.hunters, can_hunt(species)),
        (groups.unsheltered, species.unsheltered > 0),
        (groups.hungry_unsheltered, species.hungry_unsheltered > 0),
    ):
        leave(group, number)
        join(group, number, belongs)


def _leave_unsheltered(view: View, number: int) -> None:
    species = view.species[number]
    species.unsheltered -= 1
    leave(view.groups.unsheltered, number, species.unsheltered == 0)


def _leave_hungry(view: View, number: int, place: int, leaves: bool) -> None:
    species, animal = view.species[number], view.animals[place]
    view.hungry -= int(leaves)
    species.hungry -= int(leaves)
    species.hungry_unsheltered -= int(leaves & (not animal.sheltered))
    leave(view.groups.hungry_unsheltered, number, species.hungry_unsheltered == 0)
    leave(view.groups.eaters, number, species.hungry == 0)
    species.ready -= int(leaves & (not animal.attacked))
    if species.mechanics & HUNTING:
        leave(view.groups.hunters, number, species.ready == 0)
