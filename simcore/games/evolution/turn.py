"""The order of play: from the set-up through the four phases of each turn, stopping at every decision."""

from simcore.engine.contract import is_logging, note
from simcore.engine.primitives import outlined, rarely
from simcore.engine.records import Row
from simcore.engine.shapes import Ref
from simcore.games.evolution import log
from simcore.games.evolution.attack import list_decoys, list_victims
from simcore.games.evolution.climate import roll_climate
from simcore.games.evolution.development import begin_development, develop, list_development, list_keeping
from simcore.games.evolution.draw import draw_cards, set_up
from simcore.games.evolution.effects.acting import answer
from simcore.games.evolution.effects.choices import list_asked
from simcore.games.evolution.effects.moments import set_off_all
from simcore.games.evolution.effects.resuming import act_and_resume
from simcore.games.evolution.effects.terms import AFTER_FEEDING
from simcore.games.evolution.effects.upkeep import start_draw, start_turn
from simcore.games.evolution.extinction import play_extinction
from simcore.games.evolution.feeding import begin_feeding, eat_again, take_go
from simcore.games.evolution.feeding_options import list_feeding
from simcore.games.evolution.plantarium.growth import set_up_plants, tend_plants
from simcore.games.evolution.plantarium.meals import wake_species
from simcore.games.evolution.plantarium.traits import list_places
from simcore.games.evolution.rules import Rules
from simcore.games.evolution.scoring import animal_count, score
from simcore.games.evolution.state import (
    ACTING,
    CLIMATE,
    DEVELOPING,
    EATING_AGAIN,
    FEEDING,
    KEEPING,
    LOSING,
    MIMICKING,
    OVER,
    PICKING,
    PLACING,
    USING,
    State,
    View,
    has_effects,
    next_seat,
)
from simcore.games.evolution.variation import list_second_food


def start(state: State, rules: Ref[Rules]) -> None:
    state.view.rules = rules
    state.view.turn = 1
    set_up(state)
    if rules.plantarium:
        set_up_plants(state)
    begin_turn(state)
    play_on(state)


def legal(view: Ref[View], actions: Row[int]) -> int:
    """Write the legal actions into `actions`, and give how many there are."""
    if view.stage == FEEDING:
        return list_feeding(view, actions)
    if view.stage == DEVELOPING:
        return list_development(view, actions)
    return list_victims(view, actions) if rarely(view.stage == LOSING) else list_answers(view, actions)


@outlined
def list_answers(view: View, actions: Row[int]) -> int:
    """To what a card or an attack asks, in the middle of a go."""
    if view.stage == KEEPING:
        return list_keeping(view, actions)
    if view.stage == MIMICKING:
        return list_decoys(view, actions)
    if view.stage == PLACING:
        return list_places(view, actions)
    if view.stage == EATING_AGAIN:
        return list_second_food(view, actions)
    if view.stage == USING or view.stage == PICKING:
        return list_asked(view, actions)
    raise ValueError("the game is over, so nobody has an action")


def apply(state: State, action: int) -> None:
    """Take a legal action, and play on to the next decision or the end of the game."""
    if state.view.stage < FEEDING:
        develop(state, action)
    elif state.view.stage < EATING_AGAIN:
        take_go(state, action)
    elif state.view.stage == EATING_AGAIN:
        eat_again(state, action)
    else:
        answer(state, action)
    if rarely(state.view.stage >= CLIMATE):
        play_on(state)


@outlined
def play_on(state: State) -> None:
    """The parts of a turn in which nobody decides anything."""
    view = state.view
    while CLIMATE <= view.stage < OVER:
        if view.stage == CLIMATE:
            roll_climate(state)
            begin_feeding(state)
        elif rarely(view.stage == ACTING):
            act_and_resume(state)
        elif rarely(view.rules.at_moment[AFTER_FEEDING] != 0) and not view.acting.feeding_over:
            view.acting.feeding_over = True
            set_off_all(view, AFTER_FEEDING)
        else:
            end_turn(state)


def begin_turn(state: State) -> None:
    view = state.view
    view.capped = view.main_deck > 0 and view.turn == view.rules.most_turns
    view.last_turn = view.main_deck == 0 or view.capped
    note(state, log.TURN_BEGAN, view.first_player, int(view.last_turn), view.main_deck)
    if has_effects(view):
        start_turn(state)
    begin_development(state)


def end_turn(state: State) -> None:
    view = state.view
    if view.rules.plantarium:
        wake_species(view)
    play_extinction(state)
    if is_logging(state):
        for seat in range(view.players):
            species = view.seats[seat].species_count
            note(state, log.TURN_SCORED, seat, animal_count(view, seat), species, score(view, seat))
    if view.last_turn:
        view.stage = OVER
        view.over = True
        return
    if view.rules.plantarium:
        tend_plants(state)
    if has_effects(view):
        start_draw(state)
    draw_cards(state)
    view.first_player = next_seat(view, view.first_player)
    view.turn += 1
    begin_turn(state)
