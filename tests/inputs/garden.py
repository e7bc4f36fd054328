"""A made-up game with one of everything that a schema can hold."""

import zipfile
from pathlib import Path
from typing import Literal

import pytest
import xlsxwriter
from pydantic import BaseModel, Field, model_validator

from simcore.errors import InputError
from simcore.games.contract import Game
from simcore.games.schema import Card, CellError, Settings, TableSpec, rule
from simcore.inputs.rules import load_rules

BUNDLED = Path(__file__).with_name("garden.csv")
CLEAN = BUNDLED.read_text(encoding="utf-8")
ROWS = [line.split(",") for line in CLEAN.splitlines()]


class Points(Settings):
    first: int = rule(1, "assumed", "Points for the first.", ge=0, le=99)
    second: int = rule(2, "published", "Points for the second.", ge=0, le=99)


class Plot(Settings):
    rounds: int | None = rule(None, "assumed", "Rounds on this plot.", ge=1)


class GardenSettings(Settings):
    rounds: int = rule(7, "published", "Rounds.", ge=1, le=100, plausible=(10,))
    frost: bool = rule(False, "related", "Whether it freezes.")
    dice: str = rule("2d6", "assumed", "The dice.")
    expansions: tuple[Literal["pond", "green_house"], ...] = rule((), "published", "Expansions.")
    points: Points = Points(second=4)
    north: Plot = Plot()


class Effect(BaseModel, frozen=True):
    effect: Literal["income", "points", "cull", "cull_percent", "none"]
    order: Literal["producer", "second"] | None = None
    amount: int = Field(0, ge=-9999, le=9999)

    @model_validator(mode="after")
    def _percentage(self):
        if self.effect == "cull_percent" and self.amount > 100:
            raise CellError("amount", "a percentage is at most 100")
        return self


class Seed(Card):
    cost: int = Field(ge=0, le=9999)
    copies: int = Field(1, ge=0, le=99)
    points: int | None = None
    rare: bool = False
    condition: str | None = Field(None, alias="if")
    effects: tuple[Effect, ...] = Field((), max_length=4)


SEEDS = TableSpec(
    "seeds",
    Seed,
    BUNDLED,
    required=("name", "cost", "effect"),
    most_rows=20,
    optional=True,
    repeated="effects",
    headers={"nombre": "name", "costo": "cost", "copias": "copies", "efecto": "effect", "orden": "order"}
    | {"cantidad": "amount", "puntos": "points", "si": "if", "rara": "rare"},
    words={"productor": "producer", "segundo orden": "second", "ingreso": "income", "semillas": "seeds"},
)
WEEDS = TableSpec("weeds", Seed, BUNDLED, required=("name", "copies"), most_rows=20, repeated="effects")
GARDEN = Game(
    "garden", "Garden", range(1, 3), GardenSettings, (SEEDS, WEEDS), None, Path(), None, None, None, None
)
CARDS = load_rules(GARDEN).cards("seeds")


def read(source):
    return load_rules(GARDEN, changes={"seeds": source})


def problems(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    return caught.value.problems


def save_workbook(folder, **sheets):
    with xlsxwriter.Workbook(folder / "cards.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return folder / "cards.xlsx"


def repacked(path, *replacements):
    """Change a workbook's XML, to make what no library here writes."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        assert any(old in text for text in parts.values())
        parts = {name: text.replace(old, new) for name, text in parts.items()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path
