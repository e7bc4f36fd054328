"""Move whole-number costs to the fair costs, pass by pass, until they stay put."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any, NamedTuple

import polars as pl

from simcore.asking.sampling import PILOT_GAMES
from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.inputs.changes import find_rows
from simcore.questions.costs import Tolerance
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.measure import card_table
from simcore.questions.tune.bracketing import Bracketing
from simcore.questions.tune.likeness import outclassing
from simcore.stats.verdicts import UNSURE

# As shares of the tolerance: the half-width of a pass and of the check, and the error that is left alone.
# That is a little over a half, or a fair cost near a half would send its cost back and forth.
ROUGH, FINE, SETTLED = 0.5, 0.25, 0.55
_BOUNDS = re.compile(r"\s*([0-9]{0,9})\s*:\s*([0-9]{0,9})\s*")


class Effort(NamedTuple):
    """The games for an average card, at most."""

    passes: tuple[int, ...]
    mends: int
    before: int
    after: int


SCRIPTED = Effort((500, 2_000, *[10_000] * 6), 3_000, 10_000, 30_000)
THOROUGH = Effort((100, 200, 300, 300, 400), 1_000, 300, 1_000)  # with `expert`, which is slower
QUICK = Effort((100, 250, 350), 600, 700, 700)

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


def effort_of(setup: Setup, quick: bool) -> Effort:
    effort = QUICK if quick else THOROUGH if setup.has_expert else SCRIPTED
    if setup.games is None and setup.precision is None:
        return effort
    games = setup.games or SCRIPTED.after  # then the precision stops it
    return Effort((games,) * len(effort.passes), setup.games or SCRIPTED.mends, games, games)


def usual_effort(setup: Setup, effort: Effort) -> Effort:
    """For telling how long is left. Unless the user sets the games, the precision stops most cards early."""
    if setup.games:
        return effort
    rough, fine = PILOT_GAMES, round(PILOT_GAMES * (ROUGH / FINE) ** 2)
    passes = tuple(min(games, rough) for games in effort.passes)
    return Effort(passes, effort.mends, min(effort.before, fine), min(effort.after, fine))


@dataclass
class Repricing:
    printed: Sequence[int]
    bounds: Sequence[Bounds]
    kept: set[int]
    limits: Tolerance
    games: int = 0
    passes: list[dict[str, Any]] = field(default_factory=list)
    first: dict[int, float] = field(default_factory=dict)  # each card's fair cost in the given table
    aims: dict[int, float] = field(default_factory=dict)  # and lately
    _counts: dict[int, int] = field(default_factory=dict)  # the passes behind each aim
    _noise: dict[int, float] = field(default_factory=dict)  # in tolerances, for one game

    def survey(
        self, setup: Setup, games: int, near: Mapping[int, float], reported: bool = False
    ) -> Bracketing:
        """Price the cards to a share of the tolerance. The user's `games` or `precision` comes first."""
        unit = self._leeway(0)
        if setup.precision is not None or setup.games is None:
            setup = replace(
                setup, precision=(setup.precision or FINE * unit) * (1 if reported else ROUGH / FINE)
            )
        near = {row: card.cost for row, card in enumerate(setup.cards)} | dict(near)
        shares = {} if setup.games else self._shares()
        survey = Bracketing(setup, near, shares, lambda fair_cost: self._leeway(fair_cost) / unit, reported)
        survey.play(games)
        self.games += max(survey.games.values(), default=0)
        return survey

    def _shares(self) -> dict[int, float]:
        """Noisy cards get more of the games, and the total stays about the same."""
        weights = {row: min(noise, 1e6) ** 1.5 + 1e-9 for row, noise in self._noise.items()}
        return {row: min(max(each / fmean(weights.values()), 0.4), 4) for row, each in weights.items()}

    def _leeway(self, fair_cost: float) -> float:
        """Whole costs can't keep to a tolerance under half a point, and no noise is allowed at a half."""
        return max(self.limits.around(fair_cost), 0.75)

    def start_over(self, row: int) -> None:
        self._counts.pop(row, None)

    def reprice(self, setup: Setup, games: int) -> tuple[Setup, pl.DataFrame]:
        """One pass: the setup with its new costs, and the table that they came from."""
        table = card_table(self.survey(setup, games, self.aims), self.limits)
        old = [card.cost for card in setup.cards]
        new = [self._cost(setup, row, card) for row, card in enumerate(table.to_dicts())]
        self.first = self.first or dict(self.aims)
        new = self.in_order(setup, new)
        moves = [
            abs(one - other) / max(self.limits.around(one), 1) for one, other in zip(new, old, strict=True)
        ]
        self.passes.append(
            {"pass": len(self.passes) + 1, "moved": sum(map(bool, moves)), "worst_error": max(moves)}
        )
        return with_costs(setup, new), table

    def _is_free(self, setup: Setup, row: int, card: dict[str, Any]) -> bool:
        unjudged = card["verdict"] == UNSURE and is_unproven(card, setup)
        return not (row in self.kept or card["verdict"] in ("unmodelled", "fixed") or unjudged)

    def _span(self, setup: Setup, row: int) -> range:
        low, high = self.bounds[row]
        return range(low, (setup.market.highest_cost if high is None else high) + 1)

    def _cost(self, setup: Setup, row: int, card: dict[str, Any]) -> int:
        """Later passes are averaged. That evens out their luck, and cards that push each other about."""
        cost, span, fair = card["cost"], self._span(setup, row), card["fair_cost"]
        if fair is not None:
            count = self._counts[row] = self._counts.get(row, 0) + 1
            aim = self.aims.get(row, fair)
            self.aims[row] = aim + (fair - aim) * min(1.5 / count, 1)
            if card["high"] is not None:
                noise = (
                    max(card["high"] - fair, fair - card["low"])
                    * math.sqrt(card["games"])
                    / self._leeway(fair)
                )
                self._noise[row] = (self._noise.get(row, noise) + noise) / 2
        if not self._is_free(setup, row, card):
            return int(cost)
        if card["verdict"] == "dead":
            return span[0]
        if fair is None:
            at_most = card["verdict"] == "unpriceable" and self.bounds[row][1] is not None
            return span[-1] if at_most else min(max(int(cost), span[0]), span[-1])
        aim = min(max(self.aims[row], span[0]), span[-1])
        tolerance = max(self.limits.around(aim), 1)
        # The designer's own number gets the benefit of the doubt, within the tolerance.
        doubt = math.inf if card["high"] is None else (card["high"] - card["low"]) / 2 / math.sqrt(count)
        for stay, room in ((self.printed[row], min(doubt, tolerance)), (cost, 0)):
            if stay in span and abs(aim - stay) <= max(SETTLED * tolerance, room):
                return int(stay)
        return math.floor(aim + 0.5)

    def in_order(self, setup: Setup, costs: Sequence[int]) -> list[int]:
        """A card that does all that another does, and more, must cost more, unless bounds forbid it."""
        costs, pairs = list(costs), list(outclassing(setup))
        for strong, weak in pairs * len({strong for strong, _ in pairs}):
            options = [
                (abs(cost - self.aims.get(row, costs[row])), row, cost)
                for row, cost in ((strong, costs[weak] + 1), (weak, costs[strong] - 1))
                if row not in self.kept and cost in self._span(setup, row)
            ]
            if costs[strong] <= costs[weak] and options and min(options)[0] <= 2 * self._leeway(costs[weak]):
                _, row, costs[row] = min(options)
        return costs


def with_costs(setup: Setup, costs: Sequence[int]) -> Setup:
    pairs = zip(setup.cards, costs, strict=True)
    changes = {f"{setup.market.table}.{card.name}.cost": cost for card, cost in pairs if cost != card.cost}
    return setup.with_rules(changes) if changes else setup
