from .balanced import balanced

mutator = balanced.with_weights(
    "mutator",
    "Keeps few animals, piles traits on them, and shelters them early.",
    optimism=0.9,
    trait=3.0,
    stacking=0.5,
    keep=1.0,
    caution=1.5,
)
