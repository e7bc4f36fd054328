from .balanced import balanced

saboteur = balanced.with_weights(
    "saboteur",
    "Would sooner set the rivals back than get ahead, and guards against the same.",
    spite=3,
    caution=3,
)
