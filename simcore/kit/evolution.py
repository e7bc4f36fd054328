"""What a strategy for Evolution imports, beside `simcore.kit`. docs/evolution.md lists the view's fields.

An action is a `kind_of` (EAT, ATTACK...), a `subject_of` and a `target_of`. Species and plants are known by
number: `view.species[subject_of(action)]`, `view.plants[target_of(action)]`.

    the table    species_of(view, seat), living_plants(view), score(view, seat), animal_count(view, seat)
    a species    has(species, RUNNING | MIMICRY), trait_row(view, species, age)
    development  appetite(view, seat), expected_food(view), revealed_trait(view)
    feeding      hunger(view, species), animals_of(view, species), can_eat(species), can_hunt(species),
                 eats_shelters(species), can_attack(view, hunter, prey), is_threatened(view, species),
                 can_reach(mechanics, species)
    plants       may_eat(view, species, plant), meal_size(view, species, plant), largest_deck(view),
                 would_strike(view, plant, species)
    effects      has_effects(view), forecast(view, action, foreseen), with the kinds in `effects`;
                 end_points(view, number), own_number(view, species, RUNNING, view.rules.running_escapes_on).
                 A function marked @extra is compiled only for tables with effects.
    look-ahead   sample(view, state, rng), legal(state.view, actions), apply(state, action),
                 finish(state, outcome). Keep the State and a Row of MOST_ACTIONS in the strategy's memory.
                 `apply` refuses an illegal action. apply_unchecked is quicker, and trusts it to be legal.
"""

from simcore.engine.looking_ahead import guarded
from simcore.games.evolution.actions import (
    ADD_ANIMAL,
    AIM_PLANT,
    ATTACK,
    DECLINE,
    DIVERGE,
    DRAIN_HOST,
    EAT,
    GRAZE,
    KEEP,
    LOSE_ANIMAL,
    MOST_ACTIONS,
    NEW_SPECIES,
    PARASITE,
    PASS,
    PICK,
    PLACE,
    PLAY_TRAIT,
    REDIRECT,
    SHELTER,
    STORE,
    USE,
)
from simcore.games.evolution.animals import can_eat, can_hunt, eats_shelters
from simcore.games.evolution.defences import can_reach
from simcore.games.evolution.effects import terms as effects
from simcore.games.evolution.effects.forecast import Change, Forecast, forecast
from simcore.games.evolution.effects.standing import end_points
from simcore.games.evolution.game import GAME
from simcore.games.evolution.mechanics import (
    AQUATIC,
    BARK_BEETLE,
    BUDDING,
    BURROWING,
    CAMOUFLAGE,
    CARNIVORE,
    DEVELOPMENT_DEFECTS,
    EXTREMOPHILE,
    GRAZING,
    HIGH_BODY_WEIGHT,
    HOMEOTHERMY,
    HONEY,
    HUNTING,
    MEDICINAL,
    METABOLIC_SYNDROME,
    MIMICRY,
    MYCORRHIZA,
    NUTRITIOUS,
    OBLIGATE_CARNIVORE,
    PARASITIC_PLANT,
    POISONOUS,
    R_STRATEGY,
    ROOT_VEGETABLE,
    RUNNING,
    SCAVENGER,
    SHARP_VISION,
    SHY,
    SIMPLIFICATION,
    SPIKY,
    SWIMMING,
    TREE,
)
from simcore.games.evolution.plantarium.carnivorous import would_strike
from simcore.games.evolution.plantarium.meals import largest_deck, meal_size
from simcore.games.evolution.plantarium.plants import may_eat
from simcore.games.evolution.queries import appetite, can_attack, expected_food, has, hunger, is_threatened
from simcore.games.evolution.sampling import sample
from simcore.games.evolution.scoring import animal_count, score
from simcore.games.evolution.species import own_number, trait_row
from simcore.games.evolution.state import (
    DEVELOPING,
    EATING_AGAIN,
    FEEDING,
    KEEPING,
    LOSING,
    MIMICKING,
    PICKING,
    PLACING,
    USING,
    Animal,
    Plant,
    Species,
    State,
    View,
    animals_of,
    has_effects,
    living_plants,
    revealed_trait,
    species_of,
)
from simcore.games.evolution.turn import apply as apply_unchecked
from simcore.games.lean import extra

legal, apply, finish = guarded(GAME.machine)

__all__ = [
    "ADD_ANIMAL",
    "AIM_PLANT",
    "AQUATIC",
    "ATTACK",
    "BARK_BEETLE",
    "BUDDING",
    "BURROWING",
    "CAMOUFLAGE",
    "CARNIVORE",
    "DECLINE",
    "DEVELOPING",
    "DEVELOPMENT_DEFECTS",
    "DIVERGE",
    "DRAIN_HOST",
    "EAT",
    "EATING_AGAIN",
    "EXTREMOPHILE",
    "FEEDING",
    "GRAZE",
    "GRAZING",
    "HIGH_BODY_WEIGHT",
    "HOMEOTHERMY",
    "HONEY",
    "HUNTING",
    "KEEP",
    "KEEPING",
    "LOSE_ANIMAL",
    "LOSING",
    "MEDICINAL",
    "METABOLIC_SYNDROME",
    "MIMICKING",
    "MIMICRY",
    "MOST_ACTIONS",
    "MYCORRHIZA",
    "NEW_SPECIES",
    "NUTRITIOUS",
    "OBLIGATE_CARNIVORE",
    "PARASITE",
    "PARASITIC_PLANT",
    "PASS",
    "PICK",
    "PICKING",
    "PLACE",
    "PLACING",
    "PLAY_TRAIT",
    "POISONOUS",
    "REDIRECT",
    "ROOT_VEGETABLE",
    "RUNNING",
    "R_STRATEGY",
    "SCAVENGER",
    "SHARP_VISION",
    "SHELTER",
    "SHY",
    "SIMPLIFICATION",
    "SPIKY",
    "STORE",
    "SWIMMING",
    "TREE",
    "USE",
    "USING",
    "Animal",
    "Change",
    "Forecast",
    "Plant",
    "Species",
    "State",
    "View",
    "animal_count",
    "animals_of",
    "appetite",
    "apply",
    "apply_unchecked",
    "can_attack",
    "can_eat",
    "can_hunt",
    "can_reach",
    "eats_shelters",
    "effects",
    "end_points",
    "expected_food",
    "extra",
    "finish",
    "forecast",
    "has",
    "has_effects",
    "hunger",
    "is_threatened",
    "largest_deck",
    "legal",
    "living_plants",
    "may_eat",
    "meal_size",
    "own_number",
    "revealed_trait",
    "sample",
    "score",
    "species_of",
    "trait_row",
    "would_strike",
]  # fmt: skip
