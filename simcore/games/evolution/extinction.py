"""Phase 4, first half: hunger, poison and parasites take their toll."""

from simcore.engine.contract import note
from simcore.games.evolution.animals import discard_animal
from simcore.games.evolution.log import FEEDING_ENDED, INFESTED, POISON, STARVED
from simcore.games.evolution.state import State, animals_of, species_of


def play_extinction(state: State) -> None:
    view = state.view
    note(state, FEEDING_ENDED, view.first_player, view.food, view.hungry)
    most_parasites = 0
    for seat in range(view.players):
        player = view.seats[seat]
        place = 0
        while place < player.species_count:
            species = view.species[player.row[place]]
            starve_and_poison(state, player.row[place])
            survives = int(species.population > 0)  # if not, the row has closed up
            most_parasites = max(most_parasites, species.parasites * survives)
            place += survives
    if most_parasites >= view.rules.parasites_to_kill:
        for seat in range(view.players):
            lose_to_parasites(state, seat, most_parasites)
    view.food = 0
    view.shelters = 0
    view.parasites = 0


def starve_and_poison(state: State, number: int) -> None:
    species = state.view.species[number]
    for animal in animals_of(state.view, species):
        if animal.poisoned | (animal.food < species.need):
            discard_animal(state, number, POISON if animal.poisoned else STARVED)


def lose_to_parasites(state: State, seat: int, most_parasites: int) -> None:
    """They kill in the player's leftmost species that has the most parasites on the table."""
    view = state.view
    for number in species_of(view, seat):
        if view.species[number].parasites == most_parasites:
            for _ in range(min(view.rules.parasite_deaths, view.species[number].population)):
                discard_animal(state, number, INFESTED)
            return
