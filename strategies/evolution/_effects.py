"""How `balanced` judges a choice about a trait with effects: by what it would do, never by its name."""

from simcore.kit import Row, Weights, kind_of, local, outlined, subject_of
from simcore.kit.evolution import (
    FEEDING,
    PICK,
    STORE,
    USE,
    Change,
    Forecast,
    View,
    effects,
    extra,
    forecast,
    species_of,
    trait_row,
)

from ._stakes import loss, stake

CARD = 1.0  # in points
SPARE_FOOD = 0.8
PATIENCE = 1.5  # what a trait that acts once must gain, before the last turn
LAST_RESORT = 0.05  # better than a pass, and no more
FREE = 1e6  # the priority of a gain that doesn't use up the go


@extra
@outlined
def best_use(view: View, actions: Row[int], weights: Weights, start: int, best: int, most: float) -> int:
    """The place of the best action from `start` on, if it is worth more than `most`; or else `best`."""
    foreseen = local(Forecast)
    for place in range(start, len(actions)):
        kind, number, worth = kind_of(actions[place]), subject_of(actions[place]), 0.0
        if kind == STORE:
            worth = 0.1 if view.last_turn else SPARE_FOOD
        elif kind in (USE, PICK):
            forecast(view, actions[place], foreseen)
            worth = -PATIENCE * (foreseen.spends and not view.last_turn)
            for change in foreseen.changes[: foreseen.count]:
                worth += change_worth(view, number, change, weights)
            if view.stage == FEEDING and worth > 0 and not foreseen.takes_go:
                worth += FREE
        else:
            continue
        if worth > most:
            best, most = place, worth
    return best


@extra
@outlined
def can_go_without(view: View, actions: Row[int], number: int) -> bool:
    """Whether food is short, and a listed trait would count this species as fed without any."""
    foreseen = local(Forecast)
    for action in actions:
        if kind_of(action) == USE:
            forecast(view, action, foreseen)
            for change in foreseen.changes[: foreseen.count]:
                is_fed = change.effect == effects.FED and change.species == number
                if is_fed and change.amount >= view.species[number].hungry and not foreseen.spends:
                    return is_short(view, view.seat)
    return False


def change_worth(view: View, number: int, change: Change, weights: Weights) -> float:
    """To the deciding player, for whom a rival's loss is a gain."""
    effect, species, actor = change.effect, view.species[change.species], view.species[number]
    gain, stolen = 0.0, 0.0
    if effect == effects.POINTS:
        gain = 1.0
    elif effect == effects.CARDS or effect == effects.DISCARD:
        gain = CARD * (not view.last_turn) * (1 if effect == effects.CARDS else -1)
    elif effect == effects.FOOD or effect == effects.TAKE_FOOD:
        gain = stake(view, species) / species.need if species.hungry else SPARE_FOOD
    elif effect == effects.STEAL:
        gain = -stake(view, species) / species.need
        stolen = stake(view, actor) / actor.need if actor.hungry else SPARE_FOOD
    elif effect == effects.FED:
        saved = view.rules.animal_points + (stake(view, species) - view.rules.animal_points) / change.amount
        gain = saved if is_short(view, species.owner) else LAST_RESORT
    elif effect == effects.SHELTER:
        gain = 0.25 * weights.caution * loss(view, species)
    elif effect == effects.PARASITE:
        gain = -0.3 * loss(view, species)
    elif effect == effects.KILL:
        gain = -loss(view, species) * (0.25 if species.hungry > 0 and view.food == 0 else 1.0)
    elif effect == effects.DISCARD_TRAIT:
        latest = view.rules.traits[trait_row(view, species, 0)]
        gain = weights.need_cost * latest.need - latest.points + (0.5 if latest.negative else -0.5)
    elif effect == effects.ESCAPE:
        gain = loss(view, species) + 1.0  # the hunter goes without, too
    return change.amount * (stolen + gain * (1.0 if species.owner == view.seat else -weights.spite))


def is_short(view: View, seat: int) -> bool:
    """Whether the bank may run out before this player's animals are fed."""
    wanted = 0
    for number in species_of(view, seat):
        wanted += view.species[number].hungry * view.species[number].need
    return wanted * view.players > view.food
