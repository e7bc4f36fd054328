"""The two tables that a designer edits, traits and plants, and which of their rows are in play."""

import csv
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, WrapValidator, model_validator

from simcore.games.contract import RuleSet
from simcore.games.evolution.effects import spanish
from simcore.games.evolution.effects.parts import (
    Effect,
    Moment,
    Part,
    Target,
    Use,
    check_effects,
    effects_of,
    main_moment,
)
from simcore.games.evolution.effects.terms import EFFECTS, NAMES
from simcore.games.evolution.mechanics import DIETS, MECHANICS, NUMBERS, PLANT_TRAITS, UNJOINED
from simcore.games.evolution.rules import MOST_CARDS, MOST_PLANT_ROWS, MOST_PLANTS, MOST_TRAITS
from simcore.games.evolution.settings import Effects, Expansion
from simcore.games.schema import Card, CellError, TableSpec

NO_ABILITY = "none"


def _each_word(cell: Any, check: Any) -> Any:
    return "+".join(map(check, dict.fromkeys(cell.split("+")))) if isinstance(cell, str) else check(cell)


if TYPE_CHECKING:
    Mechanic = str
else:
    Mechanic = Annotated[Literal[(*MECHANICS, NO_ABILITY)], WrapValidator(_each_word), PlainSerializer(str)]

FOLDER = Path(__file__).parent / "tables"
EXPANSION_ROWS = 12  # so a full table of the base game still has room for them while they are off


def _own(key: str) -> Any:
    """A number of the settings, for one row."""
    usual = Effects.model_fields[key]
    limits = {
        name: getattr(each, name) for each in usual.metadata for name in ("ge", "le") if hasattr(each, name)
    }
    return Field(None, description=f"{usual.description}; if empty, effects.{key}", **limits)


class TraitCard(Card):
    copies: int = Field(ge=0, le=MOST_CARDS, description="How many are in the main deck")
    need: int = Field(
        0, ge=-200, le=200, description="More food that each animal of its species needs, or less"
    )
    points: int | None = Field(None, ge=-10_000, le=10_000, description="What it scores; if empty, 1 + need")
    negative: bool = Field(False, description="Whether its owner may decline it on a species with no traits")
    mechanic: Mechanic | None = Field(
        None,
        description="What it does. Join several with +. With no effect either, it is unmodelled, unless none",
    )
    expansion: Expansion | None = Field(None, description="The expansion that brings it; if empty, none")
    parts: tuple[Part, ...] = ()
    when: Moment | None = Field(None, description="When its effects act")
    target: Target | None = Field(None, description="Whom its effects act on; if empty, its own species")
    condition: str | None = Field(None, alias="if", description="A test that its effects must pass")
    use: Use | None = Field(None, description="What its owner chooses; if empty, it always acts")
    approximate: bool = Field(False, description="Whether the row only resembles the card. Results say so")
    food_per_kill: int | None = _own("food_per_kill")
    scavenger_food: int | None = _own("scavenger_food")
    running_escapes_on: int | None = _own("running_escapes_on")
    grazing_food: int | None = _own("grazing_food")
    budding_animals: int | None = _own("budding_animals")
    bark_beetle_food: int | None = _own("bark_beetle_food")
    extremophile_cards: int | None = _own("extremophile_cards")
    r_strategy_species: int | None = _own("r_strategy_species")

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        bit, apart = self.mechanic_bit, "Give each a row of its own"
        if (bit & DIETS).bit_count() > 1:
            raise CellError("mechanic", f"a species has one diet, so these can't be joined. {apart}")
        if bit & PLANT_TRAITS and bit & ~PLANT_TRAITS:
            raise CellError("mechanic", f"a plant's trait can't be joined to an animal's. {apart}")
        if bit & UNJOINED and bit.bit_count() > 1:
            alone = next(word for word in self.mechanics if MECHANICS[word][0] & UNJOINED)
            raise CellError("mechanic", f"{alone} can't be joined to another mechanic. {apart}")
        if self.effects:
            if bit & (PLANT_TRAITS | UNJOINED):
                raise CellError("effect", f"{self.mechanic} can't have effects too. {apart}")
            check_effects(self.effects, self.moment, self.use)
        return self

    @property
    def mechanics(self) -> list[str]:
        return [word for word in (self.mechanic or "").split("+") if word in MECHANICS]

    @property
    def mechanic_bit(self) -> int:
        """With a bit for each, if it joins several."""
        return sum(MECHANICS[word][0] for word in self.mechanics)

    @property
    def effects(self) -> tuple[Effect, ...]:
        if not self.parts:
            return ()
        return effects_of(
            self.parts, Part.model_validate({"when": self.when, "target": self.target, "if": self.condition})
        )

    @property
    def moment(self) -> str:
        return main_moment(self.effects, self.when)

    @property
    def modelled(self) -> bool:
        return bool(self.mechanic or self.effects)

    def numbers(self, usual: Effects) -> dict[str, int]:
        """Those of its mechanics: its own, or else the settings'."""
        bit = self.mechanic_bit
        cells = {key: getattr(self, key) for key, mechanic in NUMBERS.items() if mechanic & bit}
        return {key: getattr(usual, key) if cell is None else cell for key, cell in cells.items()}

    @property
    def for_plants(self) -> bool:
        return bool(self.mechanic_bit & PLANT_TRAITS)


