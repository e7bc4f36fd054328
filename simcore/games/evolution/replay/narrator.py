"""Evolution in words. Each kind of line in the log has a method of its name, here or in a phase's module."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

from simcore.engine.actions import kind_of, subject_of, target_of
from simcore.games.evolution import log
from simcore.games.evolution.actions import LOSE_ANIMAL, PASS
from simcore.games.evolution.describe import describe_card
from simcore.games.evolution.effects.standing import end_points_of
from simcore.games.evolution.mechanics import MYCORRHIZA
from simcore.games.evolution.replay.development import Development
from simcore.games.evolution.replay.effects import Effects
from simcore.games.evolution.replay.tableau import Plant
from simcore.games.evolution.rules import PARASITE_ROW
from simcore.games.evolution.state import EATING_AGAIN, NOBODY
from simcore.games.narration import NO_SEAT, Happened, joined, some

DEATHS = {log.STARVED: "hunger", log.POISON: "poison", log.INFESTED: "parasites"}
PLANT_DEATHS = {log.STARVED: "with no food", log.POISON: "of poison", log.HOST_DIED: "with its host"}


class EvolutionNarrator(Development, Effects):
    drawing = Path(__file__).parent
    _victim = 0  # the place, among its species' animals, of the one that is about to be eaten
    _toll = 0  # of the open step's species and cause of death

    def expect(self, action: int) -> None:
        view = self.view
        self.eating_again = view.stage == EATING_AGAIN
        if kind_of(action) == LOSE_ANIMAL:
            self._victim = target_of(action) - view.species[subject_of(action)].first_animal
        elif kind_of(action) == PASS and self.eating_again:
            self.add(f"{self.species(view.eater)} goes without homeothermy's second food.")

    def hear(self, happenings: list[Happened]) -> None:
        if not self.steps:
            rules = self.table.rules
            species = some(rules.starting_species, "species", "species")
            self.open(
                NO_SEAT, f"Each player gets {some(rules.starting_cards, 'card')}, face down, and {species}."
            )
            self._head_starts()
        for line, following in zip_longest(happenings, happenings[1:]):
            if not self.is_idle(line, following):
                getattr(self, f"_{log.KINDS[line.kind]}")(line)
        for seat, player in enumerate(self.table.players):
            player.promised = end_points_of(self.view, seat)

    def _head_starts(self) -> None:
        for name, start in zip(
            self.names, self.rules.settings.head_start.by_seat(len(self.names)), strict=True
        ):
            if more := [f"{count:+,} in {what}" for what, count in start if count]:
                self.add(f"{name} has a head start of {joined(more)}.")

    def pieces(self) -> dict[str, Any]:
        return self.table.pieces()

    def legend(self) -> dict[str, Any]:
        def face(table: str, card: Any) -> dict[str, Any]:
            return {
                "name": card.name,
                "text": describe_card(self.rules, table, card),
                "does": card.mechanic or "",
            }

        traits = [
            face("traits", card) | {"need": card.need, "negative": card.negative} for card in self.traits
        ]
        plants = [face("plants", card) | {"most": card.most} for card in self.plant_cards]
        return {"traits": traits, "plants": plants, "plantarium": self.table.rules.plantarium}

    def agrees(self) -> bool:
        return self.table.agrees(self.view, self.phase == "Feeding")

    def tie_break(self, tied: list[int]) -> str:
        piles = joined(f"{self.names[seat]} {self.table.players[seat].discards}" for seat in tied)
        return f"A tie goes to the larger discard pile ({piles}), and then to a die."

    def sweep(self) -> None:
        self.table.clear_dead()

    def _turn_began(self, line: Happened) -> None:
        self.turn, self.phase = line.turn, "Development"
        deck = f"The main deck has {some(line.target, 'card')}." if line.target else "The main deck is empty."
        self.open(line.seat, f"{self.names[line.seat]} is the first player. {deck}")
        if line.subject:
            self.add("This is the last turn.")
        self.table.first_player, self.table.last_turn = line.seat, bool(line.subject)
        for plant in self.table.plants.values():
            self.table.refill_shelters(plant)
            plant.attacked = False

    def _passed(self, line: Happened) -> None:
        text = f"{self.names[line.seat]} {'can only pass' if self.forced else 'passes'}."
        if line.subject and self.topic == "passes":
            self.add(text)
            self.steps[-1].seat = NO_SEAT
        else:
            self.open(line.seat, text)
        self.topic = "passes" if line.subject else ""
        self.table.players[line.seat].passed = not line.subject

    def _climate_rolled(self, line: Happened) -> None:
        table, self.phase = self.table, "Climate"
        food, shelters = f"{line.subject} food", some(line.target, "shelter")
        parasites = some(line.amount, "parasite")
        if table.rules.plantarium:
            self.open(NO_SEAT, f"The die gives {parasites}. The plants hold {food} and {shelters}.", ["bank"])
        else:
            self.open(NO_SEAT, f"The dice give {food}, {shelters} and {parasites}.", ["bank"])
            table.food, table.shelters = line.subject, line.target
        table.parasites = line.amount
        self.add(
            f"The animals need {sum(table.need(each) * len(each.living) for each in table.species.values())}."
        )
        self.list_rows()
        if table.plants:
            self.steps[-1].standing.append(
                f"Plants: {'; '.join(map(self._plant_in_words, table.plants.values()))}"
            )
        for player in table.players:
            player.passed = False
        self.phase = "Feeding"

    def _plant_in_words(self, plant: Plant) -> str:
        shelters = [some(plant.shelters, "shelter")] if plant.shelters else []
        return (
            f"{plant.name} ({', '.join([f'{plant.food} food', *shelters, *map(self.trait, plant.traits)])})"
        )

    def _feeding_ended(self, line: Happened) -> None:
        self.phase = "Extinction"
        if line.target:
            hungry = f"{some(line.target, 'animal')} hungry and {line.subject} food left"
            self.open(NO_SEAT, f"All have passed, with {hungry}.")
        else:
            self.open(NO_SEAT, "No animal is hungry, so feeding ends.")

    def _died(self, line: Happened) -> None:
        species, cause, piece = self.table.species[line.subject], line.target, f"s{line.subject}"
        if cause in DEATHS:
            topic = f"{piece} {cause}"
            if topic != self.topic:
                self.open(line.seat, "", target=[piece])
                self.topic, self._toll = topic, 0
            self._toll += 1
            self.steps[-1].lines[0] = f"{species.name} loses {some(self._toll, 'animal')} to {DEATHS[cause]}."
            doomed = {
                log.POISON: [each for each in species.living if each.poisoned],
                log.STARVED: [each for each in self.table.hungry(species) if not each.poisoned],
            }
            victim = doomed.get(cause, species.living)[0]
        elif cause == log.BY_EFFECT:
            victim = species.living[line.amount]
        else:
            victim = species.living[self._victim]
            fed = f"{victim.food} of {self.table.need(species)} food"
            self.open(
                line.seat, f"An animal of {species.name}, with {fed}, is eaten.", [self.hunter], [piece]
            )
        victim.dead = True
        self.table.players[line.seat].discards += 1

    def _extinct(self, line: Happened) -> None:
        species = self.table.species[line.subject]
        self.steps[-1].lines[0] += f" {species.name} is extinct."
        self.table.players[line.seat].discards += sum(not inherited for _, inherited in species.traits)

    def _turn_scored(self, line: Happened) -> None:
        alive = f"{some(line.subject, 'animal')} of {some(line.target, 'species', 'species')}"
        alive = alive if line.subject else "no animals"
        self.gather(
            "scores", NO_SEAT, f"{self.names[line.seat]} has {alive}, worth {some(line.amount, 'point')}."
        )
        self.table.players[line.seat].promised += line.amount - self.table.score(line.seat)
        self.table.clear_tokens()

    def _dealt(self, line: Happened) -> None:
        if self.turn:
            self.phase = "Draw"
            text = f"{self.names[line.seat]} draws {some(line.amount, 'card')}"
            text += f" of the {line.subject} owed" if line.amount < line.subject else ""
            self.gather("draw", NO_SEAT, text + (", having nothing left." if line.target else "."))
        self.table.players[line.seat].cards += line.amount
        self.table.main_deck -= line.amount

    def _plant_arrived(self, line: Happened) -> None:
        parasitic = line.target == PARASITE_ROW
        name = f"{'parasitic plant' if parasitic else self.plant_cards[line.target].name} #{line.subject + 1}"
        if self.turn and not parasitic:
            self.phase = "Plants"
        self.gather("arrivals", NO_SEAT, f"A new plant: {name}, with {line.amount} food.")
        self.mark(f"p{line.subject}")
        self.table.plants[line.subject] = plant = Plant(name, line.target, line.amount)
        self.table.refill_shelters(plant)
        self.table.plant_deck -= not parasitic

    def _plant_grew(self, line: Happened) -> None:
        plant = self.table.plants[line.subject]
        if self.topic == "scores" or self.phase == "Plants":
            self.phase, verb = "Plants", "grows" if line.amount > line.target else "shrinks"
            saved = line.target == 0 and plant.partner != NOBODY and self.table.plants[plant.partner].food > 0
            text = (
                f"{plant.name}{', linked by mycorrhiza,' * saved} {verb} from {line.target} to {line.amount}"
            )
            self.gather("growth", NO_SEAT, f"{text} food.")
        else:  # at a death, and a step may have several
            self.grown[plant.name] = line.amount
            growth = joined(f"{name} grows to {food}" for name, food in self.grown.items())
            self.steps[-1].lines[1:] = [f"Plants: {growth}."]
        plant.food = line.amount

    def _plant_died(self, line: Happened) -> None:
        table, self.phase = self.table, "Plants"
        plant = table.plants[line.subject]
        self.gather("withering", NO_SEAT, f"{plant.name} dies {PLANT_DEATHS[line.target]}.")
        self.mark(f"p{line.subject}", "target")
        plant.dead = True
        if partner := table.plants.get(plant.partner):
            partner.traits = [row for row in partner.traits if table.mechanics[row] != MYCORRHIZA]
            partner.partner = NOBODY


NARRATOR = EvolutionNarrator
