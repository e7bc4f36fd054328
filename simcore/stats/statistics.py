"""Small statistical formulas."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist

LEVEL = 0.95
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


@lru_cache(maxsize=1024)
def critical_value(games: int, level: float = LEVEL) -> float:
    """Student's t for a two-sided interval from so many games."""
    z, freedom = NormalDist().inv_cdf((1 + level) / 2), max(games - 1, 1)
    if freedom >= 100:  # Fisher's expansion is good to five places here, and spares importing scipy
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + level) / 2))


def wilson(rate: float, size: float, z: float = Z) -> tuple[float, float]:
    """Wilson's score interval for a proportion."""
    pull = z * z / size
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    return (0.0 if rate == 0 else centre - reach), (1.0 if rate == 1 else centre + reach)


def rate_interval(rate: float, error: float, games: int, z: float = Z) -> tuple[float, float]:
    """Wilson's interval at the sample size that the standard error implies, so ties and clusters count."""
    if rate in (0, 1):
        return wilson(rate, games, z)
    return wilson(rate, rate * (1 - rate) / error**2, z) if error else (rate, rate)


def p_above(value: float, error: float, bound: float = 0.0) -> float:
    """The one-sided p-value for the claim that the true value is above the bound."""
    if error == 0:
        return 0.0 if value > bound else 1.0
    return math.erfc((value - bound) / error / math.sqrt(2)) / 2


def p_outside(value: float, error: float, low: float = 0.0, high: float = 0.0) -> float:
    """The p-value for the claim that the true value lies outside `low` to `high`."""
    return min(1.0, 2 * min(p_above(value, error, high), p_above(-value, error, -low)))


def discoveries(p_values: Sequence[float | None], rate: float = 0.05) -> list[bool]:
    """Benjamini-Hochberg: which claims stand at this false discovery rate. None is no claim."""
    ranked = sorted(p for p in p_values if p is not None)
    bar = max((p for rank, p in enumerate(ranked, 1) if p <= rate * rank / len(ranked)), default=-1.0)
    return [p is not None and p <= bar for p in p_values]
