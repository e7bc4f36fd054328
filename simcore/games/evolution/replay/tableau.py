"""The table as a replay keeps it. One action can span phases, so it is worked out from the log, line by line.

Nothing here decides anything: `agrees` compares it with the game's own state after every action.
"""

from dataclasses import dataclass, field
from typing import Any

from simcore.games.evolution.mechanics import SPIKY, TREE
from simcore.games.evolution.scoring import score
from simcore.games.evolution.species import trait_row
from simcore.games.evolution.state import NOBODY, animals_of, living_plants, species_of


@dataclass
class Animal:
    food: int = 0
    sheltered: bool = False
    attacked: bool = False
    poisoned: bool = False
    dead: bool = False  # still on show, for the step in which it died

    @property
    def code(self) -> int:
        return self.food << 4 | self.dead << 3 | self.poisoned << 2 | self.attacked << 1 | self.sheltered


@dataclass
class Species:
    name: str
    animals: list[Animal] = field(default_factory=lambda: [Animal()])
    traits: list[tuple[int, bool]] = field(default_factory=list)  # its row, and whether it is inherited
    parasites: int = 0
    stored: int = 0
    status: str = ""  # for the rest of the feeding phase: "hiding" or "numbed"

    @property
    def living(self) -> list[Animal]:
        return [animal for animal in self.animals if not animal.dead]


@dataclass
class Plant:
    name: str
    row: int
    food: int
    shelters: int = 0
    traits: list[int] = field(default_factory=list)
    host: int = NOBODY
    partner: int = NOBODY
    attacked: bool = False
    poisoned: bool = False
    dead: bool = False


@dataclass
class Player:
    points: int = 0
    promised: int = 0  # by effects at the end. The log has no line for it, so it is read from the view
    cards: int = 0
    discards: int = 0
    passed: bool = False
    row: list[int] = field(default_factory=list)
    founded: int = 0


class Tableau:
    def __init__(self, view: Any) -> None:
        self.rules = rules = view.rules
        self.players = [Player(start.points) for start in rules.head_starts[: view.players]]
        self.species: dict[int, Species] = {}
        self.plants: dict[int, Plant] = {}
        self.main_deck, self.plant_deck = rules.cards.size, rules.plant_cards.size
        self.food = self.shelters = self.parasites = self.first_player = 0
        self.last_turn = False
        self.revealed: int | None = None  # a card that waits for its place
        traits = rules.traits[: rules.trait_count]
        self.needs, self.mechanics = [each.need for each in traits], [each.mechanic for each in traits]
        self._points = [each.points for each in traits]

    def need(self, species: Species) -> int:
        return max(int(self.rules.animal_need + sum(self.needs[row] for row, _ in species.traits)), 1)

    def score(self, seat: int) -> int:
        total = self.players[seat].points + self.players[seat].promised
        inherited_score = self.rules.inherited_traits_score
        for species in (self.species[number] for number in self.players[seat].row):
            if living := len(species.living):
                total += self.rules.animal_points * living
                total += sum(self._points[row] for row, copy in species.traits if inherited_score or not copy)
        return total

    def has(self, species: Species, mechanic: int) -> bool:
        return species.status != "numbed" and any(self.mechanics[row] & mechanic for row, _ in species.traits)

    def hungry(self, species: Species) -> list[Animal]:
        return [animal for animal in species.living if animal.food < self.need(species)]

    def refill_shelters(self, plant: Plant) -> None:
        more = {TREE: self.rules.tree_shelters, SPIKY: self.rules.spiky_shelters}
        added = sum(count for bit, count in more.items() for row in plant.traits if self.mechanics[row] & bit)
        plant.shelters = self.rules.plants[plant.row].shelters + added

    def clear_tokens(self) -> None:
        self.food = self.shelters = self.parasites = 0
        for species in self.species.values():
            species.animals = [Animal() for _ in species.living]
            species.parasites, species.status = 0, ""

    def clear_dead(self) -> None:
        for species in self.species.values():
            species.animals = species.living
        self.species = {number: each for number, each in self.species.items() if each.animals}
        self.plants = {number: each for number, each in self.plants.items() if not each.dead}
        for player in self.players:
            player.row = [number for number in player.row if number in self.species]

    def pieces(self) -> dict[str, Any]:
        pieces: dict[str, Any] = {
            "bank": [self.food, self.shelters, self.parasites],
            "decks": [self.main_deck, self.plant_deck, self.first_player, self.last_turn],
            "revealed": self.revealed,
            "plants": list(self.plants),
        }
        for seat, player in enumerate(self.players):
            pieces[f"seat{seat}"] = [player.cards, player.discards, self.score(seat), player.passed]
            pieces[f"row{seat}"] = list(player.row)
        for number, species in self.species.items():
            pieces[f"s{number}"] = [species.name, self.need(species), list(species.traits), species.stored]
            pieces[f"a{number}"] = [
                species.parasites,
                species.status,
                *(each.code for each in species.animals),
            ]
        for number, plant in self.plants.items():
            pieces[f"p{number}"] = [plant.name, plant.row, list(plant.traits), plant.host, plant.partner]
            pieces[f"t{number}"] = [plant.food, plant.shelters, plant.attacked, plant.poisoned, plant.dead]
        return pieces

    def agrees(self, view: Any, feeding: bool) -> bool:
        plants = {number: plant for number, plant in self.plants.items() if not plant.dead}
        if list(plants) != list(living_plants(view)) or self.main_deck != view.main_deck:
            return False
        for number, plant in plants.items():
            real, traits = view.plants[number], sum(self.mechanics[row] for row in plant.traits)
            if (plant.food, plant.shelters, traits) != (real.food, real.shelters, real.traits):
                return False
        bank = (0, 0) if self.rules.plantarium else (view.food, view.shelters)
        if feeding and (self.food, self.shelters, self.parasites) != (*bank, view.parasites):
            return False
        return all(self._player_agrees(view, seat, feeding) for seat in range(view.players))

    def _player_agrees(self, view: Any, seat: int, feeding: bool) -> bool:
        player, real = self.players[seat], view.seats[seat]
        row = [number for number in player.row if self.species[number].living]
        counts = (player.cards, player.discards, self.score(seat))
        if counts != (real.cards, real.discards, score(view, seat)) or row != list(species_of(view, seat)):
            return False
        return all(self._species_agrees(view, number, feeding) for number in row)

    def _species_agrees(self, view: Any, number: int, feeding: bool) -> bool:
        species, real = self.species[number], view.species[number]
        traits = [(trait_row(view, real, age), age >= real.trait_cards) for age in range(real.trait_count)]
        told = (len(species.living), species.traits, species.stored)
        if told != (real.population, traits[::-1], view.pasts[number].stored):
            return False
        if not feeding:
            return True
        animals = [
            Animal(each.food, each.sheltered, each.attacked, each.poisoned) for each in animals_of(view, real)
        ]
        status = "numbed" if real.numbed else "hiding" if real.hiding else ""
        return (species.living, species.parasites, species.status) == (animals, real.parasites, status)
