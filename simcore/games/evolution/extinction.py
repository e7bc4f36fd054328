"""Phase 4, first half: hunger, poison and parasites take their toll."""

from simcore.engine.contract import is_logging, note
from simcore.engine.groups import Group, join
from simcore.engine.primitives import local, outlined, rarely
from simcore.games.evolution import log
from simcore.games.evolution.animals import announce_death, kill_animal
from simcore.games.evolution.species import close_row, discard_animals
from simcore.games.evolution.state import NOBODY, State, animals_of, species_of


def play_extinction(state: State) -> None:
    view = state.view
    note(state, log.FEEDING_ENDED, view.first_player, view.food, view.hungry)
    for seat in range(view.players):
        starve_and_poison(state, seat)
    suffer_parasites(state)
    view.food = view.shelters = view.parasites = 0


def starve_and_poison(state: State, seat: int) -> None:
    """Step 1: animals that are not fully fed, or are poisoned, die."""
    view = state.view
    watched = is_logging(state) | (view.plant_count > 0)  # the log and the fungi hear of each death
    for number in species_of(view, seat):
        species = view.species[number]
        dead = find_dead(state, number) if rarely(watched | species.poisoned) else species.hungry
        discard_animals(view, view.seats[seat], number, dead)
    close_row(view, seat)


@outlined
def find_dead(state: State, number: int) -> int:
    """Announce each animal that is poisoned or hungry, and give how many there are."""
    species, dead = state.view.species[number], 0
    for animal in animals_of(state.view, species):
        if animal.poisoned | (animal.food < species.need):
            dead += 1
            cause = log.POISON if animal.poisoned else log.STARVED
            announce_death(state, number, cause, NOBODY, dead == species.population)
    return dead


def suffer_parasites(state: State) -> None:
    """Step 2: they kill for each player with a surviving species that has the most parasites on the table."""
    view, infested_players = state.view, local(Group)
    most = view.rules.parasites_to_kill  # fewer than this do no harm
    for number in view.groups.living:
        most = max(most, view.species[number].parasites)
    for number in view.groups.living:
        join(infested_players, view.species[number].owner, view.species[number].parasites == most)
    for seat in infested_players:
        lose_to_parasites(state, seat, most)


def lose_to_parasites(state: State, seat: int, most: int) -> None:
    """In the player's leftmost species that has so many."""
    view = state.view
    for number in species_of(view, seat):
        if view.species[number].parasites == most:
            for _ in range(min(view.rules.parasite_deaths, view.species[number].population)):
                kill_animal(state, number, log.INFESTED, NOBODY)
            return
