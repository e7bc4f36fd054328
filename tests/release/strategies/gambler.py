from typing import Annotated

from simcore.kit import Record, Row, below, strategy
from simcore.kit.evolution import MOST_ACTIONS, State, apply, legal, sample, score


class Scratch(Record):
    state: State
    actions: Annotated[Row[int], MOST_ACTIONS]


@strategy("evolution", memory=Scratch)
def gambler(view, actions, weights, rng, memory):
    """Takes the action that scored best in one random playout."""
    best, most, state = actions[0], -1, memory.state
    for action in actions:
        sample(view, state, rng)
        apply(state, action)
        while state.view.turn == view.turn and not state.view.over:
            apply(state, memory.actions[below(rng, legal(state.view, memory.actions))])
        if score(state.view, view.seat) > most:
            best, most = action, score(state.view, view.seat)
    return best
