from .balanced import balanced

breeder = balanced.with_weights(
    "breeder",
    "Fills the table with plain animals, for points and cards, and seldom risks a mutation.",
    optimism=2.0,
    growth=0.7,
    new_species=0.5,
    animal=1.5,
    keep=-3.0,
)
