"""Every number and switch of the rules, with how sure we are of it."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, field_validator

from simcore.games.evolution.rules import MOST_CARDS, MOST_LIVE_PLANTS
from simcore.games.schema import Settings, rule

Expansion = Literal["plantarium", "variation"]


def read_dice(text: str) -> tuple[int, int, int]:
    """The count, sides and bonus of dice written as `3d6+4`, `d6` or a plain `8`."""
    plain = text.replace(" ", "").lower()
    found = re.fullmatch(r"(\d{0,6})d(\d{1,6})([+-]\d{1,6})?|(\d{1,6})", plain, re.ASCII)
    if not found:
        raise ValueError(f"{text[:40]!r} is not a roll of dice. Write it like 3d6+4, d6 or 8")
    count, sides, bonus = (0, 1, int(found[4])) if found[4] else (int(found[1] or 1), int(found[2]), 0)
    bonus += int(found[3] or 0)
    if count > 20 or not 1 <= sides <= 100 or abs(bonus) > 1000:
        raise ValueError(f"{text!r} is out of range. Use up to 20 dice of 1 to 100 sides, and add up to 1000")
    return count, sides, bonus


def _tidy_dice(text: str) -> str:
    """One spelling for each roll, so that equal rules have equal keys."""
    count, sides, bonus = read_dice(text)
    if count == 0:
        return str(max(bonus, 0))
    return f"{count if count > 1 else ''}d{sides}" + (f"{bonus:+}" if bonus else "")


Roll = Annotated[str, AfterValidator(_tidy_dice)]


def _count(default: int, standing: Any, meaning: str, *plausible: int, ge: int = 0, le: int = 100) -> Any:
    return rule(default, standing, meaning, plausible=plausible, ge=ge, le=le)


def _dice(default: str, what: str, players: int, *plausible: str) -> Any:
    return rule(default, "assumed", f"Dice for {what}, with {players} players", plausible=plausible)


class ClimateForTwo(Settings):
    food: Roll = _dice("2d6", "food", 2, "d6+2", "2d6+2")
    shelters: Roll = _dice("d6", "shelters", 2, "d3")
    parasites: Roll = _dice("d6", "parasites", 2, "d3")


class ClimateForThree(Settings):
    food: Roll = _dice("3d6", "food", 3, "2d6", "3d6+2")
    shelters: Roll = _dice("d6", "shelters", 3, "d3", "2d6")
    parasites: Roll = _dice("d6", "parasites", 3, "d3", "2d6")


class ClimateForFour(Settings):
    food: Roll = _dice("3d6+4", "food", 4, "2d6+2", "3d6")
    shelters: Roll = _dice("d6", "shelters", 4, "d3", "2d6")
    parasites: Roll = _dice("d6", "parasites", 4, "d3", "2d6")


class Climate(Settings):
    two: ClimateForTwo = Field(default_factory=ClimateForTwo)
    three: ClimateForThree = Field(default_factory=ClimateForThree)
    four: ClimateForFour = Field(default_factory=ClimateForFour)
    extra_food: int = _count(0, "assumed", "Food added to the roll, with any number of players", ge=-100)


class Points(Settings):
    animal: int = _count(2, "published", "Points for each animal")
    trait: int = _count(1, "published", "Points for a trait whose `points` cell is empty")
    need: int = _count(1, "related", "More points for each food that such a trait needs", 0)


class Effects(Settings):
    food_per_kill: int = _count(2, "related", "Food that a carnivore gets from a kill")
    scavenger_food: int = _count(1, "related", "Food that a scavenger gets from a kill")
    running_escapes_on: int = _count(4, "related", "The least roll on which a runner escapes", ge=1, le=7)
    grazing_food: int = _count(1, "related", "Food that grazing destroys", ge=1)
    bark_beetle_food: int = _count(1, "related", "Food that a shelter gives to a bark beetle")
    extremophile_cards: int = _count(1, "related", "Cards discarded when an extremophile gets an animal")
    budding_animals: int = _count(1, "related", "Animals that a budding species gains each turn")
    r_strategy_species: int = _count(2, "related", "New species that r_strategy brings in each draw")
    tree_shelters: int = _count(1, "related", "Shelters that tree adds to a plant", le=50)
    spiky_shelters: int = _count(3, "related", "Shelters that spiky adds to a plant", le=50)
    nutritious_food: int = _count(1, "related", "More food from eating at a nutritious plant")
    mycorrhiza_food: int = _count(1, "related", "Food for an empty plant that mycorrhiza saves")
    honey_cards: int = _count(1, "related", "Cards that honey takes at each meal")
    fungus_food: int = _count(1, "related", "Food that a fungus gains at each animal's death")
    carnivorous_food: int = _count(2, "related", "Food that a carnivorous plant gains from a kill")
    parasitic_starts: int = _count(0, "related", "Food that a parasitic plant starts with")
    parasitic_most: int = _count(6, "related", "The most food on a parasitic plant")


def _plants(default: int, what: str, players: int, *plausible: int) -> Any:
    return _count(default, "related", f"{what}, with {players} players", *plausible, le=MOST_LIVE_PLANTS)


class PlantsForTwo(Settings):
    start: int = _plants(3, "Plants at the start", 2)
    new: int = _plants(1, "New plants each turn", 2)
    most: int = _plants(6, "The most plants on the table", 2)


class PlantsForThree(Settings):
    start: int = _plants(4, "Plants at the start", 3)
    new: int = _plants(2, "New plants each turn", 3)
    most: int = _plants(8, "The most plants on the table", 3)


class PlantsForFour(Settings):
    start: int = _plants(5, "Plants at the start", 4)
    new: int = _plants(3, "New plants each turn", 4)
    most: int = _plants(10, "The most plants on the table", 4)


class Plantarium(Settings):
    two: PlantsForTwo = Field(default_factory=PlantsForTwo)
    three: PlantsForThree = Field(default_factory=PlantsForThree)
    four: PlantsForFour = Field(default_factory=PlantsForFour)


def _more(what: str, most: int) -> Any:
    return _count(0, "published", f"{what} that this seat starts with beyond the others", ge=-most, le=most)


class HeadStart(Settings):
    cards: int = _more("Cards", MOST_CARDS)
    species: int = _more("Species", MOST_CARDS)
    points: int = _more("Points", 10_000)


class HeadStarts(Settings):
    seat_0: HeadStart = Field(default_factory=HeadStart)
    seat_1: HeadStart = Field(default_factory=HeadStart)
    seat_2: HeadStart = Field(default_factory=HeadStart)
    seat_3: HeadStart = Field(default_factory=HeadStart)

    def by_seat(self, players: int) -> list[HeadStart]:
        return [start for _, start in self][:players]


class EvolutionSettings(Settings):
    expansions: tuple[Expansion, ...] = rule((), "published", "The expansions in play")
    divergence: bool = rule(False, "published", "Whether a species may diverge")
    starting_cards: int = _count(7, "published", "Cards in each personal deck at the start", le=MOST_CARDS)
    starting_species: int = _count(3, "published", "Each player's species at the start", ge=1, le=MOST_CARDS)
    animal_need: int = _count(1, "published", "Food that an animal with no traits needs", ge=1)
    must_eat: bool = rule(
        True, "related", "Whether a player who could eat is forbidden to pass", plausible=(False,)
    )
    parasites_to_kill: int = _count(1, "related", "The fewest parasites that can kill an animal", ge=1)
    parasite_deaths: int = _count(1, "related", "Animals that parasites kill in a player's worst species")
    cards_per_animal: int = _count(1, "related", "Cards owed in the draw for each animal")
    extra_cards: int = _count(2, "related", "Cards owed in the draw, beyond those for animals", 1)
    fresh_start_cards: int = _count(10, "published", "Cards owed to a player with no animals and no cards")
    most_turns: int = _count(
        300,
        "assumed",
        "The turn that is the last even if cards are left; reported as capped",
        ge=1,
        le=10_000,
    )
    limit_is_rule: bool = rule(
        False, "assumed", "Whether most_turns is a real rule, so that games which reach it get verdicts"
    )
    inherited_traits_score: bool = rule(
        False, "assumed", "With Divergence, whether inherited traits score", plausible=(True,)
    )
    points: Points = Field(default_factory=Points)
    climate: Climate = Field(default_factory=Climate)
    effects: Effects = Field(default_factory=Effects)
    plantarium: Plantarium = Field(default_factory=Plantarium)
    head_start: HeadStarts = Field(default_factory=HeadStarts)

    @field_validator("expansions")
    @classmethod
    def _in_one_order(cls, expansions: tuple[Expansion, ...]) -> tuple[Expansion, ...]:
        return tuple(sorted(set(expansions)))


def for_players(group: Climate | Plantarium, players: int) -> Any:
    return {2: group.two, 3: group.three, 4: group.four}[players]
