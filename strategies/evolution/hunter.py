from .balanced import balanced

hunter = balanced.with_weights(
    "hunter",
    "Mutates in search of carnivores, breeds them, and attacks before it eats.",
    trait=2.0,
    insurance=0.3,
    hunting=8.0,
    attack=8.0,
    spite=1.5,
    graze=4.0,
)
