"""Phase 2, climate: dice fill the bank with food, shelters and parasites."""

from simcore.engine.contract import note
from simcore.engine.primitives import scale
from simcore.engine.random import derive
from simcore.games.evolution import log
from simcore.games.evolution.rules import FOOD, PARASITES, SHELTERS, Rules
from simcore.games.evolution.state import CLIMATE_LUCK, State


def roll_climate(state: State) -> None:
    view = state.view
    if not view.rules.plantarium:  # else the plants hold them
        view.food = roll_tokens(state, FOOD)
        view.shelters = roll_tokens(state, SHELTERS)
    view.parasites = roll_tokens(state, PARASITES)
    note(state, log.CLIMATE_ROLLED, view.first_player, view.food, view.shelters, view.parasites)


def roll_tokens(state: State, token: int) -> int:
    """Each die has luck of its own, so a rule set with one more die rolls the same on the others."""
    view = state.view
    dice = view.rules.dice[token]
    luck = derive(derive(state.luck[CLIMATE_LUCK], view.turn), token)
    total = dice.bonus
    for die in range(dice.count):
        total += 1 + scale(derive(luck, die), dice.sides)
    return max(total, 0)


def lowest_roll(rules: Rules, token: int) -> int:
    dice = rules.dice[token]
    return max(dice.count + dice.bonus, 0)


def highest_roll(rules: Rules, token: int) -> int:
    dice = rules.dice[token]
    return max(dice.count * dice.sides + dice.bonus, 0)
