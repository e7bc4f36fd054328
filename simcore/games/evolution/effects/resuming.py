"""Once the traits have had a moment of the feeding phase, the rules go on from where they stopped."""

from simcore.engine.primitives import outlined
from simcore.games.evolution.attack import flee, has_victim
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.acting import let_act
from simcore.games.evolution.effects.moments import set_off, waits_for
from simcore.games.evolution.feeding import end_go, give_go, is_all_eaten
from simcore.games.evolution.plantarium.carnivorous import attack_by_plant, would_strike
from simcore.games.evolution.state import ACTING, EXTINCTION, FEEDING, LOSING, State
from simcore.games.lean import extra


@extra
@outlined
def act_and_resume(state: State) -> None:
    let_act(state)
    view = state.view
    if view.stage != ACTING:  # an owner is asked
        return
    moment, number, attack = view.acting.moment, view.acting.species, view.attack
    if moment == terms.BEFORE_FEEDING:
        give_go(view, view.first_player)
        return
    view.stage, view.seat = EXTINCTION if moment == terms.AFTER_FEEDING else FEEDING, view.active
    if moment == terms.GO and not is_all_eaten(view):
        return  # the go continues
    has_hunter = not (attack.by_plant or attack.slain)
    if moment == terms.EATS:
        if view.rules.plantarium and would_strike(view, view.plants[view.acting.plant], view.species[number]):
            attack_by_plant(state, view.acting.plant, number, True)
    elif moment == terms.ATTACKED and not attack.failed and has_victim(view):
        flee(state)
    elif moment == terms.CAUGHT and not attack.failed and has_victim(view):
        view.stage, view.seat = LOSING, view.species[number].owner
    elif moment == terms.EATEN and has_hunter and waits_for(view, view.species[attack.hunter], terms.KILLS):
        set_off(view, terms.KILLS, attack.hunter, number)
    if view.stage == FEEDING:
        end_go(view)
