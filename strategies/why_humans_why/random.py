from simcore.kit import Record, Row, Stream, Weights, below, strategy
from simcore.kit.why_humans_why import View


@strategy("why-humans-why")
def random(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Takes any legal action, each as likely."""
    return actions[below(rng, len(actions))]
