import pytest

from simcore.kit import Weight, strategy


@pytest.fixture(scope="session")
def holder(pig):
    """Pig's players differ in one number, and the best is known to be about 20 to 25."""

    @strategy(
        pig, weights={"enough": Weight(20, 2, 50, "The total at which it stops."), "idle": Weight(1, 0, 9)}
    )
    def holder(view, actions, weights, rng, memory):
        wins = view.banked[view.seat] + view.at_risk >= view.rules.goal
        return actions[1] if wins or view.at_risk >= weights.enough else actions[0]

    return lambda enough: holder.with_weights(f"at{enough}", enough=enough)
