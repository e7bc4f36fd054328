from .balanced import balanced

breeder = balanced.with_weights(
    "breeder",
    "Fills the table with plain animals, for points and cards, and seldom risks a mutation.",
    optimism=2.2,
    new_species=1.0,
    animal=1.0,
    keep=-3.0,
)
