"""Plant traits: a player who reveals one puts it on a plant that lacks it."""

from simcore.engine.actions import make_action
from simcore.engine.contract import note
from simcore.engine.primitives import outlined
from simcore.engine.records import Row
from simcore.games.evolution import log
from simcore.games.evolution.actions import PLACE, offer
from simcore.games.evolution.mechanics import MYCORRHIZA, PARASITIC_PLANT
from simcore.games.evolution.plantarium.plants import add_plant, count_bank, refill_shelters
from simcore.games.evolution.rules import PARASITE_ROW
from simcore.games.evolution.state import NOBODY, ON_PLANT, State, View, living_plants, revealed_trait


@outlined
def has_place(view: View, mechanic: int) -> bool:
    """Mycorrhiza needs two plants that lack it, and the others one."""
    lacking = 0
    for number in living_plants(view):
        lacking += int(view.plants[number].traits & mechanic == 0)
    return lacking >= (2 if mechanic == MYCORRHIZA else 1)


@outlined
def list_places(view: View, actions: Row[int]) -> int:
    mechanic, count = revealed_trait(view).mechanic, 0
    for number in living_plants(view):
        if view.plants[number].traits & mechanic:
            continue
        if mechanic != MYCORRHIZA:
            count = offer(actions, count, make_action(PLACE, number))
            continue
        for other in living_plants(view):
            allowed = other > number and view.plants[other].traits & mechanic == 0
            count = offer(actions, count, make_action(PLACE, number, other), allowed)
    return count


@outlined
def place_trait(state: State, number: int, partner: int) -> None:
    view = state.view
    plant, card = view.plants[number], view.reveals[view.reveal_count - 1]
    mechanic, other = revealed_trait(view).mechanic, NOBODY
    card.fate = ON_PLANT
    plant.traits |= mechanic
    refill_shelters(view, plant)
    if mechanic == MYCORRHIZA:
        other = partner
        plant.partner = partner
        view.plants[partner].traits |= MYCORRHIZA
        view.plants[partner].partner = number
    elif mechanic == PARASITIC_PLANT:
        other = add_plant(state, PARASITE_ROW)
        view.plants[other].host = number
    count_bank(view)
    note(state, log.PLANT_TRAIT_GAINED, view.seat, number, card.row, other)
