"""A moment, trait by trait. `view.acting` keeps the place, so that it can stop to ask an owner."""

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.engine.contract import note
from simcore.engine.groups import Group, leave
from simcore.engine.primitives import bits, local, outlined
from simcore.engine.random import derive
from simcore.games.evolution import log
from simcore.games.evolution.actions import PICK, USE
from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.choices import find_picks, place_of, used_effects, used_row, uses_of
from simcore.games.evolution.effects.deeds import do
from simcore.games.evolution.effects.moments import set_off, set_off_all, waits_for
from simcore.games.evolution.effects.names import ability_at, amount_of, holds, row_at
from simcore.games.evolution.effects.reach import find_targets, reach
from simcore.games.evolution.species import mark_of
from simcore.games.evolution.state import (
    ACTING,
    NOBODY,
    PICKING,
    TRAIT_LUCK,
    USING,
    State,
    View,
    seat_after,
    species_of,
)
from simcore.games.lean import extra


@outlined
def let_act(state: State) -> None:
    """Until every trait has had its moment, which leaves the stage at ACTING, or an owner must choose."""
    view = state.view
    acting = view.acting
    while view.stage == ACTING and _next_trait(view):
        ability = ability_at(view, acting.species, acting.place)
        if ability.at_moment[acting.moment] == 0:
            continue
        if ability.use == terms.UNASKED or acting.moment != ability.moment:
            _begin(state, ability.at_moment[acting.moment], False)
        elif uses_of(view, acting.species, acting.place, acting.other):
            view.seat, view.stage = view.species[acting.species].owner, USING


def _next_trait(view: View) -> bool:
    acting = view.acting
    if acting.moment == terms.CAUGHT and view.attack.failed:
        return False
    acting.place += 1
    if acting.place < min(acting.end, view.species[acting.species].trait_count):
        return True
    for steps in range(view.players):
        for number in species_of(view, seat_after(view, view.first_player, steps)):
            if number in acting.waiting and waits_for(view, view.species[number], acting.moment):
                leave(acting.waiting, number)
                acting.species, acting.place, acting.end = number, 0, view.species[number].trait_count
                return True
    return False


@extra
@outlined
def act_at_once(state: State, moment: int, number: int) -> None:
    """Outside feeding, where nobody is asked: for this species' latest trait, or with NOBODY for all."""
    view = state.view
    stage = view.stage
    if number == NOBODY:
        set_off_all(view, moment)
    else:
        set_off(view, moment, number, NOBODY)
        view.acting.place = view.acting.end - 2
    let_act(state)
    view.stage = stage


@extra
@outlined
def use_in_a_go(state: State, action: int) -> None:
    view, number = state.view, subject_of(action)
    set_off(view, view.rules.abilities[used_row(action)].moment, number, NOBODY)
    view.acting.place, view.acting.end = place_of(view, number, used_row(action)), 0
    answer(state, action)


@extra
@outlined
def answer(state: State, action: int) -> None:
    view = state.view
    view.stage = ACTING
    if kind_of(action) == USE:
        _begin(state, used_effects(view, action), True)
    elif kind_of(action) == PICK:
        _finish(state, target_of(action))
    else:
        acting = view.acting
        note(state, log.TRAIT_UNUSED, view.seat, acting.species, row_at(view, acting.species, acting.place))


@outlined
def _begin(state: State, effects: int, chosen: bool) -> None:
    """Every test is made before any effect acts."""
    view, picks = state.view, local(Group)
    acting = view.acting
    number, place, owner = acting.species, acting.place, view.species[acting.species].owner
    row = row_at(view, number, place)
    rolled = False
    acting.effects, acting.chosen = 0, chosen
    # Each seat's rolls in each turn have their own luck, so one more roll shifts no other seat's.
    state.trait_luck = derive(
        derive(derive(state.luck[TRAIT_LUCK], view.turn), owner), state.trait_rolls[owner]
    )
    for index in bits(effects):
        effect = view.rules.abilities[row].effects[index]
        acting.effects |= int(holds(view, effect, number, place, acting.other, state.trait_luck)) << index
        state.trait_rolls[owner] += int(effect.test_rolls or effect.amount_rolls)
        rolled |= effect.test_rolls
    if acting.effects or rolled or chosen:
        how = log.BY_CHOICE * chosen | log.ROLLED_TEST * rolled | log.PASSED_TEST * (acting.effects != 0)
        note(state, log.TRAIT_ACTED, owner, number, row, how)
    find_picks(view, acting.effects, number, place, acting.other, picks)
    if picks:
        view.seat, view.stage = owner, PICKING
    else:
        _finish(state, NOBODY)


@outlined
def _finish(state: State, picked: int) -> None:
    view, targets = state.view, local(Group)
    acting = view.acting
    number, place = acting.species, acting.place
    ability = ability_at(view, number, place)
    for index in bits(acting.effects):
        effect = ability.effects[index]
        amount = amount_of(view, effect, number, place, acting.other, state.trait_luck)
        find_targets(view, effect, number, acting.other, picked, targets)
        for target in targets:
            done = reach(view, effect, number, target, amount)
            if done != 0:
                do(state, effect, number, target, done)
    acted = acting.moment == ability.moment and (acting.effects != 0 or acting.chosen)
    if acted and place < view.species[number].trait_count:  # else it was discarded
        view.pasts[number].used |= mark_of(place)
        view.pasts[number].spent |= mark_of(place) * (ability.use == terms.ONCE)
