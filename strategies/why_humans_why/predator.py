from .balanced import balanced

predator = balanced.with_weights("predator", "Raises the third order, whatever it eats.", third=2)
