"""Variation: homeothermy, shy and r_strategy."""

from simcore.engine.actions import make_action
from simcore.engine.groups import join
from simcore.engine.primitives import outlined
from simcore.engine.records import Row
from simcore.games.evolution import log
from simcore.games.evolution.actions import EAT, PASS, offer
from simcore.games.evolution.animals import can_eat
from simcore.games.evolution.decks import take_from_main_deck
from simcore.games.evolution.mechanics import HOMEOTHERMY, R_STRATEGY, SHY
from simcore.games.evolution.plantarium.plants import has_food_for, list_meals
from simcore.games.evolution.species import new_species, own_number
from simcore.games.evolution.state import Species, State, View, seat_after, species_of


@outlined
def may_eat_again(view: View, species: Species) -> bool:
    """Homeothermy, if the species has lived through its first food and there is another for it."""
    if species.mechanics & HOMEOTHERMY == 0 or not can_eat(species):
        return False
    return has_food_for(view, species) if view.rules.plantarium else view.food > 0


@outlined
def list_second_food(view: View, actions: Row[int]) -> int:
    """The owner may take it or not, whatever the rule on passing."""
    if view.rules.plantarium:
        count = list_meals(view, actions, 0, view.eater)
    else:
        count = offer(actions, 0, make_action(EAT, view.eater))
    return offer(actions, count, make_action(PASS))


def hide_if_shy(view: View, prey: int) -> None:
    """As soon as an attack reaches it, even one that it escapes or sends on."""
    if view.species[prey].mechanics & SHY:
        view.species[prey].hiding = True
        join(view.groups.hiding, prey)


def cards_earned(view: View, species: Species) -> int:
    """Each animal earns cards in the draw, but not with r_strategy."""
    return view.rules.cards_per_animal * species.population * (species.mechanics & R_STRATEGY == 0)


@outlined
def spawn(state: State) -> None:
    """Before the deal, each r_strategy species brings new species from the main deck, while that lasts."""
    view = state.view
    for steps in range(view.players):
        seat = seat_after(view, view.first_player, steps)
        for number in species_of(view, seat):
            if view.species[number].mechanics & R_STRATEGY:
                brood = own_number(view, view.species[number], R_STRATEGY, view.rules.r_strategy_species)
                for _ in range(min(brood, view.main_deck)):
                    take_from_main_deck(state)
                    new_species(state, seat, log.FROM_R_STRATEGY)
