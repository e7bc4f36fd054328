"""The two tables that a designer edits, traits and plants, and which of their rows are in play."""

import csv
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from simcore.games.contract import RuleSet
from simcore.games.evolution.mechanics import MECHANICS, PLANT_TRAITS
from simcore.games.evolution.rules import MOST_CARDS, MOST_PLANT_ROWS, MOST_PLANTS, MOST_TRAITS
from simcore.games.evolution.settings import Expansion
from simcore.games.schema import Card, CellError, TableSpec

if TYPE_CHECKING:
    Mechanic = str
else:
    Mechanic = Literal[(*MECHANICS, "none")]

FOLDER = Path(__file__).parent / "tables"
EXPANSION_ROWS = 12  # so a full table of the base game still has room for them while they are off


class TraitCard(Card):
    copies: int = Field(ge=0, le=MOST_CARDS, description="How many are in the main deck")
    need: int = Field(0, ge=0, le=200, description="More food that each animal of its species needs")
    points: int | None = Field(None, ge=-10_000, le=10_000, description="What it scores; if empty, 1 + need")
    negative: bool = Field(False, description="Whether its owner may decline it on a species with no traits")
    mechanic: Mechanic | None = Field(None, description="What it does, or none; if empty, it is unmodelled")
    expansion: Expansion | None = Field(None, description="The expansion that brings it; if empty, none")
    approximate: bool = Field(False, description="Whether the row only resembles the card. Results say so")

    @property
    def modelled(self) -> bool:
        return bool(self.mechanic)

    @property
    def mechanic_bit(self) -> int:
        bit, _ = MECHANICS.get(self.mechanic or "", (0, ""))
        return bit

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


_HEADERS = {"nombre": "name", "copias": "copies", "cantidad": "copies", "mecánica": "mechanic"}

TRAITS = TableSpec(
    key="traits",
    card=TraitCard,
    bundled=FOLDER / "traits.csv",
    required=("name", "copies", "need", "negative", "mechanic"),
    most_rows=MOST_TRAITS + EXPANSION_ROWS,
    headers=_HEADERS
    | {"rasgo": "name", "necesidad": "need", "comida": "need", "puntos": "points", "negativo": "negative"}
    | {"efecto": "mechanic", "expansión": "expansion", "aproximado": "approximate"},
    newer=("approximate",),
    words={
        "ninguno": "none",
        "ninguna": "none",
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
    },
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
    return points.trait + points.need * card.need if card.points is None else card.points


@cache
def bundled_cards(key: str) -> tuple[Any, ...]:
    spec = TRAITS if key == TRAITS.key else PLANTS
    rows = csv.DictReader(spec.bundled.read_text(encoding="utf-8").splitlines())
    return tuple(
        spec.card.model_validate({column: cell for column, cell in row.items() if cell}) for row in rows
    )
