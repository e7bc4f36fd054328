"""The two card tables: their columns, and what they refuse."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from simcore.games.formulas.reading import read_formula
from simcore.games.schema import Card, CellError, TableSpec
from simcore.games.why_humans_why import spanish
from simcore.games.why_humans_why.effects import EFFECT_NAMES, EFFECTS
from simcore.games.why_humans_why.moments import WHENS
from simcore.games.why_humans_why.names import NAMES
from simcore.games.why_humans_why.provisions import provisions_of
from simcore.games.why_humans_why.terms import (
    BOARD_NAMES,
    GOODS_NAMES,
    MOST_AMOUNT,
    MOST_CARDS,
    MOST_EFFECTS,
    MOST_ROUNDS,
    MOST_ROWS,
    TARGET_NAMES,
    USE_NAMES,
)

if TYPE_CHECKING:
    EffectName = str
    Goods = str
    Use = str
    When = str
    Target = str
    BoardName = str
else:
    EffectName, Goods, Use = Literal[EFFECT_NAMES], Literal[GOODS_NAMES], Literal[USE_NAMES]
    When, Target, BoardName = Literal[tuple(WHENS)], Literal[TARGET_NAMES], Literal[BOARD_NAMES]

ALONE = "For this effect alone; if empty, the card's"
RECIPES = (
    "Copy the row of the nearest card from the recipes in the manual (docs/recipes.md), "
    f"or leave it empty to have the card unmodelled. The effects are: {', '.join(EFFECT_NAMES)}."
)
USUAL = {
    **dict.fromkeys(("ability", "habilidad", "event", "evento"), "name"),
    **dict.fromkeys(("value", "valor"), "amount"),
    **dict.fromkeys(("duration", "duración"), "rounds"),
    "affects": "target",
}


def _in_one_spelling(cell: int | str | None) -> int | str | None:
    return str(read_formula(cell, NAMES)) if isinstance(cell, str) and cell else None if cell == "" else cell


class CardEffect(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)

    effect: EffectName | None = Field(
        default=None, description="What the card does; if empty, it is unmodelled and is never priced"
    )
    order: Goods | None = Field(
        default=None, description="The order that the effect acts on; if empty, the effect's usual ones"
    )
    amount: int | str | None = Field(
        default=None, description="How many, or how much more or less, as in 2, d6 or min(first/3, 4)"
    )
    use: Use | None = Field(default=None, description=ALONE)
    when: When | None = Field(default=None, description=ALONE)
    target: Target | None = Field(default=None, description=ALONE)
    board: BoardName | None = Field(default=None, description=ALONE)
    condition: str | None = Field(default=None, alias="if", description=ALONE)

    _formulas = field_validator("amount", "condition")(_in_one_spelling)

    @model_validator(mode="after")
    def _suits_its_effect(self) -> Self:
        kind = EFFECTS[self.effect or "none"]
        if isinstance(self.amount, int) and not kind.least <= self.amount <= kind.most:
            raise CellError(
                "amount",
                f"The amount of '{kind.name}' must be from {kind.least:,} to {kind.most:,}, "
                f"not {self.amount:,}.",
            )
        if self.effect is None:
            return self
        allowed = [GOODS_NAMES[order] for order in kind.orders]
        if self.order and self.order not in allowed:
            fix = f"Use {', '.join(allowed)}, or leave it empty." if allowed else "Leave it empty."
            raise CellError("order", f"The effect '{kind.name}' can't take the order '{self.order}'. {fix}")
        if not self.order and "points" in allowed:
            raise CellError("order", f"Say what to {kind.name}: {', '.join(allowed)}.")
        if kind.has_amount and self.amount is None:
            raise CellError("amount", f"The effect '{kind.name}' needs an amount. Write a whole number.")
        return self

    @property
    def orders(self) -> tuple[int, ...]:
        """The orders that it acts on: none, for an effect on the whole board."""
        if self.order:
            return (GOODS_NAMES.index(self.order),)
        kind = EFFECTS[self.effect or "none"]
        return kind.if_empty or kind.orders


class EffectCard(Card):
    """The columns that both tables have."""

    name: str = Field(min_length=1, max_length=200, description="Its name, which no other row may have")
    effects: tuple[CardEffect, ...] = Field(default=(), max_length=MOST_EFFECTS, description="What it does")
    use: Use | None = Field(
        default=None,
        description="may: once a round, if the player likes. once: when they like, and it is then discarded. "
        "either: they pick one of its effects. If empty, always",
    )
    when: When | None = Field(
        default=None,
        description="When it acts, or what it reacts to; if empty, each effect's usual moment",
    )
    rounds: int | None = Field(
        default=None,
        ge=1,
        le=MOST_ROUNDS,
        description="How many rounds it is in force; if empty, 1 for an event and no end for an ability",
    )
    target: Target | None = Field(
        default=None,
        description="Whose boards it acts on; if empty, self for an ability and all for an event",
    )
    board: BoardName | None = Field(default=None, description="The only board that it acts on; if empty, any")
    condition: str | None = Field(
        default=None,
        alias="if",
        description="It acts only on a board where this holds, as in second>=3 or round>=5 and not leader",
    )
    first_round: int | None = Field(
        default=None, ge=1, le=MOST_ROUNDS, description="It is shuffled into its deck as this round begins"
    )
    approximate: bool = Field(default=False, description="Whether the row only resembles the card")

    _formulas = field_validator("condition")(_in_one_spelling)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for place, entry in enumerate(self.effects):
            if place and entry.effect is None and self.modelled:
                raise CellError(
                    f"effect_{place + 1}",
                    "This effect is empty, but another of its cells is not. Name the effect, or clear them.",
                )
        provisions_of(self)
        return self

    @property
    def modelled(self) -> bool:
        """False while its `effect` is empty: it then plays as a blank, and is never priced."""
        return bool(self.effects) and self.effects[0].effect is not None

    @property
    def is_event(self) -> bool:
        return isinstance(self, Event)


class Ability(EffectCard):
    cost: int = Field(ge=0, le=MOST_AMOUNT, description="The points that a player pays for it")
    copies: int = Field(default=1, ge=0, le=MOST_CARDS, description="How many are in the deck; if empty, 1")


class Event(EffectCard):
    deck: Literal["early", "late"] = Field(description="Whether it is drawn in the early rounds or the late")
    copies: int = Field(default=1, ge=0, le=MOST_ROWS, description="How many are in the deck; if empty, 1")


def _table(key: str, card: type[Card], required: tuple[str, ...], *newer: str) -> TableSpec:
    return TableSpec(
        key=key,
        card=card,
        bundled=Path(__file__).parent / "tables" / f"{key}.csv",
        required=required,
        most_rows=MOST_ROWS,
        optional=True,
        repeated="effects",
        headers=spanish.HEADERS,
        words=spanish.WORDS,
        newer=("use", "first_round", "approximate", "use_", "when_", "target_", "board_", "if_", *newer),
        advice={"effect": RECIPES},
        names=NAMES,
        usual=USUAL,
        doubtful={"cantidad": "copies"},
    )


ABILITIES = _table("abilities", Ability, ("name", "cost", "copies", "effect"))
EVENTS = _table("events", Event, ("name", "deck", "effect"), "copies")
