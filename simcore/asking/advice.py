"""Changes to the rules that have been played, with what each did."""

from dataclasses import dataclass

from simcore.stats.estimate import Estimate

Value = int | str | None


@dataclass(frozen=True)
class Cell:
    """One value of a card, or one setting."""

    key: str  # as `--set` takes it: "abilities.Nesting Sites.cost"
    name: str  # the card's; empty for a setting
    label: str  # the column or the setting, in words: "cost"
    old: Value
    new: Value

    @property
    def assignment(self) -> str:
        return f"{self.key}={'' if self.new is None else self.new}"

    def __str__(self) -> str:
        old, new = ("empty" if each is None else each for each in (self.old, self.new))
        return f"{self.name}{': ' * bool(self.name)}{self.label} {old} → {new}"


@dataclass(frozen=True)
class Change:
    """A fault and what mends it. Both figures come from seeds that the search never played."""

    subject: str  # the card, trait or seat
    why: str  # what is wrong with it, to follow "is": "too cheap"
    measure: str  # a key of `reporting.measure_words`
    cells: tuple[Cell, ...]  # none, if no small change works
    before: Estimate
    after: Estimate | None  # with all the changes of its Advice made together


@dataclass(frozen=True)
class Advice:
    changes: tuple[Change, ...] = ()  # the gravest first
    moved: tuple[Change, ...] = ()  # what else they move; these have no cells
