"""What the narrator's parts share: the table, and the names of the things on it."""

from typing import Any

from simcore.games.contract import RuleSet
from simcore.games.evolution.action_words import COLOURS
from simcore.games.evolution.cards import plants_in_play, traits_in_play
from simcore.games.evolution.replay.tableau import Tableau
from simcore.games.narration import Narrator


class TableNarrator(Narrator):
    def __init__(self, rules: RuleSet, view: Any) -> None:
        super().__init__(rules, view)
        self.names = list(COLOURS[: view.players])
        self.table = Tableau(view)
        self.traits, self.plant_cards = traits_in_play(rules), plants_in_play(rules)
        self.species_names: dict[int, str] = {}  # a trait may act after its species has left the table
        self.grown: dict[str, int] = {}  # the food of each plant that a death has fed in the open step

    def open(self, *words: Any, **marks: Any) -> None:
        super().open(*words, **marks)
        self.topic, self.grown = "", {}

    def species(self, number: int) -> str:
        return self.species_names[number]

    def plant(self, number: int) -> str:
        return self.table.plants[number].name

    def trait(self, row: int) -> str:
        return self.traits[row].name

    def list_rows(self) -> None:
        """Every row of species in words, under the open step."""
        for name, player in zip(self.names, self.table.players, strict=True):
            row = [self._in_words(number) for number in player.row if self.table.species[number].living]
            self.steps[-1].standing.append(f"{name}, deck {player.cards}: {'; '.join(row) or 'no species'}")

    def _in_words(self, number: int) -> str:
        species = self.table.species[number]
        traits = [f"inherited {self.trait(row)}" if copy else self.trait(row) for row, copy in species.traits]
        population = f" x{len(species.living)}" if len(species.living) > 1 else ""
        traits += [f"{species.stored} food stored"] if species.stored else []
        return species.name + population + (f" ({', '.join(traits)})" if traits else "")
