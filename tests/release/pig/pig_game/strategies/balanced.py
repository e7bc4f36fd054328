from pig_game.rules import HOLD, ROLL, View

from simcore.kit import Record, Row, Stream, Weight, Weights, strategy


@strategy("pig", weights={"enough": Weight(20, 2, 50, "The total at which it stops rolling.")})
def balanced(view: View, actions: Row[int], weights: Weights, rng: Stream, memory: Record) -> int:
    """Holds at twenty, or when that wins."""
    wins = view.banked[view.seat] + view.at_risk >= view.rules.goal
    return HOLD if wins or view.at_risk >= weights.enough else ROLL
