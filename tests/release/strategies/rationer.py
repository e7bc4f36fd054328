import simcore
from simcore.kit import Record, kind_of, strategy
from simcore.kit.evolution import DEVELOPING, PASS

balanced = simcore.load_strategy("evolution", "balanced")


class Spending(Record):
    turn: int
    played: int


def cards_played(view, memory):
    if memory.turn != view.turn:
        memory.turn, memory.played = view.turn, 0
    return memory.played


@strategy("evolution", weights={**balanced.weights, "ration": 4}, memory=Spending)
def rationer(view, actions, weights, rng, memory):
    """Plays as balanced does, but only a few cards a turn until the last."""
    if view.stage == DEVELOPING and not view.last_turn:
        if cards_played(view, memory) >= weights.ration and kind_of(actions[-1]) == PASS:
            return actions[-1]
        memory.played += 1
    return balanced(view, actions, weights, rng, memory)
