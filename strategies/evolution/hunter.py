from .balanced import balanced

hunter = balanced.with_weights(
    "hunter",
    "Mutates in search of carnivores, breeds them, and attacks before it eats.",
    hunting=4.0,
    trait=2.0,
    attack=6.0,
    spite=1.5,
)
