"""Strategies: a function that picks one of the legal actions, with its weights and its memory."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar

from simcore.engine.records import Record, record_class
from simcore.errors import InputError, nearest


@dataclass(frozen=True)
class Weight:
    """A number that shapes a strategy. Tuning searches from `low` to `high`; without them it stays."""

    value: float
    low: float | None = None
    high: float | None = None
    meaning: str = ""


class Weights(Record):
    """A strategy's weights, as its function sees them: `weights.NAME`."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> float: ...


@dataclass(frozen=True)
class Strategy:
    """`function(view, actions, weights, rng, memory)` returns one of `actions`."""

    name: str
    game: str
    function: Callable[..., int]
    idea: str = ""
    weights: Mapping[str, Weight] = field(default_factory=dict)
    memory: type[Record] = Record  # the seat's own, zeroed at the start of each game
    compiled: bool = True
    source: str = ""  # the name or file that it was loaded by
    checked: ClassVar[bool] = True  # whether it compiles with bounds checks

    @property
    def stamp(self) -> str:
        """Whatever decides its play, beside its code and its weights."""
        return ""

    def __call__(self, view: Any, actions: Any, weights: Any, rng: Any, memory: Any) -> int:
        """Ask this strategy from another, which must have its weights and whatever memory it uses."""
        return self.function(view, actions, weights, rng, memory)

    def with_weights(self, name: str, idea: str = "", /, **values: float) -> "Strategy":
        """The same function under another name, with some weights changed. Nothing is compiled again."""
        weights = dict(self.weights)
        for key, value in values.items():
            if key not in weights:
                raise InputError(f"Strategy '{self.name}' has no weight '{key}'. {nearest(key, weights)}")
            if not isinstance(value, int | float) or not math.isfinite(value):
                raise InputError(f"Weight '{key}' of strategy '{name}' must be a number, not {value!r}.")
            weights[key] = replace(weights[key], value=float(value))
        return replace(self, name=name, idea=idea or self.idea, weights=weights, source="")

    def in_python(self) -> "Strategy":
        """The same strategy, not compiled: for the debugger."""
        return replace(self, compiled=False)

    def weights_record(self) -> Record:
        record = record_class("Weights", dict.fromkeys(self.weights, float))()
        for key, weight in self.weights.items():
            setattr(record, key, weight.value)
        return record


def strategy(
    game: str,
    *,
    weights: Mapping[str, Weight | float] | None = None,
    memory: type[Record] = Record,
    compiled: bool = True,
) -> Callable[[Callable[..., int]], Strategy]:
    """Make a function a strategy. The first line of its docstring is its idea."""

    def declare(function: Callable[..., int]) -> Strategy:
        declared = {
            key: weight if isinstance(weight, Weight) else Weight(float(weight))
            for key, weight in (weights or {}).items()
        }
        idea = (function.__doc__ or "").strip().partition("\n")[0]
        return Strategy(function.__name__, game, function, idea, declared, memory, compiled)

    return declare
