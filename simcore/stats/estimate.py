"""A figure with its 95% interval, as the estimators give it."""

from typing import Any, NamedTuple

from simcore.stats.statistics import critical_value, rate_interval

Bounded = tuple[float | None, float | None, float | None]  # a value, and its interval


class Estimate(NamedTuple):
    value: float | None = None
    error: float | None = None
    low: float | None = None
    high: float | None = None
    games: int = 0  # that bear on it

    @classmethod
    def around(cls, value: float, error: float, games: int) -> "Estimate":
        """With Student's interval."""
        reach = critical_value(games) * error
        return cls(value, error, value - reach, value + reach, games)

    def as_rate(self) -> "Estimate":
        """With Wilson's interval, for a figure that lies from 0 to 1."""
        if self.value is None or self.error is None:
            return self
        low, high = rate_interval(self.value, self.error, self.games)
        return self._replace(low=low, high=high)

    @property
    def bounded(self) -> tuple[Any, Any, Any]:
        return self.value, self.low, self.high

    def is_apart(self, other: "Estimate") -> bool:
        """Whether both have intervals, and those don't meet."""
        (_, low, high), (_, other_low, other_high) = self.bounded, other.bounded
        return None not in (low, high, other_low, other_high) and (high < other_low or other_high < low)

    def columns(self, name: str) -> dict[str, float | None]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}
