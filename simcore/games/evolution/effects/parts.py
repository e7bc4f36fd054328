"""The effects in a row of the traits table: their cells, what empty ones mean, and what can't be played."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from simcore.games.evolution.effects import terms
from simcore.games.evolution.effects.terms import EFFECTS, MOMENTS, MOST_AMOUNT, MOST_EFFECTS, NAMES, TARGETS
from simcore.games.evolution.rules import MOST_CARDS
from simcore.games.formulas.reading import FormulaError, read_formula
from simcore.games.schema import CellError

if TYPE_CHECKING:
    EffectWord = str
    Moment = str
    Target = str
    Use = str
else:
    EffectWord, Moment, Target, Use = (Literal[words] for words in (EFFECTS, MOMENTS, TARGETS, terms.USES))

ALWAYS = "always"
STANDING = EFFECTS[terms.SAFE :]
GOES = ("go", "instead")
IN_FEEDING = MOMENTS[terms.BEFORE_FEEDING : terms.DRAW]
AS_PREY = ("attacked", "caught", "eaten")
CHOSEN = TARGETS[terms.ANY_MINE :]
NO_AMOUNT = ("escape", "safe", "immune")
_BETWEEN_MEALS = ("played", "start", "draw")

# By effect: the moment that an empty `when` means, if there is one, and all that it can act at.
_TIMING: dict[str, tuple[str | None, Sequence[str]]] = {
    "points": ("end", MOMENTS),
    "cards": ("draw", MOMENTS[: terms.END]),
    **dict.fromkeys(("animal", "new_species"), ("start", _BETWEEN_MEALS)),
    **dict.fromkeys(("food", "fed", "shelter"), ("before_feeding", IN_FEEDING)),
    **dict.fromkeys(("take_food", "steal"), ("go", IN_FEEDING)),
    **dict.fromkeys(("discard", "parasite", "kill", "discard_trait"), (None, IN_FEEDING)),
    "escape": ("caught", ("attacked", "caught")),
}
# By name: the moments and standing effects in which it has a value. The other names always have one.
_AT_TABLE = (*IN_FEEDING, "safe", "immune", "meat")
_KNOWN_IN = {
    name.word: places
    for first, stop, places in (
        (terms.ITS_HUNGRY, terms.ITS_FOOD, (*_AT_TABLE, "draw")),
        (terms.ITS_FOOD, terms.ATTACKER_ANIMALS, _AT_TABLE),
        (terms.ATTACKER_ANIMALS, terms.PREY_ANIMALS, (*AS_PREY, "safe", "meat")),
        (terms.PREY_ANIMALS, len(NAMES), ("kills",)),
    )
    for name in NAMES[first:stop]
}


class Part(BaseModel):
    """One group of columns: effect and amount, effect_2 and amount_2..."""

    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True)

    effect: EffectWord | None = Field(None, description="What it does, beyond its mechanic")
    amount: int | str | None = Field(None, description="How much, as a number or a formula; if empty, 1")
    when: Moment | None = Field(None, description="When this effect acts; if empty, as the trait's `when`")
    target: Target | None = Field(
        None, description="Whom this effect acts on; if empty, the trait's `target`"
    )
    condition: str | None = Field(None, alias="if", description="This effect's test; if empty, the trait's")


class Effect(NamedTuple):
    """A part as it is played, with its empty cells filled in."""

    effect: str
    amount: int | str
    when: str
    target: str
    condition: str | None
    part: Part
    number: int  # of its group of columns, from 1

    def column(self, base: str) -> str:
        """The cell that this value came from."""
        own = {"when": self.part.when, "target": self.part.target, "if": self.part.condition}.get(base, True)
        return f"{base}_{self.number}" if own else base

    @property
    def formulas(self) -> dict[str, str]:
        cells = {"amount": self.amount, "if": self.condition}
        return {base: cell for base, cell in cells.items() if isinstance(cell, str)}


def effects_of(parts: Iterable[Part], shared: Part) -> tuple[Effect, ...]:
    """`shared` holds the trait's own when, target and if. A group with no effect is left out."""
    effects: list[Effect] = []
    for number, part in enumerate(parts, 1):
        if part.effect is None:
            continue
        when = ALWAYS if part.effect in STANDING else part.when or shared.when or _TIMING[part.effect][0]
        if when is None:
            raise CellError("when", f"say when '{part.effect}' acts: {_either(_TIMING[part.effect][1])}")
        usual = "any_rival" if part.effect == "steal" else "self"
        aimless = when == ALWAYS or part.effect == "escape"
        target = part.target or (usual if aimless else shared.target or usual)
        amount = (MOST_CARDS if part.effect == "fed" else 1) if part.amount is None else part.amount
        effects.append(
            Effect(part.effect, amount, when, target, part.condition or shared.condition, part, number)
        )
    return tuple(effects)


