from .balanced import balanced

mutator = balanced.with_weights(
    "mutator",
    "Keeps few animals, piles traits on them, and shelters them early.",
    trait=2.0,
    stacking=0.2,
    insurance=0.7,
    keep=1.0,
    caution=1.5,
)
