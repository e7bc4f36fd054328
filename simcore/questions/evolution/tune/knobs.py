"""What a search of Evolution may change: a trait's cells, the size of the deck, and the keys asked for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from simcore.asking.ranges import Ranges, read_ranges
from simcore.errors import InputError
from simcore.games.contract import RuleSet
from simcore.games.evolution.cards import TraitCard, points_of, traits_in_play
from simcore.games.schema import TableSpec
from simcore.inputs.changes import Cell, find_key, find_rows
from simcore.inputs.rules import change_rules, value_of
from simcore.inputs.values import shown

COLUMNS = ("points", "need", "copies")
DECK = "the size of the deck"


@dataclass(frozen=True)
class Knob:
    """Settings are known by their place in `values`. The designer's own value is always allowed too."""

    key: str
    start: Any
    values: tuple[Any, ...]
    hint: Any = None  # a value that is worth an early try
    favours: int = 0  # 1 if more of it helps its subject, -1 if less does, and 0 if that can't be told
    spread: tuple["Knob", ...] = ()  # for the deck: the copies that it changes, each to its limit in turn

    @property
    def home(self) -> int | None:
        """The place nearest to the designer's value, if the values are numbers."""
        if not all(type(value) is int for value in (self.start, *self.values)):
            return None
        return min(range(len(self.values)), key=lambda place: abs(self.values[place] - self.start))

    def size(self, place: int) -> float:
        """How large a change is, from 0 to 1."""
        return 1.0 if self.home is None else abs(place - self.home) / len(self.values)

    def probes(self, way: int) -> list[int]:
        """The places worth a first try, to make its subject stronger (1), weaker (-1), or either."""
        last, home, side = len(self.values) - 1, self.home, way * self.favours
        if home is None:
            places = [*range(last + 1)]
        elif way and not side and not self.spread:
            places = [0, last]
        else:
            places = [0, last, home // 2, (home + last + 1) // 2, max(home - 1, 0), min(home + 1, last)]
            places += [self.values.index(self.hint)] if self.hint in self.values else []
            places = [place for place in places if (place - home) * side >= 0]
        return [place for place in dict.fromkeys(places) if self.values[place] != self.start]

    def changes(self, place: int) -> dict[str, Any]:
        if not self.spread:
            return {self.key: self.values[place]}
        left = self.values[place]
        changes: dict[str, Any] = {}
        for copies in self.spread:
            value = min(max(copies.start + left, copies.values[0]), copies.values[-1])
            left -= value - copies.start
            changes |= {copies.key: value} if value != copies.start else {}
        return changes


@dataclass(frozen=True)
class Knobs:
    asked: list[Knob]
    of_subject: Mapping[str, list[Knob]]  # by a trait's name, or a seat's
    tables: list[str]  # those that may change
    rule_keys: bool  # whether any setting may

    @property
    def keys(self) -> list[str]:
        return [knob.key for knobs in (self.asked, *self.of_subject.values()) for knob in knobs]

    def deck(self, order: Sequence[str]) -> list[Knob]:
        """One knob for the number of cards, which changes as few rows as it can, in this order."""
        asked = {knob.key for knob in self.asked}
        rows = tuple(
            knob
            for name in order
            for knob in self.of_subject[name]
            if knob.key == _cell_key(name, "copies") and knob.key not in asked
        )
        least, most = (sum(knob.values[end] - knob.start for knob in rows) for end in (0, -1))
        return [Knob(DECK, 0, tuple(range(least, most + 1)), spread=rows)] if rows else []


def read_knobs(rules: RuleSet, search: Ranges | None, keep: Sequence[str], seats: int) -> Knobs:
    """So many `seats` may get a head start."""
    kept = {key for text in keep for key in _kept(rules, text)}
    in_table = {card.name for card in rules.cards("traits")}
    usual = {
        card.name: _of_trait(rules, card) if card.copies and card.modelled and card.name in in_table else {}
        for card in traits_in_play(rules)
    }
    usual |= {f"seat {seat}": _of_seat(rules, seat) for seat in range(seats)}
    asked: dict[str, Knob] = {}
    tables, rule_keys = ["traits"], seats > 0
    for wanted in read_ranges(rules.game, search):
        target = find_key(rules.game, wanted.key)
        column = str(target.column) if isinstance(target, Cell) else ""
        if isinstance(target, TableSpec) or column in ("name", "expansion") or str(target) == "expansions":
            raise InputError(
                f"{wanted.key} decides which cards there are, so it can't be searched. Use `compare`."
            )
        keys = [str(target)]
        if isinstance(target, Cell):
            table, cards = target.spec.key, rules.cards(target.spec.key)
            keys = [f"{table}.{cards[row].name}.{column}" for row in find_rows(table, cards, target.name)]
            tables += [] if table in tables else [table]
        else:
            rule_keys = True
        if clash := kept.intersection(keys):
            raise InputError(f"{min(clash)} is named by both search and keep. Remove it from one of them.")
        key = keys[0] if len(keys) == 1 else wanted.key
        values = [value_of(change_rules(rules, {key: value}), keys[0]) for value in wanted.values]
        values = sorted(values) if all(type(value) is int for value in values) else values
        asked[key] = Knob(key, value_of(rules, key), tuple(values))
        kept |= set(keys) - {key}  # a whole column moves as one
    of_trait = {}
    for name, knobs in usual.items():
        for key in knobs.keys() & asked.keys():
            asked[key] = knobs[key] = replace(knobs[key], values=asked[key].values)
        of_trait[name] = [knob for key, knob in knobs.items() if key not in kept or key in asked]
    return Knobs(list(asked.values()), of_trait, tables, rule_keys)


def _cell_key(name: str, column: str) -> str:
    return f"traits.{name}.{column}"


def _of_trait(rules: RuleSet, card: TraitCard) -> dict[str, Knob]:
    points, plain = points_of(rules, card), points_of(rules, card.model_copy(update={"points": None}))
    ranges = {
        "points": (points, min(points, 0) - 2, max(points, plain) + 4, plain, 1),
        "need": (card.need, min(card.need, 0), card.need + 2, None, -1),
        "copies": (card.copies, 1, max(2 * card.copies, card.copies + 3), None, 0),
    }
    knobs = [
        Knob(_cell_key(card.name, column), start, tuple(range(low, high + 1)), hint, favours)
        for column, (start, low, high, hint, favours) in ranges.items()
        if column == "copies" or not card.for_plants
    ]
    return {knob.key: knob for knob in knobs}


def _of_seat(rules: RuleSet, seat: int) -> dict[str, Knob]:
    key = f"head_start.seat_{seat}.points"
    start = value_of(rules, key)
    return {key: Knob(key, start, tuple(range(min(start, 0), start + 7)), favours=1)}


def _kept(rules: RuleSet, text: str) -> list[str]:
    """The cells that NAME, NAME.COLUMN or COLUMN stands for, or several of those with commas."""
    cards = rules.cards("traits")
    name, _, column = text.strip().removeprefix("traits.").rpartition(".")
    readings = [(text, COLUMNS), *([(name or "*", (column,))] if column in COLUMNS else [])]
    for rows, columns in readings:
        try:
            return [
                _cell_key(cards[row].name, each)
                for row in find_rows("traits", cards, rows)
                for each in columns
            ]
        except InputError as error:
            problem = f"keep {shown(text)}: {error}"
    if "," in text:
        return [key for part in text.split(",") for key in _kept(rules, part)]
    raise InputError(problem)
