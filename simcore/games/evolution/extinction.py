"""Phase 4, first half: hunger, poison and parasites take their toll."""

from simcore.engine.contract import is_logging, note
from simcore.engine.primitives import bits, outlined, rarely
from simcore.games.evolution.animals import announce_death, kill_animal
from simcore.games.evolution.log import FEEDING_ENDED, INFESTED, POISON, STARVED
from simcore.games.evolution.species import discard_animals
from simcore.games.evolution.state import NOBODY, State, animals_of, species_of


def play_extinction(state: State) -> None:
    view = state.view
    note(state, FEEDING_ENDED, view.first_player, view.food, view.hungry)
    most_parasites, infested = 0, 0  # the second has a bit for each seat with so many on one species
    for seat in range(view.players):
        parasites = starve_and_poison(state, seat)
        infested = infested * (parasites <= most_parasites) | int(parasites >= most_parasites) << seat
        most_parasites = max(most_parasites, parasites)
    if most_parasites >= view.rules.parasites_to_kill:
        for seat in bits(infested):
            lose_to_parasites(state, seat, most_parasites)
    view.food = 0
    view.shelters = 0
    view.parasites = 0


def starve_and_poison(state: State, seat: int) -> int:
    """Gives the most parasites on any of the player's species that survive it."""
    view = state.view
    player = view.seats[seat]
    # Unless a poison, the log or a fungus calls for a look at each animal, the dead are simply the hungry.
    announced = is_logging(state) | (view.plant_count > 0)
    survivors, most_parasites = 0, 0
    for number in species_of(view, seat):
        species = view.species[number]
        dead = find_dead(state, number) if rarely(announced | species.poisoned) else species.hungry
        discard_animals(view, player, number, dead)
        survives = int(species.population > 0)
        player.row[survivors] = number  # the row closes up
        survivors += survives
        most_parasites = max(most_parasites, species.parasites * survives)
    player.species_count = survivors
    return most_parasites


@outlined
def find_dead(state: State, number: int) -> int:
    """Announce each animal that is poisoned or hungry, and give how many there are."""
    species, dead = state.view.species[number], 0
    for animal in animals_of(state.view, species):
        if animal.poisoned | (animal.food < species.need):
            dead += 1
            cause = POISON if animal.poisoned else STARVED
            announce_death(state, number, cause, NOBODY, dead == species.population)
    return dead


def lose_to_parasites(state: State, seat: int, most_parasites: int) -> None:
    """They kill in the player's leftmost species that has the most parasites on the table."""
    view = state.view
    for number in species_of(view, seat):
        if view.species[number].parasites == most_parasites:
            for _ in range(min(view.rules.parasite_deaths, view.species[number].population)):
                kill_animal(state, number, INFESTED, NOBODY)
            return
