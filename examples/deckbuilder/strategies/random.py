from rules import NAME, View

from simcore.kit import Record, Row, Stream, Weights, below, strategy


@strategy(NAME)
def random(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Takes any legal action."""
    return actions[below(rng, len(actions))]
