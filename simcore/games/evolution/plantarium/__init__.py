"""Plantarium: shared plants in place of the food and shelter dice, and traits for them."""
