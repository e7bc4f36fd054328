"""What traits with effects remember, from turn to turn: their uses, their kills and their stores of food."""

from simcore.engine.contract import note
from simcore.engine.primitives import clear, outlined
from simcore.games.evolution import log
from simcore.games.evolution.animals import give_food
from simcore.games.evolution.effects.acting import act_at_once
from simcore.games.evolution.effects.moments import set_off_all
from simcore.games.evolution.effects.standing import store_size
from simcore.games.evolution.effects.terms import BEFORE_FEEDING, DRAW, START
from simcore.games.evolution.state import NOBODY, State
from simcore.games.lean import extra


@extra
@outlined
def start_turn(state: State) -> None:
    clear(state.trait_rolls)
    for number in state.view.groups.living:
        past = state.view.pasts[number]
        past.used_before, past.used, past.kills = past.used, 0, 0
    act_at_once(state, START, NOBODY)


@extra
@outlined
def start_feeding(state: State) -> None:
    """Each species eats from its store, as far as it is hungry."""
    view = state.view
    _trim_stores(state)
    for number in view.groups.living:
        species, past = view.species[number], view.pasts[number]
        eaten = min(past.stored, species.need * species.population)
        if eaten:
            past.stored -= eaten
            note(state, log.STORE_CHANGED, species.owner, number, log.EATEN_FROM_STORE, -eaten)
            for _ in range(eaten):
                give_food(state, number, NOBODY)
    view.acting.taken, view.acting.feeding_over = 0, False
    set_off_all(view, BEFORE_FEEDING)


@extra
@outlined
def start_draw(state: State) -> None:
    _trim_stores(state)
    act_at_once(state, DRAW, NOBODY)


@outlined
def _trim_stores(state: State) -> None:
    """A store shrinks with its species, and goes with its trait."""
    view = state.view
    for number in view.groups.living:
        lost = view.pasts[number].stored - store_size(view, number)
        if lost > 0:
            view.pasts[number].stored -= lost
            note(state, log.STORE_CHANGED, view.species[number].owner, number, log.LOST_FROM_STORE, -lost)
