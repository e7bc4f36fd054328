"""The smallest change of one cell that revives a dead card or tames a first pick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import polars as pl

from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.games.parts import Dial
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.forks import Quote
from simcore.questions.costs.survey import free_values, modelled_cards, play_quotes
from simcore.questions.costs.values import CardValues
from simcore.questions.costs.verdicts import FEWEST_GAMES, dead_cards, first_pick_limit
from simcore.questions.tune import Tune
from simcore.questions.tune.likeness import has_twin
from simcore.runs.pace import Portion
from simcore.stats.tables import Cell

PICK_ROUNDS = 6  # taming one first pick can make the next best one too strong
SHARP = 0.04  # a rate just over the limit counts only if its interval reaches no further below it


@dataclass(frozen=True)
class Mend:
    name: str
    problem: str  # "dead" or "first_pick"
    column: str | None = None  # None if no single change was found to mend it
    old: int | None = None  # None for an empty cell
    new: int | None = None
    result: float | None = None  # after it: a dead card's value, or a first pick's win rate
    low: float | None = None
    high: float | None = None
    offers: int | None = None
    label: str = ""  # the column in words


def _changed(setup: Setup, row: int, column: str, setting: int) -> Setup | None:
    try:
        changed = setup.with_rules({f"{setup.market.table}.{setup.cards[row].name}.{column}": setting})
        setup.game.pack(changed.rules, setup.players)
    except InputError:  # more than the game has room for
        return None
    return changed


class Mending:
    """A card is mended once at most for each problem, so it ends."""

    def __init__(self, options: Tune, kept: set[int], games: int) -> None:
        self.mends: dict[tuple[int, str], Mend] = {}
        self._options, self._kept, self._games = options, kept, games

    def _open(self, setup: Setup, problem: str) -> list[int]:
        return [
            row for row in modelled_cards(setup) if row not in self._kept and (row, problem) not in self.mends
        ]

    def _apply(self, setup: Setup, row: int, mend: Mend) -> Setup:
        self.mends[row, mend.problem] = mend
        return (mend.column and mend.new is not None and _changed(setup, row, mend.column, mend.new)) or setup

    def revive(self, setup: Setup, table: pl.DataFrame) -> Setup:
        """A card's price may have needed few games, so those that could be dead get a closer look."""
        cards, minimum = table.to_dicts(), self._options.minimum
        rows = [
            row
            for row in self._open(setup, "dead")
            if (cards[row]["value_low"] or 0) < minimum
            and (cards[row]["value"] or 0) < minimum + 1
            and not is_unproven(cards[row], setup)
        ]
        with Portion(0.05):
            dead = dead_cards(free_values(setup, rows, self._games).curves(), self._options)
        for row in sorted(dead):
            setup = self._apply(setup, row, _find_mend(setup, row, "dead", self._options, self._games))
        return setup

    def tame(self, setup: Setup) -> Setup:
        """A card is kept out of the first deal if it can be, and only otherwise weakened."""
        market = setup.market
        for _ in range(PICK_ROUNDS * market.has_free_pick):
            before = setup
            for row in self._first_picks(setup):
                name, later = setup.cards[row].name, max(market.first_priced_round, 2)
                can_wait = market.earliest and later <= market.most_rounds(setup.rules)
                if can_wait and _changed(setup, row, market.earliest, later):
                    mend = Mend(
                        name, "first_pick", market.earliest, getattr(setup.cards[row], market.earliest), later
                    )
                else:
                    mend = _find_mend(setup, row, "first_pick", self._options, self._games)
                setup = self._apply(setup, row, mend)
            if setup is before:
                break
        return setup

    def _first_picks(self, setup: Setup) -> list[int]:
        """Only the first round is forked, and a card is played on only while it is in doubt."""
        limit, values, start = first_pick_limit(setup.players), CardValues(setup), 0
        rows, picks = self._open(setup, "first_pick"), dict[Any, Cell]()
        for stop in (self._games // 4 + 1, self._games + 1, 3 * self._games + 1):
            quotes = [Quote(row, 0, start, stop) for row in rows]
            with Portion(0.1):
                play_quotes(setup, quotes, values, setup.market.first_priced_round - 1)
            picks, start = values.cells("picks", "card"), stop
            rows = [row for row in rows if row in picks and _is_in_doubt(picks[row], limit)]
        return [
            row
            for row, pick in sorted(picks.items())
            if _enough(pick) and pick["won"] > limit and pick["won_low"] > limit - SHARP
        ]


def _find_mend(setup: Setup, row: int, problem: str, limits: Tune, games: int) -> Mend:
    """Smallest is relative to the printed number. A change counts if its interval clears the limit."""
    card, market = setup.cards[row], setup.market

    @cache
    def measured(column: str, setting: int) -> tuple[Cell | None, Cell | None]:
        if not (changed := _changed(setup, row, column, setting)):
            return None, None
        with Portion(0.02):
            values = free_values(changed, [row], games)
        worth, pick = (values.cells(name, "card").get(row) for name in ("cards", "picks"))
        return _enough(worth), _enough(pick)

    def alive(column: str, setting: int) -> bool:
        worth = measured(column, setting)[0]
        return worth is not None and worth["lead_low"] > limits.minimum

    def tamed(column: str, setting: int) -> bool:
        pick = measured(column, setting)[1]
        return pick is not None and pick["won_high"] < first_pick_limit(setup.players)

    best, least = Mend(card.name, problem), float("inf")
    works, place, key = (alive, 0, "lead") if problem == "dead" else (tamed, 1, "won")
    for dial in market.dials(setup.rules, card, problem == "dead"):
        most = limits.stretch * abs(dial.start) or 1
        settings = [each for each in dial.settings if abs(each) <= most and _size(dial, each) < least]
        setting = _nearest(settings, dial.column, works)
        while setting is not None and has_twin(_changed(setup, row, dial.column, setting) or setup, row):
            setting = _nearest(settings[settings.index(setting) + 1 :], dial.column, works)
        # Taming a card must not kill it. In a game of one round there is no later worth to judge by.
        if setting is not None and (alive(dial.column, setting) or not measured(dial.column, setting)[0]):
            cell = measured(dial.column, setting)[place] or {}
            figures = (cell[each] for each in (key, f"{key}_low", f"{key}_high", "n"))
            best = Mend(card.name, problem, dial.column, dial.printed, setting, *figures)
            best = replace(best, label=dial.label)
            least = _size(dial, setting)
    return best


def _is_in_doubt(pick: Cell, limit: float) -> bool:
    """A single game gives no interval."""
    return pick["won_low"] is None or bool(pick["won_low"] <= limit < pick["won_high"])


def _enough(cell: Cell | None) -> Cell | None:
    return cell if cell and cell["games"] >= FEWEST_GAMES else None


def _size(dial: Dial, setting: int) -> float:
    return abs(setting - dial.start) / max(abs(dial.start), 1)


def _nearest(settings: Sequence[int], column: str, works: Callable[[str, int], bool]) -> int | None:
    """Double the step until one works, then halve the gap: more of a good change is taken to work too."""
    failed, place = -1, 0
    while place < len(settings) and not works(column, settings[place]):
        failed, place = place, max(min(2 * place + 1, len(settings) - 1), place + 1)
    if place >= len(settings):
        return None
    while place - failed > 1:
        middle = (failed + place) // 2
        failed, place = (failed, middle) if works(column, settings[middle]) else (middle, place)
    return settings[place]
