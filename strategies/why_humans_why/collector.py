from .balanced import balanced

collector = balanced.with_weights(
    "collector", "Buys any card that looks nearly worth its price.", cards=1.6, margin=-1, slot=2.5
)
