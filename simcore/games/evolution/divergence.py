"""Divergence: a card becomes a new species with all of its parent's traits."""

from simcore.engine.actions import make_action
from simcore.engine.contract import is_logging, note
from simcore.engine.primitives import outlined
from simcore.engine.records import Row
from simcore.games.evolution import log
from simcore.games.evolution.actions import DIVERGE, offer
from simcore.games.evolution.species import found_species, place_in_row, set_mechanics, trait_row
from simcore.games.evolution.state import State, View, species_of


def list_divergences(view: View, actions: Row[int], count: int) -> int:
    """The parent needs a trait. Neither the population limit nor extremophile's surcharge applies."""
    for number in species_of(view, view.seat):
        count = offer(actions, count, make_action(DIVERGE, number), view.species[number].trait_count > 0)
    return count


@outlined
def diverge(state: State, seat: int, parent_number: int) -> None:
    """The new species goes just to the parent's right. Its traits are not cards, so `trait_cards` stays 0."""
    view = state.view
    number = found_species(state, seat, log.FROM_DIVERGENCE, place_in_row(view, parent_number) + 1)
    parent, species = view.species[parent_number], view.species[number]
    species.traits = parent.traits
    set_mechanics(view, number, parent.mechanics)
    species.need = parent.need
    species.trait_count = parent.trait_count
    species.latest = parent.latest
    species.points = parent.points if view.rules.inherited_traits_score else 0
    if is_logging(state):
        note(state, log.DIVERGED, seat, parent_number, number)
        for age in range(species.trait_count - 1, -1, -1):
            note(state, log.TRAIT_GAINED, seat, number, trait_row(view, species, age), 1)
