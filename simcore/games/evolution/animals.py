"""Animals in the feeding phase. Only this module changes them, so it keeps the counts and groups true."""

from simcore.engine.contract import note
from simcore.engine.primitives import clear, copy_record
from simcore.games.evolution.defences import barriers_of
from simcore.games.evolution.groups import join, leave
from simcore.games.evolution.log import DIED, FED
from simcore.games.evolution.mechanics import BARK_BEETLE, BURROWING, GRAZING, HUNTING, OBLIGATE_CARNIVORE
from simcore.games.evolution.plantarium.plants import feed_fungi
from simcore.games.evolution.species import discard_species
from simcore.games.evolution.state import NOBODY, Species, State, View, species_of


def can_eat(species: Species) -> bool:
    return (species.hungry > 0) & (species.mechanics & OBLIGATE_CARNIVORE == 0)


def can_hunt(species: Species) -> bool:
    return (species.mechanics & HUNTING != 0) & (species.ready > 0)


def eats_shelters(species: Species) -> bool:
    return (species.mechanics & BARK_BEETLE != 0) & can_eat(species)


def lay_out_animals(view: View) -> None:
    """Every animal starts the phase hungry and unsheltered, and no species has a parasite."""
    groups = view.groups
    clear(view.animals)
    clear(groups)
    count = 0
    for seat in range(view.players):
        for number in species_of(view, seat):
            species = view.species[number]
            population = species.population
            species.first_animal = count
            species.hungry = population
            species.ready = population
            species.unsheltered = population
            species.hungry_unsheltered = population
            species.parasites = 0
            species.mimicked = False
            species.hiding = False
            species.barriers = barriers_of(species)
            count += population
            join(groups.living, number)
            join(groups.owned[seat], number)
            join(groups.unsheltered, number)
            join(groups.grazers, number, species.mechanics & GRAZING != 0)
            join(groups.eaters, number, can_eat(species))
            join(groups.hunters, number, can_hunt(species))
    view.hungry = count


def next_to_eat(view: View, species: Species) -> int:
    """The hungry animal that has most food. Here and below, ties go to the oldest."""
    if (species.mechanics & HUNTING == 0) & (not species.numbed):
        # With no kills to upset the order, the animals have filled up one by one.
        return species.first_animal + species.population - species.hungry
    chosen, most = 0, -1
    for place in range(species.first_animal, species.first_animal + species.population):
        food = view.animals[place].food
        if (food > most) & (food < species.need):
            chosen, most = place, food
    return chosen


def next_to_shelter(view: View, species: Species) -> int:
    """The unsheltered animal that has most food."""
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
    """Give food to a hungry animal. What is beyond its need is lost."""
    view = state.view
    species, animal = view.species[number], view.animals[place]
    used = min(food, species.need - animal.food)
    animal.food += used
    _leave_hungry(view, number, place, animal.food == species.need)
    note(state, FED, species.owner, number, source, used)


def feed_species(state: State, number: int, food: int, source: int) -> None:
    feed(state, number, next_to_eat(state.view, state.view.species[number]), food, source)


def shelter_animal(view: View, number: int) -> None:
    species = view.species[number]
    animal = view.animals[next_to_shelter(view, species)]
    animal.sheltered = True
    species.hungry_unsheltered -= int(animal.food < species.need)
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
    leave(view.groups.living, number, species.population == 1)
    leave(view.groups.owned[species.owner], number, species.population == 1)
    for younger in range(place + 1, species.first_animal + species.population):
        copy_record(view.animals[younger - 1], view.animals[younger])
    discard_animal(state, number, cause, hunter)


def discard_animal(state: State, number: int, cause: int, hunter: int = NOBODY) -> None:
    """A dead animal goes to its owner's discard pile, and with the last one goes the species."""
    view = state.view
    species = view.species[number]
    species.population -= 1
    view.seats[species.owner].discards += 1
    note(state, DIED, species.owner, number, cause, hunter)
    if species.population == 0:
        discard_species(state, number, cause)
    if view.plant_count > 0:
        feed_fungi(state)


def _leave_unsheltered(view: View, number: int) -> None:
    species = view.species[number]
    species.unsheltered -= 1
    species.barriers = barriers_of(species)
    leave(view.groups.unsheltered, number, species.unsheltered == 0)


def _leave_hungry(view: View, number: int, place: int, leaves: bool) -> None:
    species, animal = view.species[number], view.animals[place]
    view.hungry -= int(leaves)
    species.hungry -= int(leaves)
    species.ready -= int(leaves & (not animal.attacked))
    species.hungry_unsheltered -= int(leaves & (not animal.sheltered))
    if species.mechanics & BURROWING:
        species.barriers = barriers_of(species)
    leave(view.groups.eaters, number, species.hungry == 0)
    leave(view.groups.hunters, number, species.ready == 0)
