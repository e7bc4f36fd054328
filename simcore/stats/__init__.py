"""Estimators, and the one rule that turns an estimate into a verdict. Nothing here prints or plots.

Three estimators gather whole numbers batch by batch, with the game as the unit of sampling. Take the first
that fits:

- `means.Means`, for the mean of a column in each of many groups. It gives a table.
- `ratios.Ratios`, for ratios of sums, and their paired differences between versions of the same games.
- `totals.Totals`, for any other function of a few totals, such as a survival curve. It keeps every
  covariance, so it is the slowest, and it doesn't tell seatings apart.
"""
