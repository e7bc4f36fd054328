"""A formula as a tree, and the names that a game lets it use."""

from collections.abc import Iterator
from typing import NamedTuple

COMPARISONS = ("<", "<=", ">", ">=", "=", "!=")
_BINDING = {
    "or": 1,
    "and": 2,
    "not": 3,
    **dict.fromkeys(COMPARISONS, 4),
    "+": 5,
    "-": 5,
    "*": 6,
    "/": 6,
    "neg": 7,
}
_TIGHTEST = 8


class Name(NamedTuple):
    """A count has `one` and `many`, a yes or no has `yes` and `no`, and any other number has a `phrase`."""

    word: str
    others: tuple[str, ...] = ()  # other spellings, such as the Spanish
    one: str = ""  # "producer"
    many: str = ""  # "producers"
    phrase: str = ""  # "the score"
    yes: str = ""  # "the player leads"
    no: str = ""


Names = tuple[Name, ...]  # in the order of the row of values that the game gives to `work_out`


class Term(NamedTuple):
    kind: str  # "number", "name", "dice", "roll", "neg", a sign or a function
    parts: tuple["Term", ...] = ()
    number: int = 0  # or how many dice
    sides: int = 0
    word: str = ""

    def __str__(self) -> str:
        """In one spelling, which reads back as the same tree."""
        match self.kind:
            case "number":
                return str(self.number)
            case "name" | "roll":
                return self.word
            case "dice":
                return f"{self.number if self.number > 1 else ''}d{self.sides}"
            case "min" | "max" | "if":
                return f"{self.kind}({', '.join(map(str, self.parts))})"
        texts = [f"({part})" if self.brackets(place) else str(part) for place, part in enumerate(self.parts)]
        if len(texts) == 1:
            return ("not " if self.kind == "not" else "-") + texts[0]
        return (f" {self.kind} " if self.kind.isalpha() else self.kind).join(texts)

    def brackets(self, place: int) -> bool:
        """Whether that part of a sum, a comparison or the like needs them."""
        mine, its = _BINDING[self.kind], _BINDING.get(self.parts[place].kind, _TIGHTEST)
        return its < mine or (its == mine and (place > 0 or self.kind in COMPARISONS))

    def walk(self) -> Iterator["Term"]:
        for part in self.parts:
            yield from part.walk()
        yield self

    @property
    def words(self) -> set[str]:
        return {term.word for term in self.walk() if term.kind == "name"}

    @property
    def rolls(self) -> bool:
        return any(term.kind in ("dice", "roll") for term in self.walk())

    @property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)
