"""Traits with effects in words: which acts, and what comes of it."""

from simcore.games.evolution import log
from simcore.games.evolution.effects import terms
from simcore.games.evolution.replay.feeding import Feeding
from simcore.games.evolution.replay.tableau import Animal
from simcore.games.evolution.state import PICKING
from simcore.games.narration import Happened, some

STORES = {
    log.PUT_IN_STORE: "{} stores {} food.",
    log.EATEN_FROM_STORE: "{} eats {} food from its store.",
    log.LOST_FROM_STORE: "{} has no room for {} of its stored food, which is lost.",
}


class Effects(Feeding):
    _actor = ""  # the species whose trait acts

    def is_idle(self, line: Happened, following: Happened | None) -> bool:
        """A trait that acted unasked, with no roll, and found nothing to do isn't worth a step."""
        does = following.kind == log.EFFECT if following else self.view.stage == PICKING
        return line.kind == log.TRAIT_ACTED and line.amount == log.PASSED_TEST and not does

    def _open_between(self, line: Happened, text: str) -> None:
        if self.phase in ("Extinction", "Plants"):
            self.phase = "Draw"
        self.open(line.seat, text, [f"s{line.subject}"])

    def _trait_acted(self, line: Happened) -> None:
        chosen, passed = line.amount & log.BY_CHOICE, line.amount & log.PASSED_TEST
        self._actor, trait = self.species(line.subject), self.trait(line.target)
        if chosen:
            text = f"{self.names[line.seat]}'s {self._actor} uses {trait}"
        else:
            text = f"{self._actor}'s {trait} {'acts' if passed else 'is tried'}"
        self._open_between(line, text + ("." if passed else ", but the roll fails."))

    def _trait_unused(self, line: Happened) -> None:
        who, trait = self.names[line.seat], self.trait(line.target)
        self.open(line.seat, f"{who}'s {self.species(line.subject)} doesn't use {trait}.")

    def _effect(self, line: Happened) -> None:
        """Animals, traits and new species have lines of their own, which follow."""
        table, kind, count = self.table, line.target, line.amount
        player, who, name = table.players[line.seat], self.names[line.seat], self.species(line.subject)
        cards, animals = some(count, "card"), some(count, "animal")
        draws = "is owed" if self.phase == "Draw" else "draws"
        texts = {
            terms.POINTS: f"{who} {'scores' if count > 0 else 'loses'} {some(abs(count), 'point')}.",
            terms.CARDS: f"{who} {draws} {some(count, 'more card')}.",
            terms.DISCARD: f"{who} discards {cards}.",
            terms.ANIMAL: f"{name} gets {animals} from the main deck.",
            terms.FOOD: f"{name} gets {count} food.",
            terms.STEAL: f"{self._actor} takes {count} food from {name}.",
            terms.FED: f"{name} counts {animals} as fed.",
            terms.SHELTER: f"{name} gets {some(count, 'shelter')}.",
            terms.PARASITE: f"{name} gets {some(count, 'parasite')}.",
            terms.KILL: f"{name} loses {animals}.",
            terms.ESCAPE: "The attack fails.",
        }
        if kind in texts:
            self._add_above_plants(texts[kind])
        if name != self._actor:
            self.mark(f"s{line.subject}", "target")
        if kind == terms.POINTS:
            player.points = min(max(player.points + count, -terms.MOST_BONUS), terms.MOST_BONUS)
        elif kind == terms.CARDS and self.phase != "Draw":
            player.cards += count
            table.main_deck -= count
        elif kind == terms.DISCARD:
            player.cards -= count
            player.discards += count
        elif kind == terms.ANIMAL:
            table.species[line.subject].animals += [Animal() for _ in range(count)]
            table.main_deck -= count
        elif kind == terms.PARASITE:
            table.species[line.subject].parasites += count

    def _animal_set(self, line: Happened) -> None:
        animal = self.table.species[line.subject].living[line.target]
        animal.food, animal.sheltered = line.amount // 2, bool(line.amount % 2)

    def _food_taken(self, line: Happened) -> None:
        self._add_above_plants(
            f"{self.species(line.subject)} takes 1 food from {self._take(line.target, food=1)}."
        )

    def _store_changed(self, line: Happened) -> None:
        text = STORES[line.target].format(self.species(line.subject), abs(line.amount))
        if line.target == log.PUT_IN_STORE:
            self._add_above_plants(text)
        else:
            self._open_between(line, text)
        self.table.species[line.subject].stored += line.amount
