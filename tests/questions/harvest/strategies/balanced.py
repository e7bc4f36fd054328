from simcore.kit import strategy


@strategy("harvest")
def balanced(view, actions, weights, rng, memory):
    return actions[0]
