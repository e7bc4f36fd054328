"""Exact optimal play of two-player Pig, by value iteration. It shares no code with the example's rules."""

from typing import Any

import numpy as np

from simcore.kit import Record, Row, Stream, Weights, strategy

GOAL, SIDES = 100, 6


def solve() -> tuple[float, np.ndarray]:
    """The first player's chance, and whether to roll: by own score, rival's score and points at risk."""
    starts = np.full((GOAL, GOAL), 0.5)  # the chance of winning as a turn begins
    own, rolls = np.arange(GOAL)[:, None], np.zeros((GOAL, GOAL, GOAL), bool)
    change = 1.0
    while change > 1e-10:
        wins = np.ones((GOAL + SIDES, GOAL, GOAL))
        for at_risk in reversed(range(GOAL)):
            rolling = (1 - starts.T + wins[at_risk + 2 : at_risk + SIDES + 1].sum(axis=0)) / SIDES
            holding = 1 - starts.T[np.minimum(own[:, 0] + at_risk, GOAL - 1)] if at_risk else 0
            rolls[:, :, at_risk] = (rolling > holding) & (own + at_risk < GOAL)
            wins[at_risk] = np.where(own + at_risk >= GOAL, 1, np.maximum(rolling, holding))
        change, starts = np.abs(wins[0] - starts).max(), (starts + wins[0]) / 2
    return float(starts[0, 0]), rolls


FIRST_PLAYER_WINS, ROLLS = solve()


@strategy("pig")
def optimal(view: Any, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    rolls = view.at_risk < GOAL and ROLLS[view.banked[view.seat], view.banked[1 - view.seat], view.at_risk]
    return actions[0] if rolls else actions[1]
