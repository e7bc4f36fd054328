import numpy as np

from simcore.kit import kind_of, strategy, subject_of, target_of
from simcore.kit.evolution import ADD_ANIMAL, ATTACK, EAT, NEW_SPECIES, PLAY_TRAIT, appetite, expected_food

PRIORITY = {PLAY_TRAIT: 0.5, EAT: 10.0, ATTACK: 20.0}
MODEL = np.array([1.0, 1.0, 1.0, -25.0])


def features(view, action):
    kind = kind_of(action)
    room = expected_food(view) / view.players - appetite(view, view.seat)
    return [
        PRIORITY.get(kind, 0.0),
        room if kind in (ADD_ANIMAL, NEW_SPECIES) else 0.0,
        view.species[subject_of(action)].points if kind == EAT else 0.0,
        kind == ATTACK and view.species[target_of(action)].owner == view.seat,
    ]


@strategy("evolution", compiled=False)
def learner(view, actions, weights, rng, memory):
    """Takes the action that a linear model rates highest."""
    ratings = np.array([features(view, action) for action in actions]) @ MODEL
    return actions[ratings.argmax()]
