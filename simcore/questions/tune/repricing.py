"""Move whole-number costs to the fair costs, again and again, until they stay put."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import polars as pl

from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.inputs.changes import find_rows
from simcore.questions.costs import Tolerance
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.measure import DEFAULT_GAMES, card_table
from simcore.questions.costs.survey import PriceSurvey
from simcore.stats.verdicts import UNSURE

MOST_GAMES = 30_000  # for one card in one pass
ROUGH_PASSES, FINE_PASSES, GENTLE_PASSES = 5, 4, 6
# As shares of the tolerance: the half-width of the first passes and of the confirmation, and the error that
# is left alone. That is a little over a half, or a fair cost near a half would send its cost back and forth.
ROUGH, FINE, SETTLED = 0.6, 0.25, 0.55
_BOUNDS = re.compile(r"\s*([0-9]{0,9})\s*:\s*([0-9]{0,9})\s*")

Bounds = tuple[int, int | None]


def read_bounds(setup: Setup, texts: Sequence[str]) -> list[Bounds]:
    """For each card. A card's own bounds replace the general ones, on each side that they give."""
    cards, most = setup.cards, setup.market.highest_cost
    sides: list[list[int | None]] = [[0, None] for _ in cards]
    for text in sorted(texts, key=lambda text: "=" in text):
        name, named, span = text.rpartition("=")
        if not (parts := _BOUNDS.fullmatch(span)):
            raise InputError(f"The bounds '{text}' should be LOW:HIGH or NAME=LOW:HIGH, as in 1:12.")
        low, high = (int(part) if part else None for part in parts.groups())
        if not (low or 0) <= (most if high is None else high) <= most:
            raise InputError(f"The bounds '{text}' must run from low to high, within 0:{most}.")
        for row in find_rows(setup.market.table, cards, name) if named else range(len(cards)):
            sides[row] = [
                old if new is None else new for old, new in zip(sides[row], (low, high), strict=True)
            ]
    for card, (low, high) in zip(cards, sides, strict=True):
        if high is not None and high < (low or 0):
            raise InputError(
                f"The bounds leave '{card.name}' no cost: {low}:{high}. Give it both of its own."
            )
    return [(low or 0, high) for low, high in sides]


@dataclass
class Repricing:
    bounds: Sequence[Bounds]
    kept: set[int]
    limits: Tolerance
    passes: list[dict[str, Any]] = field(default_factory=list)
    games: int = 0
    settled: bool = False

    def survey(
        self, setup: Setup, share: float, allowance: Callable[[float], float] | None = None
    ) -> PriceSurvey:
        """Price the cards to a share of the tolerance. The user's `games` or `precision` comes first."""
        unit = self._leeway(0)
        if setup.precision is not None or setup.games is None:
            precision = (setup.precision or FINE * unit) * share / FINE
            setup = replace(setup, precision=precision, games=setup.games or MOST_GAMES)
        survey = PriceSurvey(setup, lambda fair_cost: (allowance or self._leeway)(fair_cost) / unit)
        self.games += survey.run(DEFAULT_GAMES).games
        return survey

    def _leeway(self, fair_cost: float) -> float:
        """Whole costs can't keep to a tolerance under half a point, and no noise is allowed at a half."""
        return max(self.limits.around(fair_cost), 0.75)

    def _room(self, fair_cost: float) -> float:
        """A fair cost near a whole number leaves more room for noise, and so needs fewer games."""
        return 1.5 * (self._leeway(fair_cost) - abs(fair_cost - round(fair_cost)))

    def settle(self, setup: Setup, table: pl.DataFrame | None = None) -> tuple[Setup, pl.DataFrame]:
        """The best costs found, with their table. Every pass plays the same seeds, so noise moves nothing."""
        for _ in range(ROUGH_PASSES):
            table = self._price(setup, ROUGH) if table is None else table
            moves = self._moves(setup, table)
            setup, table = with_costs(setup, moves), None
            if self.passes[-1]["worst_error"] <= 2:
                break
        tried: list[tuple[float, Setup, pl.DataFrame, dict[str, int]]] = []
        for _ in range(FINE_PASSES):
            table = self._price(setup, FINE, self._room)
            moves = self._moves(setup, table)
            tried.append((self.passes[-1]["worst_error"], setup, table, moves))
            if not moves:
                self.settled = True
                return setup, table
            setup = with_costs(setup, moves)
            if any(setup.cards == each[1].cards for each in tried):
                break
        worst, setup, table, moves = min(tried, key=lambda each: each[0])
        for _ in range(GENTLE_PASSES):  # cards that stand in for each other overshoot if all move at once
            if worst <= 1:
                break
            setup = with_costs(setup, _halved(setup, moves))
            table = self._price(setup, FINE, self._room)
            moves = self._moves(setup, table)
            tried.append((worst := self.passes[-1]["worst_error"], setup, table, moves))
        worst, setup, table, moves = min(tried, key=lambda each: each[0])
        self.settled = worst <= 1
        return setup, table

    def _price(
        self, setup: Setup, share: float, allowance: Callable[[float], float] | None = None
    ) -> pl.DataFrame:
        return card_table(self.survey(setup, share, allowance), self.limits)

    def _moves(self, setup: Setup, table: pl.DataFrame) -> dict[str, int]:
        moves, worst = {}, 0.0
        for row, card in enumerate(table.iter_rows(named=True)):
            if row in self.kept or card["verdict"] in ("unmodelled", "fixed"):
                continue
            if card["verdict"] == UNSURE and is_unproven(card, setup):
                continue
            low, high = self.bounds[row]
            aim = card["cost"] if card["fair_cost"] is None else card["fair_cost"]
            if card["verdict"] == "dead":
                aim = low
            elif card["verdict"] == "unpriceable" and high is not None:
                aim = high
            high = setup.market.highest_cost if high is None else high
            aim = min(max(aim, low), high)
            error = abs(aim - card["cost"]) / max(self.limits.around(aim), 1)
            exact = card["verdict"] in ("dead", "unpriceable") or not low <= card["cost"] <= high
            if error > SETTLED or (exact and error):
                moves[card["name"]] = math.floor(aim + 0.5)
                error = max(error, 3 * exact)  # such a table is never the one kept
            worst = max(worst, error)
        self.passes.append({"pass": len(self.passes) + 1, "moved": len(moves), "worst_error": worst})
        return moves


def _halved(setup: Setup, moves: dict[str, int]) -> dict[str, int]:
    """The longer half of the moves, each half as far, rounded towards its aim."""
    gaps = {card.name: moves[card.name] - card.cost for card in setup.cards if card.name in moves}
    longest = sorted(gaps, key=lambda name: -abs(gaps[name]))[: (len(gaps) + 1) // 2]
    return {name: moves[name] - int(gaps[name] / 2) for name in longest}


def with_costs(setup: Setup, costs: dict[str, int]) -> Setup:
    return setup.with_rules({f"{setup.market.table}.{name}.cost": cost for name, cost in costs.items()})
