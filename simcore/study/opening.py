"""The report's first screen: for each game the changes to make, or else what is most wrong."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simcore.reporting.changes import change_finding, what_it_does, what_to_change
from simcore.reporting.presentation import Finding
from simcore.reporting.text import listing, plain
from simcore.study.panels import Catalogue

MOST_WORDS, MOST_LINES = 149, 5  # on the whole screen; for one game
FRAME_WORDS, GAME_WORDS = 16, 9  # what the page says around the lines: once, and for each game


class Line(NamedTuple):
    finding: Finding
    head: str  # in bold
    detail: str

    @classmethod
    def of(cls, finding: Finding) -> "Line":
        return cls(finding, "", finding.text)

    @property
    def words(self) -> int:
        return 1 + len(plain(f"{self.head} {self.detail}").split())


def card_lines(catalogue: Catalogue) -> Iterator[Line]:
    game = catalogue.rules.game
    for change in catalogue.changes:
        yield Line(change_finding(game, change), what_to_change(change), f"{what_it_does(game, change)}.")
    for panel in () if catalogue.tuned else catalogue:
        wrong = [words for words, tone in panel.verdicts if tone == "wrong"]
        if wrong and panel.judged and (worth := panel.judged.profile.worth):
            cost = panel.judged.profile.cost
            figures = [f"Printed cost: {cost}."] * (cost is not None)
            figures += [f"{worth.label}: {worth.value}."] * (worth.found[0] is not None)
            head = f"{panel.name} is {listing(wrong)}"
            yield Line(Finding(head, "", "warning"), head, " ".join(figures))


def share_out(games: Sequence[Sequence[Line]], spoken: Sequence[str]) -> list[int]:
    """How many lines of each game fit, taking turns. `spoken` is the screen's other text. Each gets one."""
    left = MOST_WORDS - FRAME_WORDS - GAME_WORDS * len(games) - len(" ".join(spoken).split())
    counts = [0] * len(games)
    for place in range(MOST_LINES):
        for game, lines in enumerate(games):
            if counts[game] == place < len(lines) and (not place or lines[place].words <= left):
                counts[game], left = place + 1, left - lines[place].words
    return counts
