from .balanced import balanced

hoarder = balanced.with_weights(
    "hoarder",
    "Plays only the cards that it badly needs, and saves the others for the last turn.",
    hold=0.9,
)
