from .balanced import balanced

hoarder = balanced.with_weights(
    "hoarder",
    "Plays only the animals that it can feed, and saves its other cards for the last turn.",
    hold=1.5,
)
