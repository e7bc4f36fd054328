"""Fixed players, so that a playthrough changes only when the rules do."""

from simcore.kit import Record, Row, Stream, Weights, below, kind_of, strategy
from simcore.kit import evolution as evo
from simcore.kit import why_humans_why as whw


@strategy("why-humans-why", weights={"spare": 2})
def farmer(view: whw.View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Buys and activates what it can, and breeds the second-order animals that its producers will feed."""
    if view.step == whw.BREEDING:
        species = view.boards[view.seat].life.species
        can_feed = species[whw.PRODUCER] - weights.spare >= 2 * (species[whw.SECOND] + 1)
        return whw.BREED_SECOND if can_feed and whw.BREED_SECOND in actions else whw.DONE
    if kind_of(actions[0]) == whw.EAT_INVADERS:
        return actions[len(actions) - 1]
    return actions[0]


@strategy("evolution")
def eager(view: evo.View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Attacks when it can and plays a trait half the time. Otherwise, any action but a pass."""
    wanted = evo.PLAY_TRAIT if view.stage == evo.DEVELOPING and below(rng, 2) else evo.ATTACK
    start = below(rng, len(actions))
    for step in range(len(actions)):
        if kind_of(actions[(start + step) % len(actions)]) == wanted:
            return actions[(start + step) % len(actions)]
    return actions[0] if kind_of(actions[start]) == evo.PASS else actions[start]
