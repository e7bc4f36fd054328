from pig_game.rules import View

from simcore.kit import Record, Row, Stream, Weights, below, strategy


@strategy("pig")
def random(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Picks any legal action."""
    return actions[below(rng, len(actions))]
