"""The feeding phase in words: the bank, the plants and attacks."""

from simcore.games.evolution import log
from simcore.games.evolution.mechanics import MECHANICS, SHY
from simcore.games.evolution.replay.common import TableNarrator
from simcore.games.evolution.replay.tableau import Animal
from simcore.games.narration import Happened


class Feeding(TableNarrator):
    eating_again = False  # whether this action is homeothermy's second food
    attacker = Animal()
    hunter = ""  # the attacking species' or plant's piece

    def _take(self, plant: int, food: int = 0, shelters: int = 0) -> str:
        """Take tokens from the bank or the plant, and say what is left there."""
        source = self.table.plants[plant] if self.table.rules.plantarium else self.table
        source.food -= food
        source.shelters -= shelters
        self.mark(f"p{plant}" if self.table.rules.plantarium else "bank", "target")
        left = source.food if food else source.shelters
        return f"{self.plant(plant) if self.table.rules.plantarium else 'the bank'} ({left} left)"

    def _act(self, line: Happened) -> None:
        self.open(line.seat, f"{self.names[line.seat]}'s {self.species(line.subject)}", [f"s{line.subject}"])

    def _grazed(self, line: Happened) -> None:
        self._act(line)
        self.add(f"grazes, and destroys {line.amount} food at {self._take(line.target, food=line.amount)}.")

    def _ate(self, line: Happened) -> None:
        self._act(line)
        again = " again, by homeothermy," if self.eating_again else ""
        self.add(f"eats{again} from {self._take(line.target, food=line.amount)}.")

    def _fed(self, line: Happened) -> None:
        species = self.table.species[line.subject]
        hungriest = max(self.table.hungry(species), key=lambda animal: animal.food)
        animal = self.attacker if line.target == log.BY_KILL else hungriest
        animal.food += line.amount
        need = self.table.need(species)
        if line.target == log.BY_KILL:
            self._add_above_plants(f"The attacker now has {animal.food} of {need} food.")
        elif line.target == log.BY_SCAVENGING:
            self._add_above_plants(f"{species.name} scavenges {line.amount} food.")
            self.mark(f"s{line.subject}")
        elif need > 1:
            self.add(f"The animal has {animal.food} of {need} food.")

    def _add_above_plants(self, text: str) -> None:
        self.steps[-1].lines[0] += f" {text}"  # the later lines are the plants that grow on it

    def _sheltered(self, line: Happened) -> None:
        self._act(line)
        self.add(f"takes a shelter from {self._take(line.target, shelters=1)}.")
        if line.amount:
            self.add("As a hungry bark beetle, it eats it.")
        else:
            exposed = [animal for animal in self.table.species[line.subject].living if not animal.sheltered]
            max(exposed, key=lambda animal: animal.food).sheltered = True

    def _parasite_placed(self, line: Happened) -> None:
        species = self.table.species[line.subject]
        text = f"{self.names[line.seat]} puts a parasite on {species.name}, which has {line.amount}."
        self.open(line.seat, text, target=[f"s{line.subject}"])
        species.parasites = line.amount
        self.table.parasites -= 1

    def _attacked(self, line: Happened) -> None:
        self._act(line)
        self.add(f"attacks {self.species(line.target)}.")
        ready = [each for each in self.table.hungry(self.table.species[line.subject]) if not each.attacked]
        self.attacker = min(ready, key=lambda animal: animal.food)
        self.attacker.attacked = True
        self._chase(f"s{line.subject}", line.target)

    def _plant_attacked(self, line: Happened) -> None:
        plant, prey = self.table.plants[line.subject], self.species(line.target)
        if line.amount:
            self.open(line.seat, f"The plant {plant.name} strikes {prey} as it eats.")
        else:
            self.open(line.seat, f"{self.names[line.seat]} aims the plant {plant.name} at {prey}.")
        plant.attacked = True
        self._chase(f"p{line.subject}", line.target)

    def _redirected(self, line: Happened) -> None:
        text = f"By mimicry, {self.species(line.subject)} sends the attack on to {self.species(line.target)}."
        self.open(line.seat, text)
        self._chase(self.hunter, line.target)

    def _chase(self, hunter: str, number: int) -> None:
        self.hunter, prey = hunter, self.table.species[number]
        self.mark(hunter)
        self.mark(f"s{number}", "target")
        if self.table.has(prey, SHY):
            prey.status = "hiding"
            self.add(f"{prey.name} is shy, and can't be attacked again.")

    def _defence_ignored(self, line: Happened) -> None:
        defence = next(name for name, (bit, _) in MECHANICS.items() if bit == line.target)
        self.add(f"{self.species(line.subject)}'s {defence} is ignored.")

    def _ran(self, line: Happened) -> None:
        outcome = "escapes" if line.amount else "fails to escape"
        self.add(f"{self.species(line.subject)} runs, rolls a {line.target} and {outcome}.")

    def _poisoned(self, line: Happened) -> None:
        self._add_above_plants(f"The {'plant' if line.amount else 'attacker'} is poisoned.")
        victim = self.table.plants[line.subject] if line.amount else self.attacker
        victim.poisoned = True

    def _host_drained(self, line: Happened) -> None:
        plant, host = self.table.plants[line.subject], self.table.plants[line.target]
        text = (
            f"{self.names[line.seat]} moves 1 food from {host.name} ({host.food - 1} left) to {plant.name}."
        )
        self.open(line.seat, text, [f"p{line.subject}"], [f"p{line.target}"])
        host.food -= 1
        plant.food += 1

    def _numbed(self, line: Happened) -> None:
        self.add(f"The plant is medicinal: {self.species(line.subject)}'s traits rest for this phase.")
        self.table.species[line.subject].status = "numbed"

    def _card_stolen(self, line: Happened) -> None:
        self.add(f"By honey, {self.names[line.seat]} takes a card from {self.names[line.subject]}'s deck.")
        self.table.players[line.seat].cards += 1
        self.table.players[line.subject].cards -= 1
