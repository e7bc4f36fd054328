"""The two card tables: their columns, what they refuse, and their Spanish names."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from simcore.errors import nearest
from simcore.games.schema import Card, CellError, TableSpec
from simcore.games.why_humans_why.effects import EFFECT_NAMES, EFFECTS
from simcore.games.why_humans_why.terms import (
    MOST_AMOUNT,
    MOST_CARDS,
    MOST_EFFECTS,
    MOST_ROUNDS,
    MOST_ROWS,
    ORDER_NAMES,
    SUBJECT_NAMES,
)

if TYPE_CHECKING:
    EffectName = str
else:
    EffectName = Literal[EFFECT_NAMES]

SPANISH_HEADERS = {
    "nombre": "name",
    "costo": "cost",
    "coste": "cost",
    "copias": "copies",
    "efecto": "effect",
    "orden": "order",
    "cantidad": "amount",
    "mazo": "deck",
    "cuándo": "when",
    "momento": "when",
    "rondas": "rounds",
    "objetivo": "target",
    "tablero": "board",
    "si": "if",
    "condición": "if",
}
_SPANISH_ORDERS = {
    "productor": "producer",
    "productores": "producer",
    "primero": "first",
    "primer": "first",
    "primer_orden": "first",
    "segundo": "second",
    "segundo_orden": "second",
    "tercero": "third",
    "tercer": "third",
    "tercer_orden": "third",
}
SPANISH_WORDS = {
    **_SPANISH_ORDERS,
    **{kind.spanish: kind.name for kind in EFFECTS.values()},
    "ingresos": "income",
    "nada": "none",
    "temprano": "early",
    "I-IV": "early",
    "tardío": "late",
    "V-VII": "late",
    "inicio": "start",
    "antes_de_alimentar": "before_feeding",
    "después_de_alimentar": "after_feeding",
    "propio": "self",
    "otros": "others",
    "rivales": "others",
    "todos": "all",
    "marino": "marine",
    "andino": "andean",
    "amazónico": "amazon",
}
_SUBJECT_WORDS = {**_SPANISH_ORDERS, "puntaje": "score", "puntos": "score", "ronda": "round"}
_SIGNS = {"==": "=", "≥": ">=", "≤": "<=", "≠": "!=", "<>": "!="}
_CONDITION = re.compile(r"([^<>=!≥≤≠]+)(>=|<=|==|!=|<>|[<>=≥≤≠])\s*([+-]?[0-9]{1,9})")


class Condition(NamedTuple):
    subject: str  # an order, "score" or "round"
    sign: str  # >=, <=, >, <, = or !=
    number: int


def read_condition(text: str) -> Condition:
    parts = _CONDITION.fullmatch(text.strip())
    if not parts:
        raise ValueError(
            f"'{text}' is not a condition. Write an order, score or round against a whole number, "
            "as in second>=3."
        )
    word = "_".join(parts[1].casefold().split())
    subject = _SUBJECT_WORDS.get(word, word)
    if subject not in SUBJECT_NAMES:
        raise ValueError(f"A condition can't test '{parts[1].strip()}'. {nearest(word, SUBJECT_NAMES)}")
    return Condition(subject, _SIGNS.get(parts[2], parts[2]), int(parts[3]))


class CardEffect(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    effect: EffectName | None = Field(
        default=None, description="What the card does; if empty, it is unmodelled and is never priced"
    )
    order: Literal["producer", "first", "second", "third"] | None = Field(
        default=None, description="The order that the effect acts on; if empty, the effect's usual ones"
    )
    amount: int | None = Field(
        default=None, ge=-MOST_AMOUNT, le=MOST_AMOUNT, description="How many, or how much more or less"
    )

    @model_validator(mode="after")
    def _suits_its_effect(self) -> Self:
        if self.effect is None:
            return self
        kind = EFFECTS[self.effect]
        allowed = [ORDER_NAMES[order] for order in kind.orders]
        if self.order and self.order not in allowed:
            fix = f"Use {', '.join(allowed)}, or leave it empty." if allowed else "Leave it empty."
            raise CellError("order", f"The effect '{kind.name}' can't take the order '{self.order}'. {fix}")
        if kind.has_amount and self.amount is None:
            raise CellError("amount", f"The effect '{kind.name}' needs an amount. Write a whole number.")
        if self.amount is not None and not kind.least <= self.amount <= kind.most:
            raise CellError(
                "amount",
                f"The amount of '{kind.name}' must be from {kind.least} to {kind.most:,}, not {self.amount}.",
            )
        return self

    @property
    def orders(self) -> tuple[int, ...]:
        """The orders that it acts on: none, for an effect on the whole board."""
        if self.order:
            return (ORDER_NAMES.index(self.order),)
        kind = EFFECTS[self.effect or "none"]
        return kind.if_empty or kind.orders


class EffectCard(Card):
    """The columns that both tables have."""

    name: str = Field(min_length=1, max_length=200, description="Its name, which no other row may have")
    effects: tuple[CardEffect, ...] = Field(default=(), max_length=MOST_EFFECTS, description="What it does")
    when: Literal["start", "before_feeding", "after_feeding"] | None = Field(
        default=None,
        description="When its culls and invaders act; if empty, start for an event and before_feeding "
        "for an ability",
    )
    rounds: int | None = Field(
        default=None,
        ge=1,
        le=MOST_ROUNDS,
        description="How many rounds it is in force; if empty, 1 for an event and no end for an ability",
    )
    target: Literal["self", "others", "all"] | None = Field(
        default=None, description="Whose boards an ability acts on; if empty, self. An event acts on all"
    )
    board: Literal["marine", "andean", "amazon"] | None = Field(
        default=None, description="The only board that it acts on; if empty, any"
    )
    condition: str | None = Field(
        default=None,
        alias="if",
        description="It acts only on a board where this held as the round began: an order, score or round "
        "against a number, as in second>=3",
    )

    @field_validator("condition")
    @classmethod
    def _in_one_spelling(cls, text: str | None) -> str | None:
        return "".join(map(str, read_condition(text))) if text else None

    @model_validator(mode="after")
    def _has_no_stray_amount(self) -> Self:
        for place, entry in enumerate(self.effects):
            if place and entry.effect is None and self.modelled:
                raise CellError(
                    f"effect_{place + 1}",
                    "This effect is empty, but its order or amount is not. Name the effect, or clear them.",
                )
        return self

    @property
    def modelled(self) -> bool:
        """False while its `effect` is empty: it then plays as a blank, and is never priced."""
        return bool(self.effects) and self.effects[0].effect is not None


class Ability(EffectCard):
    cost: int = Field(ge=0, le=MOST_AMOUNT, description="The points that a player pays for it")
    copies: int = Field(default=1, ge=0, le=MOST_CARDS, description="How many are in the deck; if empty, 1")


class Event(EffectCard):
    deck: Literal["early", "late"] = Field(description="Whether it is drawn in the early rounds or the late")

    @model_validator(mode="after")
    def _has_no_rivals(self) -> Self:
        if self.target == "others":
            raise CellError("target", "An event has no owner, so it has no 'others'. Leave it empty.")
        return self


def _table(key: str, card: type[Card], required: tuple[str, ...]) -> TableSpec:
    return TableSpec(
        key=key,
        card=card,
        bundled=Path(__file__).parent / "tables" / f"{key}.csv",
        required=required,
        most_rows=MOST_ROWS,
        optional=True,
        repeated="effects",
        headers=SPANISH_HEADERS,
        words=SPANISH_WORDS,
    )


ABILITIES = _table("abilities", Ability, ("name", "cost", "copies", "effect"))
EVENTS = _table("events", Event, ("name", "deck", "effect"))
