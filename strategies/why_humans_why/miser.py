from .balanced import balanced

miser = balanced.with_weights(
    "miser", "Never pays for a card: every point stays on the score track.", cards=0
)
