"""The numbers of one card that the workbench can move, and the rules that result."""

from dataclasses import dataclass, field, replace
from typing import Any

from simcore.asking.setup import Setup
from simcore.errors import InputError, nearest
from simcore.games.contract import RuleSet
from simcore.inputs.changes import find_rows
from simcore.inputs.rules import change_rules


def movable_cards(rules: RuleSet) -> tuple[str, list[Any]]:
    """The table of the cards that players hold, and those of its rows that are in play."""
    items = set(rules.game.items(rules))
    for spec in rules.game.tables:
        cards = [card for card in rules.cards(spec.key) if card.name in items]
        if any(rules.game.numbers(rules, card) for card in cards):
            return spec.key, cards
    raise InputError(f"These rules of {rules.game.title} have no cards to move. Name a table of cards.")


@dataclass(frozen=True)
class Dials:
    setup: Setup
    table: str
    name: str
    moved: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, setup: Setup, name: str | None) -> "Dials":
        table, cards = movable_cards(setup.rules)
        return cls(setup, table, cards[0 if name is None else find_rows(table, cards, str(name))[0]].name)

    @property
    def changes(self) -> dict[str, int]:
        return {f"{self.table}.{self.name}.{column}": value for column, value in self.moved.items()}

    def card(self, rules: RuleSet) -> Any:
        return next(card for card in rules.cards(self.table) if card.name == self.name)

    def numbers(self, rules: RuleSet) -> dict[str, int]:
        return rules.game.numbers(rules, self.card(rules))

    def turned(self, column: str, value: int) -> "Dials":
        """A number that is back where it would be anyway is no change."""
        base = self.numbers(self.setup.rules)
        if column not in base:
            raise InputError(f"{self.name} has no '{column}' to move. {nearest(column, base)}")
        if isinstance(value, bool) or not hasattr(value, "__index__"):
            raise InputError(f"{column} must be a whole number, not {value!r}.")
        others = replace(self, moved={key: each for key, each in self.moved.items() if key != column})
        try:
            anyway = self.numbers(change_rules(self.setup.rules, others.changes))[column]
        except InputError:
            anyway = base[column]
        return others if value == anyway else replace(self, moved=self.moved | {column: int(value)})

    def rules(self) -> RuleSet:
        """Raises InputError for what the game could not play."""
        rules = change_rules(self.setup.rules, self.changes)
        self.setup.game.pack(rules, self.setup.players)
        return rules
