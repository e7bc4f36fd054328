"""Players that never read a score, so that a card's points change nothing in their play."""

from simcore.kit import Record, Row, Stream, Weights, kind_of, strategy
from simcore.kit.evolution import DECLINE, EAT, FEEDING, KEEP, NEW_SPECIES, PASS, PLAY_TRAIT, USE, View


def prefer(actions: Row[int], first: int, second: int) -> int:
    for action in actions:
        if kind_of(action) == first:
            return action
    for action in actions:
        if kind_of(action) == second:
            return action
    return actions[0]


@strategy("evolution")
def stacker(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Plays every card as a trait on its leftmost species and keeps it. Eats from the left, or passes."""
    if view.stage >= FEEDING:
        return prefer(actions, EAT, PASS)
    return prefer(actions, PLAY_TRAIT, KEEP)


@strategy("evolution")
def picky(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """As stacker, but declines what it can."""
    if view.stage >= FEEDING:
        return prefer(actions, EAT, PASS)
    return prefer(actions, PLAY_TRAIT, DECLINE)


@strategy("evolution")
def founder(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Makes every card a species."""
    if view.stage >= FEEDING:
        return prefer(actions, EAT, PASS)
    return prefer(actions, NEW_SPECIES, PASS)


@strategy("evolution")
def user(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """As stacker, but takes the first use of a trait that it is offered."""
    if view.stage >= FEEDING:
        return prefer(actions, USE, EAT)
    return prefer(actions, PLAY_TRAIT, KEEP)
