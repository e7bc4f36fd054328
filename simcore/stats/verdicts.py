"""The one rule that turns estimates into verdicts.

A figure is called high or low only if chance is ruled out among all that are judged with it, and it lies far
enough out to matter. It is called level only if its whole interval is. Anything else is unsure.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from simcore.stats.estimate import Bounded, Estimate
from simcore.stats.statistics import Z, discoveries, p_outside

FEWEST_GAMES = 30  # with fewer, an interval from the normal curve is too rough for a verdict
UNSURE = "unsure"
WITHHELD = "withheld"  # in place of any verdict, where too many games reached a limit
Key = TypeVar("Key")


class Case(NamedTuple):
    """What the games say of one figure."""

    chance: float | None = None  # the two-sided p-value of its claim. None: too few games to make one
    side: int = 0  # 1 or -1 if it lies so far up or down as to matter
    level: bool = False


class Words(NamedTuple):
    above: str
    below: str
    level: str = ""
    unsure: str = ""
    slight: str = ""  # for a difference that is sure but too small to matter, if that has a word


def verdicts(cases: Iterable[Case], words: Words, families: Sequence[Hashable] = ()) -> list[str]:
    """Of those called high or low, at most 5% are chance; and so in each family, if the cases have any."""
    cases = list(cases)
    sure = discoveries([case.chance for case in cases])
    for family in set(families):  # many sure claims of one kind would lower the bar for the others
        places = [place for place, each in enumerate(families) if each == family]
        for place, found in zip(places, discoveries([cases[place].chance for place in places]), strict=True):
            sure[place] &= found

    def word(case: Case, sure: bool) -> str:
        if sure and (case.side or words.slight):
            return (words.slight, words.above, words.below)[case.side]
        return words.level if case.level else words.unsure

    return list(map(word, cases, sure))


def away(found: Estimate, matters: float) -> Case:
    """The claim that it is not 0."""
    if found.value is None or found.error is None or found.games < FEWEST_GAMES:
        return Case()
    level = _within(found.bounded, -matters, matters)
    return Case(p_outside(found.value, found.error), _side(found.value, matters), level)


def off_centre(found: Bounded, centre: float, matters: float, reach: float = 0) -> Case:
    """The same for a figure whose interval may be lopsided. It is level within `reach` of the centre."""
    value, low, high = found
    if value is None or low is None or high is None:
        return Case()
    chance = p_outside(value - centre, (value - low if value > centre else high - value) / Z)
    return Case(chance, _side(value - centre, matters), _within(found, centre - reach, centre + reach))


def outside(found: Bounded, least: float, most: float, chance: float = 0.0) -> Case:
    """The claim that its whole interval is outside a band. With no `chance`, the interval alone decides."""
    _, low, high = found
    if low is None or high is None:
        return Case()
    return Case(chance, (low > most) - (high < least), _within(found, least, most))


def claim(one_sided: float, side: int = 1, level: bool = False) -> Case:
    """Doubling makes it at least as strict as its 95% interval."""
    return Case(min(1.0, 2 * one_sided), side, level)


def standing(one_sided: Mapping[Key, float]) -> set[Key]:
    """The claims that stand."""
    words = verdicts(map(claim, one_sided.values()), Words("stands", ""))
    return {key for key, word in zip(one_sided, words, strict=True) if word}


def _side(gap: float, matters: float) -> int:
    return (1 if gap > 0 else -1) * (abs(gap) >= matters)


def _within(found: Bounded, least: float, most: float) -> bool:
    _, low, high = found
    return low is not None and high is not None and least <= low and high <= most
