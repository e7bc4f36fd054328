"""How `balanced` judges the actions of the development phase."""

from simcore.kit import Row, Weights, kind_of, subject_of
from simcore.kit.evolution import (
    ADD_ANIMAL,
    DECLINE,
    EXTREMOPHILE,
    HUNTING,
    KEEP,
    NEW_SPECIES,
    PLAY_TRAIT,
    Species,
    View,
    appetite,
    expected_food,
    has,
    revealed_trait,
)

NEVER = -1e9
PLENTY = 3.0  # more food to spare than this, or a worse shortage, changes nothing


def choose_development(view: View, actions: Row[int], weights: Weights) -> int:
    spare = weights.optimism * expected_food(view) / view.players - appetite(view, view.seat)
    best, most = actions[0], NEVER
    for action in actions:
        worth = development_worth(view, action, weights, spare)
        if worth > most:
            best, most = action, worth
    return best


def development_worth(view: View, action: int, weights: Weights, spare: float) -> float:
    kind, species = kind_of(action), view.species[subject_of(action)]
    if kind == PLAY_TRAIT:
        return (
            weights.trait + weights.stacking * species.points - weights.need_cost * extra_need(view, species)
        )
    if kind == ADD_ANIMAL:
        insured = species.points * (species.population == 1)
        worth = weights.animal + weights.insurance * insured - has(species, EXTREMOPHILE)
        return worth + newborn_worth(view, species, weights, spare)
    if kind == NEW_SPECIES:
        return weights.new_species + mouth_worth(view, weights, spare - view.rules.animal_need)
    if kind == KEEP:
        trait = revealed_trait(view)
        return weights.keep + trait.points - 2 * weights.need_cost * trait.need
    if kind == DECLINE:
        return 1 + mouth_worth(view, weights, spare - view.rules.animal_need)
    return NEVER if view.last_turn else weights.hold


def extra_need(view: View, species: Species) -> int:
    return species.need - view.rules.animal_need


def mouth_worth(view: View, weights: Weights, spare: float) -> float:
    """One more animal, which leaves so much food to spare."""
    return weights.growth * min(max(spare, -PLENTY), PLENTY) + weights.last_turn_growth * view.last_turn


def newborn_worth(view: View, parent: Species, weights: Weights, spare: float) -> float:
    """One more animal with this species' traits."""
    worth = weights.hunting * has(parent, HUNTING) - weights.need_cost * extra_need(view, parent)
    return worth + mouth_worth(view, weights, spare - view.rules.animal_need)
