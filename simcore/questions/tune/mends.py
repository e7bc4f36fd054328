"""The smallest change of one cell that revives a dead card or tames a first pick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl

from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.games.parts import Dial
from simcore.questions.costs import Tolerance
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.survey import free_values
from simcore.questions.costs.verdicts import FEWEST_GAMES, dead_cards, first_pick_limit, first_picks
from simcore.stats.tables import Cell

MEND_GAMES = 3_000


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


def find_mends(setup: Setup, table: pl.DataFrame, limits: Tolerance, skipped: set[str]) -> list[Mend]:
    """A card's price may have needed few games, so those that could have either problem get a closer look."""
    doubtful = (pl.col("value_low") < limits.minimum) | (
        pl.col("first_pick_win_rate_high") > first_pick_limit(setup.players)
    )
    rows = [
        row
        for row, name in table.with_row_index().filter(doubtful).select("index", "name").rows()
        if name not in skipped
    ]
    values = free_values(setup, rows, setup.games or MEND_GAMES)
    dead = dead_cards(values.curves(), limits)
    problems = {row: "dead" for row in dead if not is_unproven(table.row(row, named=True), setup)}
    problems |= dict.fromkeys(first_picks(values.cells("picks", "card"), setup.players), "first_pick")
    return [_find_mend(setup, row, problem, limits) for row, problem in sorted(problems.items())]


def _find_mend(setup: Setup, row: int, problem: str, limits: Tolerance) -> Mend:
    """Smallest is relative to the printed number. A change counts if its interval clears the limit."""
    card, market = setup.cards[row], setup.market

    @cache
    def measured(column: str, setting: int) -> tuple[Cell | None, Cell | None]:
        try:
            changed = setup.with_rules({f"{market.table}.{card.name}.{column}": setting})
            setup.game.pack(changed.rules, setup.players)
        except InputError:  # more than the game has room for
            return None, None
        values = free_values(changed, [row], setup.games or MEND_GAMES)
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
        setting = _nearest([each for each in dial.settings if _size(dial, each) < least], dial.column, works)
        # Taming a card must not kill it. In a game of one round there is no later worth to judge by.
        if setting is not None and (alive(dial.column, setting) or not measured(dial.column, setting)[0]):
            cell = measured(dial.column, setting)[place] or {}
            figures = (cell[each] for each in (key, f"{key}_low", f"{key}_high", "n"))
            best = Mend(card.name, problem, dial.column, dial.printed, setting, *figures)
            least = _size(dial, setting)
    return best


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
