"""What changed since the last night: the edits, and the figures that moved by more than chance."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

from simcore.asking.answer import Figure
from simcore.errors import InputError
from simcore.inputs.rules import differences, rules_from_json
from simcore.stats.statistics import Z
from simcore.study.history import BY_SOURCE, Entry, Night

# The promise is one false alarm in a hundred nights. Half is kept back for tails that aren't quite normal.
FALSE_ALARM_RATE = 0.005
# With fewer games an interval's own width is too unsure. With no spread at all, it takes more to trust it.
FEWEST_GAMES, FEWEST_EXACT_GAMES = 30, 200


class Edit(NamedTuple):
    section: str
    what: str
    old: Any
    new: Any


class Pair(NamedTuple):
    section: str
    old: Figure
    new: Figure
    distance: float | None  # in standard errors; None if the two can't be compared


@dataclass(frozen=True)
class Changes:
    edits: tuple[Edit, ...]
    moved: tuple[Pair, ...]  # the furthest first
    untested: tuple[Pair, ...]  # they differ, but lack the intervals or the games to judge by
    tested: int
    new_sections: tuple[str, ...]
    knows_strategies: bool  # an earlier simcore recorded only the compiled ones, or in another way


def changes(nights: Sequence[Night]) -> Changes:
    """The last night's sections, each against the latest night before it that played that section."""
    *earlier, tonight = nights
    edits, pairs, new_sections, knows = [], [], [], True
    for key, entry in tonight.sections.items():
        last = next((night for night in reversed(earlier) if key in night.sections), None)
        if last is None:
            new_sections.append(key)
            continue
        before = last.sections[key]
        if last.version != tonight.version:
            edits.append(Edit(key, "simcore's version", last.version, tonight.version))
        edits += (Edit(key, *edit) for edit in edits_between(before, entry))
        knows &= all(before.strategies.get(name, "").startswith(BY_SOURCE) for name in entry.strategies)
        olds = {(figure.measure, figure.subject): figure for figure in before.figures}
        for name, new in {(figure.measure, figure.subject): figure for figure in entry.figures}.items():
            if old := olds.get(name):
                pairs.append(Pair(key, old, new, distance(old, before.games, new, entry.games)))
    tested = [(pair.distance, pair) for pair in pairs if pair.distance is not None]
    # Bonferroni's bound holds however the figures depend on one another.
    enough = -NormalDist().inv_cdf(FALSE_ALARM_RATE / 2 / max(len(tested), 1))
    moved = [pair for apart, pair in sorted(tested, key=lambda each: -each[0]) if apart > enough]
    untested = [pair for pair in pairs if pair.distance is None and pair.old.value != pair.new.value]
    return Changes(tuple(edits), tuple(moved), tuple(untested), len(tested), tuple(new_sections), knows)


def distance(old: Figure, old_games: int, new: Figure, new_games: int) -> float | None:
    """How many standard errors apart two independent nights' figures are, erring on the side of few.

    If nothing changed, a game has the same variance on both nights. Taking the larger of the two guards
    against a night that missed a rare outcome, and so has a narrow interval or none at all.
    """
    old_error, new_error, fewer = standard_error(old), standard_error(new), min(old_games, new_games)
    if old.value is None or new.value is None or fewer < FEWEST_GAMES:
        return None
    if old_error is None or new_error is None:
        return None
    if math.isclose(old.value, new.value, rel_tol=1e-9, abs_tol=1e-12):
        return 0
    variance = max(old_error**2 * old_games, new_error**2 * new_games)
    if variance == 0:
        return math.inf if fewer >= FEWEST_EXACT_GAMES else None
    return abs(new.value - old.value) / math.sqrt(variance * (1 / old_games + 1 / new_games))


def standard_error(figure: Figure) -> float | None:
    """From the longer side of its interval, which may be skewed or cut off at a limit."""
    if figure.value is None or figure.low is None or figure.high is None:
        return None
    return max(figure.high - figure.value, figure.value - figure.low, 0) / Z


def edits_between(before: Entry, after: Entry) -> Iterator[tuple[str, Any, Any]]:
    if before.rules != after.rules:
        try:
            yield from differences(rules_from_json(before.rules), rules_from_json(after.rules))
        except InputError:
            yield "the rules", "in a form that this simcore can't read", "as they are now"
    for key in before.asked | after.asked:
        if before.asked.get(key) != after.asked.get(key):
            yield key, before.asked.get(key), after.asked.get(key)
    for name, digest in after.strategies.items():
        earlier = before.strategies.get(name, digest)
        if earlier != digest and earlier.startswith(BY_SOURCE) == digest.startswith(BY_SOURCE):
            yield f"strategy {name}", "its earlier code or weights", "edited"
