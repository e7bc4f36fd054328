from .balanced import balanced

grazer = balanced.with_weights(
    "grazer", "Keeps great herds of the first order, and few hunters.", first=1.6, second=0.6
)