class PlantCard(Card):
    copies: int = Field(ge=0, le=MOST_PLANTS, description="How many are in the plant deck")
    starts: int = Field(ge=0, le=200, description="Its food when it arrives")
    grows_0: int | None = Field(None, ge=0, le=200, description="What 0 food grows to; if empty, it stays")
    grows_1: int | None = Field(None, ge=0, le=200, description="What 1 food grows to")
    grows_2: int | None = Field(None, ge=0, le=200, description="What 2 food grows to")
    grows_3: int | None = Field(None, ge=0, le=200, description="What 3 or more food grows to")
    most: int = Field(ge=0, le=200, description="The most food that it holds")
    shelters: int = Field(0, ge=0, le=100, description="Its shelters in each turn")
    hunters: bool = Field(False, description="Whether carnivores may eat from it")
    mechanic: Literal["annual", "liana", "fungus", "carnivorous"] | None = Field(
        None, description="What else it does; if empty, nothing"
    )

    @model_validator(mode="after")
    def _starts_within_most(self) -> Self:
        if self.starts > self.most:
            raise CellError("starts", f"it starts with {self.starts} food but holds at most {self.most}")
        return self

    @property
    def grows(self) -> tuple[int | None, ...]:
        """Only an annual lives to grow from no food."""
        return (self.grows_0 if self.mechanic == "annual" else None, self.grows_1, self.grows_2, self.grows_3)


_RECIPES = "See the recipes in docs/traits.md."
_EFFECT_COLUMNS = ("effect", "amount", "when", "target", "if", "when_", "target_", "if_", "use")
_HEADERS = {"nombre": "name", "copias": "copies", "cantidad": "copies", "mecánica": "mechanic"}

TRAITS = TableSpec(
    key="traits",
    card=TraitCard,
    bundled=FOLDER / "traits.csv",
    required=("name", "copies", "need", "negative", "mechanic"),
    most_rows=MOST_TRAITS + EXPANSION_ROWS,
    headers=_HEADERS
    | {"rasgo": "name", "necesidad": "need", "comida": "need", "puntos": "points", "negativo": "negative"}
    | {"efecto": "mechanic", "expansión": "expansion"}
    | spanish.COLUMNS,
    usual={"trait": "name"},
    repeated="parts",
    joined=("mechanic",),
    names=NAMES,
    newer=(*_EFFECT_COLUMNS, "approximate", *NUMBERS),
    together=_EFFECT_COLUMNS,
    advice={
        "mechanic": f"Make the trait from effects, or empty this cell to leave it unmodelled. {_RECIPES}",
        "effect": f"The effects are {', '.join(EFFECTS)}. {_RECIPES}",
    },
    words={
        "carnívoro": "carnivore",
        "carnívoro obligado": "obligate_carnivore",
        "carroñero": "scavenger",
        "nadar": "swimming",
        "nadador": "swimming",
        "correr": "running",
        "corredor": "running",
        "alto peso corporal": "high_body_weight",
        "mimetismo": "mimicry",
        "venenoso": "poisonous",
        "excavador": "burrowing",
        "madriguera": "burrowing",
        "camuflaje": "camouflage",
        "visión aguda": "sharp_vision",
        "vista aguda": "sharp_vision",
        "pastoreo": "grazing",
        "gemación": "budding",
        "síndrome metabólico": "metabolic_syndrome",
        "escarabajo de la corteza": "bark_beetle",
        "extremófilo": "extremophile",
        "defectos de desarrollo": "development_defects",
        "simplificación": "simplification",
        "simplificador": "simplification",
        "homeotermia": "homeothermy",
        "tímido": "shy",
        "estrategia r": "r_strategy",
        "acuática": "aquatic",
        "tubérculo": "root_vegetable",
        "árbol": "tree",
        "espinosa": "spiky",
        "nutritiva": "nutritious",
        "miel": "honey",
        "melífera": "honey",
        "micorriza": "mycorrhiza",
        "planta parásita": "parasitic_plant",
        "variación": "variation",
    }
    | spanish.WORDS,
)

PLANTS = TableSpec(
    key="plants",
    card=PlantCard,
    bundled=FOLDER / "plants.csv",
    required=("name", "copies", "starts", "most"),
    most_rows=MOST_PLANT_ROWS,
    headers=_HEADERS
    | {"planta": "name", "inicio": "starts", "máximo": "most", "refugios": "shelters", "cazadores": "hunters"}
    | {f"crece_{food}": f"grows_{food}" for food in range(4)},
    usual={"plant": "name"},
    words={"anual": "annual", "hongo": "fungus", "carnívora": "carnivorous"},
)


def traits_in_play(rules: RuleSet) -> tuple[TraitCard, ...]:
    """The table's rows, less those of expansions that are off. The game numbers traits in this order.

    A table that has no row of an expansion in play gets the bundled ones, but for those that it has itself.
    """
    table: tuple[TraitCard, ...] = rules.cards(TRAITS.key)
    expansions = rules.settings.expansions
    missing = set(expansions) - {card.expansion for card in table}
    rows = [card for card in table if card.expansion is None or card.expansion in expansions]
    own = {card.name.casefold() for card in rows} | {card.mechanic for card in rows}
    rows += [card for card in bundled_cards(TRAITS.key) if card.expansion in missing and card.name not in own]
    return tuple(rows)


def plants_in_play(rules: RuleSet) -> tuple[PlantCard, ...]:
    return rules.cards(PLANTS.key) if "plantarium" in rules.settings.expansions else ()


def points_of(rules: RuleSet, card: TraitCard) -> int:
    points = rules.settings.points
    if card.for_plants:
        return 0
    return points.trait + points.need * max(card.need, 0) if card.points is None else card.points


@cache
def bundled_cards(key: str) -> tuple[Any, ...]:
    spec = TRAITS if key == TRAITS.key else PLANTS
    rows = csv.DictReader(spec.bundled.read_text(encoding="utf-8").splitlines())
    return tuple(
        spec.card.model_validate({column: cell for column, cell in row.items() if cell}) for row in rows
    )