def main_moment(effects: Sequence[Effect], when: str | None) -> str:
    """The moment that `use` is about, and at which the trait counts as used."""
    moments = [each.when for each in effects if each.when not in (ALWAYS, "end")]
    return next((each for each in (*GOES, when, *moments) if each in moments), ALWAYS)


def check_effects(effects: Sequence[Effect], main: str, use: str | None) -> None:
    if len(effects) > MOST_EFFECTS:
        raise CellError(effects[MOST_EFFECTS].column("effect"), f"a trait has {MOST_EFFECTS} effects at most")
    for each in effects:
        _check_timing(each)
        _check_target(each)
        _check_amount(each)
        for base, text in each.formulas.items():
            _check_formula(each, base, text)
    for base, words in (("when", GOES), ("target", CHOSEN)):
        if len({getattr(each, base) for each in effects} & set(words)) > 1:
            blamed = next(each for each in reversed(effects) if getattr(each, base) in words)
            raise CellError(blamed.column(base), f"a trait can't have both {' and '.join(words)}. Keep one")
    if use and main not in IN_FEEDING:
        fix = f"Empty this cell, or let it act at {_either(IN_FEEDING)}"
        raise CellError("use", f"players choose about traits only in the feeding phase. {fix}")
    if use == "either" and sum(each.when == main for each in effects) < 2:
        raise CellError("use", f"'either' needs two effects that act at '{main}'. Add one, or write may")


def _check_timing(each: Effect) -> None:
    if each.when == ALWAYS and each.part.when:
        raise CellError(each.column("when"), f"'{each.effect}' always holds. Empty this cell, and use `if`")
    if each.when != ALWAYS and each.when not in (moments := _TIMING[each.effect][1]):
        raise CellError(
            each.column("when"), f"'{each.effect}' can't act at '{each.when}'. Write {_either(moments)}"
        )


def _check_target(each: Effect) -> None:
    moments = {"attacker": AS_PREY, "prey": ("kills",), **dict.fromkeys(CHOSEN, IN_FEEDING)}.get(each.target)
    if each.target != "self" and (each.when in (ALWAYS, "end") or each.effect == "escape"):
        fault = (
            f"this '{each.effect}' is only for the trait's own species. Write self in target_{each.number}"
        )
    elif moments and each.when not in moments:
        fault = f"'{each.target}' is a target only at {_either(moments)}. Change it, or the `when`"
    elif each.effect == "steal" and each.target == "self":
        fault = "a species can't steal from itself. Write whom it steals from, such as any_rival"
    else:
        return
    raise CellError(each.column("target"), fault)


def _check_amount(each: Effect) -> None:
    least = -MOST_AMOUNT if each.effect == "points" else 0
    if each.effect in NO_AMOUNT and each.part.amount is not None:
        raise CellError(each.column("amount"), f"'{each.effect}' has no amount. Empty this cell")
    if isinstance(each.amount, int) and not least <= each.amount <= MOST_AMOUNT:
        raise CellError(each.column("amount"), f"'{each.effect}' takes from {least:,} to {MOST_AMOUNT:,}")


def _check_formula(each: Effect, base: str, text: str) -> None:
    try:
        term = read_formula(text, NAMES)
    except FormulaError as error:
        raise CellError(each.column(base), str(error)) from None
    place = each.effect if each.when == ALWAYS else each.when
    if term.rolls and each.when in (ALWAYS, "end"):
        fix = "Let an effect act at a moment of the turn, as `escape` does at attacked, or take the dice out"
        raise CellError(each.column(base), f"no dice are rolled for '{place}'. {fix}")
    for word in sorted(term.words):
        if place not in _KNOWN_IN.get(word, (place,)):
            fault = f"'{word}' has no value for '{place}'. Use it with {_either(_KNOWN_IN[word])}"
            raise CellError(each.column(base), fault)


def _either(words: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
