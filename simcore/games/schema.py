"""How a game declares its numbers and its card tables. `simcore.inputs` reads files against these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from simcore.games.formulas.terms import Names

Standing = Literal["published", "related", "assumed"]


class Settings(BaseModel):
    """A game's numbers and switches. A nested Settings gives dotted keys, as in `points.first`."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def rule(
    default: Any, standing: Standing, meaning: str, *, plausible: tuple[Any, ...] = (), **limits: Any
) -> Any:
    """A field of Settings. `plausible` lists other values that an assumed rule may really have."""
    extra: dict[str, Any] = {"standing": standing, "plausible": list(plausible)}
    return Field(default, description=meaning, json_schema_extra=extra, **limits)


class Card(BaseModel):
    """One row of a table. Each field (or its alias) is a column; an empty cell leaves the default.

    Fields are int, bool, str, a Literal of words, or one of those or None. Bounds go in `Field`.
    `int | str` is a number or a formula, which the game's own validator reads.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)

    name: str = Field(min_length=1, max_length=200)


class CellError(ValueError):
    """Raised by a validator that looks at several columns, to say which one is at fault."""

    def __init__(self, column: str, message: str) -> None:
        super().__init__(message)
        self.column = column


@dataclass(frozen=True, eq=False)
class TableSpec:
    key: str  # as in `--set abilities=FILE`
    card: type[Card]
    bundled: Path  # the table that ships with the game
    required: tuple[str, ...]  # columns that a file must have
    most_rows: int
    optional: bool = False  # whether `none` is allowed
    # A field that is a tuple of small models, whose columns are numbered from the second on:
    # effect, order, amount, effect_2, order_2... A group whose cells are all empty is left out.
    # A column that the card has too is the card's when bare, and a group's own from when_1 on.
    repeated: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict)  # other names for columns: "costo": "cost"
    words: Mapping[str, str] = field(default_factory=dict)  # other names for words: "productor": "producer"
    # Columns that older tables may have kept notes in. One that looks like notes is ignored, with a warning.
    # A name that ends in _ stands for the groups' own columns, as `when_` does for when_1 and when_2.
    newer: tuple[str, ...] = ()
    # Newer columns that mean nothing without the first of them. If that is in use, none of them holds notes.
    together: tuple[str, ...] = ()
    # By column: what to say of an unknown word, unless it is a slip of the pen.
    advice: Mapping[str, str] = field(default_factory=dict)
    names: Names = ()  # that its formulas may use
    joined: tuple[str, ...] = ()  # columns in which + may join several words
    # Names that are read only if the table has no other for that column. Every game has Qty, Title and more.
    usual: Mapping[str, str] = field(default_factory=dict)
    doubtful: Mapping[str, str] = field(default_factory=dict)  # the other column that a header may mean


@dataclass(frozen=True)
class CardTable:
    cards: tuple[Any, ...]  # of the spec's Card class
    path: Path | None = None  # where it was read, if anywhere
    sheet: str | None = None
    example: bool = False  # whether it started from the game's bundled cards
    ignored: tuple[tuple[str, str], ...] = ()  # the letter and the header of each unread column with values
    read_as: tuple[tuple[str, str], ...] = ()  # each header that was taken for a column, and that column
