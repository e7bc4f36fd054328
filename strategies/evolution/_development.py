"""How `balanced` judges the actions of the development phase."""

from simcore.kit import Row, Weights, kind_of, outlined, subject_of
from simcore.kit.evolution import (
    ADD_ANIMAL,
    DIVERGE,
    EXTREMOPHILE,
    HUNTING,
    KEEPING,
    NEW_SPECIES,
    PLACE,
    PLAY_TRAIT,
    Species,
    View,
    appetite,
    expected_food,
    has,
    revealed_trait,
    species_of,
)

from ._plants import placing_worth

NEVER = -1e9
PLENTY = 3.0  # more food to spare than this, or a worse shortage, changes nothing


def choose_development(view: View, actions: Row[int], weights: Weights) -> int:
    """The place of the best action in the list."""
    mouth = mouth_worth(view, weights)
    if view.stage == KEEPING:
        trait = revealed_trait(view)
        keeping = weights.keep + trait.points - 2 * weights.need_cost * trait.need
        return 0 if keeping > mouth else 1
    # Divergence lifts the population limit out of reach, so there the supply of prey must check the hunters.
    hunting = weights.hunting if not view.rules.divergence or has_prey_to_spare(view, weights) else 0.0
    best, most = 0, NEVER
    for place, action in enumerate(actions):
        kind, species = kind_of(action), view.species[subject_of(action)]
        if (kind == PLAY_TRAIT) | (kind == ADD_ANIMAL):  # working out both is quicker than a branch
            as_trait = trait_worth(view, species, weights)
            as_animal = animal_worth(view, species, weights, mouth, hunting)
            worth = as_trait if kind == PLAY_TRAIT else as_animal
        elif kind == NEW_SPECIES:
            worth = weights.new_species + mouth
        elif kind == DIVERGE:
            inherited = species.points * view.rules.inherited_traits_score
            worth = weights.diverge + mouth + inherited + heir_worth(view, species, weights, hunting)
        elif kind == PLACE:
            worth = placing_worth(view, action)
        else:
            worth = NEVER if view.last_turn else weights.hold
        if worth > most:
            best, most = place, worth
    return best


def trait_worth(view: View, species: Species, weights: Weights) -> float:
    return weights.trait + weights.stacking * species.points - burden(view, species, weights)


def animal_worth(view: View, species: Species, weights: Weights, mouth: float, hunting: float) -> float:
    insured = species.points * (species.population == 1)
    worth = weights.animal + mouth + weights.insurance * insured + heir_worth(view, species, weights, hunting)
    return worth - has(species, EXTREMOPHILE)


def mouth_worth(view: View, weights: Weights) -> float:
    """One more animal is good while there is food to spare for it."""
    share = weights.optimism * expected_food(view) / view.players
    spare = share - appetite(view, view.seat) - view.rules.animal_need
    return weights.growth * min(max(spare, -PLENTY), PLENTY) + weights.last_turn_growth * view.last_turn


def burden(view: View, species: Species, weights: Weights) -> float:
    return weights.need_cost * (species.need - view.rules.animal_need)


def heir_worth(view: View, parent: Species, weights: Weights, hunting: float) -> float:
    """How much better than a plain animal one with this species' traits is."""
    return hunting * has(parent, HUNTING) - burden(view, parent, weights)


@outlined
def has_prey_to_spare(view: View, weights: Weights) -> bool:
    """Whether the rivals' animals that don't hunt are many, against the hunters on the table."""
    spare = 0.0
    for seat in range(view.players):
        for number in species_of(view, seat):
            species = view.species[number]
            if has(species, HUNTING):
                spare -= weights.prey_each * species.population
            elif seat != view.seat:
                spare += species.population
    return spare > 0
