"""Verdicts on cards' prices, and warnings of what no price can mend."""

import math
from collections.abc import Mapping, Sequence

from simcore.questions.costs import Tolerance
from simcore.questions.costs.values import p_beyond
from simcore.stats.crossing import Crossing, Point, crossing, p_crosses_above, p_crosses_below
from simcore.stats.statistics import p_above
from simcore.stats.tables import Cell
from simcore.stats.verdicts import UNSURE, Case, Words, claim, standing, verdicts

FEWEST_GAMES = 10  # with fewer, a spread of 0 is too likely to be chance: nothing is claimed
FIRST_PICK_EDGE = 0.25  # of the way from an even share to winning every game
SWING = 0.1  # of the mean final score
UNUSED = 0.02  # of offers


def price_verdicts(
    curves: Mapping[int, Sequence[Point]], costs: Sequence[int], limits: Tolerance
) -> dict[int, str]:
    """For each card with enough games. A card makes one claim at most, and all share one discovery rate."""
    known = {card: points for card, points in curves.items() if points and points[0].games >= FEWEST_GAMES}
    found = {card: crossing(points) for card, points in known.items()}
    cases = [_case(known[card], found[card], costs[card], limits) for card in known]
    words = dict(zip(known, verdicts(cases, Words("cheap", "dear", "fair", UNSURE)), strict=True))
    words |= {card: "unpriceable" for card in known if found[card].value is None}
    return words | dict.fromkeys(dead_cards(known, limits), "dead")


def dead_cards(curves: Mapping[int, Sequence[Point]], limits: Tolerance) -> set[int]:
    free = {card: points[0] for card, points in curves.items() if points[0].games >= FEWEST_GAMES}
    return standing({card: point.p_beyond(-1, -limits.minimum) for card, point in free.items()})


def _case(points: Sequence[Point], found: Crossing, cost: int, limits: Tolerance) -> Case:
    (least, most), (_, low, high) = limits.fair_costs(cost), found
    if low is not None and low > most:
        return claim(p_crosses_above(points, most))
    if high is not None and high < least:
        return claim(p_crosses_below(points, least), -1)
    # A blank at a cost of 0 or 1 is within the tolerance too, but may yet prove dead.
    fair = low is not None and high is not None and least <= low and high <= most
    return Case(1.0, level=fair and points[0].mean >= limits.minimum)


def first_pick_limit(players: int) -> float:
    return 1 / players + FIRST_PICK_EDGE * (1 - 1 / players)


def _p_rate_above(rate: float, games: int, bound: float) -> float:
    """As if each game gave one trial, which is cautious and holds at rates of 0 and 1."""
    return p_above(rate, math.sqrt(bound * (1 - bound) / games), bound)


def first_picks(picks: Mapping[int, Cell], players: int) -> set[int]:
    limit = first_pick_limit(players)
    return standing({card: _p_rate_above(cell["won"], cell["games"], limit) for card, cell in picks.items()})


def unused(cards: Mapping[int, Cell]) -> set[int]:
    return standing(
        {card: _p_rate_above(1 - cell["bought"], cell["games"], 1 - UNUSED) for card, cell in cards.items()}
    )


def swingy(at_fair_cost: Mapping[int, Sequence[Cell]], swing: float) -> set[int]:
    """Cards that gain more than `swing` in one round and lose more than it in another."""
    chances = {}
    for card, rounds in at_fair_cost.items():
        cells = [cell for cell in rounds if cell["games"] >= FEWEST_GAMES]
        if cells:
            best = [min(p_beyond(cell, side, swing) for cell in cells) for side in (1, -1)]
            chances[card] = max(best) * len(cells)  # each round was picked for lying furthest out
    return standing(chances)
