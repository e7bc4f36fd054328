"""The smallest change of one `amount` or of `rounds` that revives a dead card or tames a first pick."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import polars as pl

from simcore.asking.setup import Setup
from simcore.errors import InputError
from simcore.games.why_humans_why.cards import Ability
from simcore.games.why_humans_why.effects import EFFECTS
from simcore.questions.costs import Tolerance
from simcore.questions.costs.survey import free_values
from simcore.questions.costs.values import Cell
from simcore.questions.costs.verdicts import FEWEST_GAMES, dead_cards, first_pick_limit, first_picks

MEND_GAMES = 3_000
MOST_FACTOR, MOST_STEP = 5, 16  # an amount grows to this many times itself, or by this much if that is more


@dataclass(frozen=True)
class Mend:
    name: str
    problem: str  # "dead" or "first_pick"
    column: str | None = None  # None if no single change was found to mend it
    old: int | None = None  # None for a card with no end of rounds
    new: int | None = None
    result: float | None = None  # after it: a dead card's value, or a first pick's win rate
    low: float | None = None
    high: float | None = None
    offers: int | None = None

    @property
    def change(self) -> dict[str, int | None]:
        return {f"abilities.{self.name}.{self.column}": self.new} if self.column else {}


@dataclass(frozen=True)
class _Dial:
    column: str
    printed: int | None
    start: int
    settings: Sequence[int]  # nearest first

    def size(self, setting: int) -> float:
        return abs(setting - self.start) / max(abs(self.start), 1)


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
    problems = dict.fromkeys(dead_cards(values.curves(), limits), "dead")
    problems |= dict.fromkeys(first_picks(values.cells("picks", "card"), setup.players), "first_pick")
    return [_find_mend(setup, row, problem, limits) for row, problem in sorted(problems.items())]


def _find_mend(setup: Setup, row: int, problem: str, limits: Tolerance) -> Mend:
    """Smallest is relative to the printed number. A change counts if its interval clears the limit."""
    card: Ability = setup.rules.cards("abilities")[row]

    @cache
    def measured(column: str, setting: int) -> tuple[Cell | None, Cell | None]:
        try:
            changed = setup.with_rules({f"abilities.{card.name}.{column}": setting})
            setup.game.pack(changed.rules, setup.players)
        except InputError:  # more slots than the game has room for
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
    for dial in _dials(card, setup.rules.settings.rounds, stronger=problem == "dead"):
        setting = _nearest([each for each in dial.settings if dial.size(each) < least], dial.column, works)
        # Taming a card must not kill it. In a game of one round there is no later worth to judge by.
        if setting is not None and (alive(dial.column, setting) or not measured(dial.column, setting)[0]):
            cell = measured(dial.column, setting)[place] or {}
            figures = (cell[each] for each in (key, f"{key}_low", f"{key}_high", "n"))
            best, least = (
                Mend(card.name, problem, dial.column, dial.printed, setting, *figures),
                dial.size(setting),
            )
    return best


def _enough(cell: Cell | None) -> Cell | None:
    return cell if cell and cell["games"] >= FEWEST_GAMES else None


def _dials(card: Ability, rounds: int, stronger: bool) -> Iterator[_Dial]:
    several = len(card.effects) > 1  # one of them may be a drawback, which works the other way
    for place, entry in enumerate(card.effects):
        kind = EFFECTS[entry.effect or "none"]
        if not kind.has_amount or entry.amount is None:
            continue
        column, amount = f"amount_{place + 1}" if place else "amount", entry.amount
        reach = max((MOST_FACTOR - 1) * abs(amount), MOST_STEP)
        for way in (1, -1):
            outward = way * amount >= 0
            if outward == stronger or several:
                steps = range(1, reach + 1 if outward else abs(amount) + several)
                settings = [amount + way * step for step in steps]
                yield _Dial(
                    column, amount, amount, [each for each in settings if kind.least <= each <= kind.most]
                )
    if any(entry.effect != "none" for entry in card.effects):
        lasts = min(card.rounds or rounds, rounds)
        yield _Dial(
            "rounds",
            card.rounds,
            lasts,
            range(lasts + 1, rounds + 1) if stronger else range(lasts - 1, 0, -1),
        )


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
