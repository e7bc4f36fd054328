# ruff: noqa: SIM109
from simcore.kit import Weight, kind_of, strategy, subject_of, target_of
from simcore.kit.evolution import ADD_ANIMAL, ATTACK, EAT, NEW_SPECIES, PLAY_TRAIT, appetite, expected_food


@strategy("evolution", weights={"share": Weight(1.2, 0.5, 3, "The food it counts on, in even shares")})
def forager(view, actions, weights, rng, memory):
    """Breeds while there is food to spare, then mutates, and feeds its best species first."""
    room = weights.share * expected_food(view) / view.players - appetite(view, view.seat)
    best, most = actions[0], -100.0
    for action in actions:
        kind, species, worth = kind_of(action), view.species[subject_of(action)], 0.0
        if kind == ADD_ANIMAL or kind == NEW_SPECIES:
            worth = room
        elif kind == PLAY_TRAIT:
            worth = 0.5
        elif kind == EAT:
            worth = 10.0 + species.points - species.need
        elif kind == ATTACK:
            worth = -1.0 if view.species[target_of(action)].owner == view.seat else 20.0
        if worth > most:
            best, most = action, worth
    return best
