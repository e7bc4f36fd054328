"""The development phase in words: species, animals and traits."""

from simcore.games.evolution import log
from simcore.games.evolution.describe import describe_card
from simcore.games.evolution.mechanics import DIETS, MYCORRHIZA
from simcore.games.evolution.replay.common import TableNarrator
from simcore.games.evolution.replay.tableau import Animal, Species
from simcore.games.evolution.state import BARRED, DECLINED, KEEPING, NO_ROOM, NOBODY, PLACING
from simcore.games.narration import NO_SEAT, Happened, joined, some


class Development(TableNarrator):
    _chosen = NOBODY  # the species that the card was played on
    _waiting = False  # whether its owner was asked about it

    def _species_born(self, line: Happened) -> None:
        table, player, who = self.table, self.table.players[line.seat], self.names[line.seat]
        player.founded += 1
        name, origin = f"{who[0]}{player.founded}", line.target
        if origin == log.FROM_PLAY:
            self.open(line.seat, f"{who} plays a new species, {name}.")
        elif origin == log.FROM_DIVERGENCE:
            self.open(line.seat, who)  # the line that names the parent follows
        elif origin == log.FROM_R_STRATEGY:
            self.phase = "Draw"
            self.gather(
                "spawn", NO_SEAT, f"{who} gets the new species {name} from the main deck, by r-strategy."
            )
        elif origin == log.FROM_EFFECT:
            self.add(f"{who} gets the new species {name} from the main deck.")
        elif origin != log.FROM_SET_UP:
            self.add(
                f"{'That card' if origin == log.FROM_LOST_TRAIT else 'It'} becomes a new species, {name}."
            )
        if origin in (log.FROM_SET_UP, log.FROM_R_STRATEGY, log.FROM_EFFECT):
            table.main_deck -= 1
        elif origin in (log.FROM_PLAY, log.FROM_DIVERGENCE):
            player.cards -= 1
        table.species[line.subject], self.species_names[line.subject] = Species(name), name
        player.row.insert(line.amount, line.subject)
        if origin != log.FROM_SET_UP:
            self.mark(f"s{line.subject}")

    def _diverged(self, line: Happened) -> None:
        parent = self.table.species[line.subject]
        traits = joined(self.trait(row) for row, _ in parent.traits)
        self.add(f"diverges {parent.name}. The new species {self.species(line.target)} inherits {traits}.")

    def _animal_added(self, line: Happened) -> None:
        species, player = self.table.species[line.subject], self.table.players[line.seat]
        size = len(species.animals) + 1
        if line.target:
            self.open(line.seat, f"{species.name} buds, and has {size} animals.", [f"s{line.subject}"])
        else:
            text = f"{self.names[line.seat]} adds an animal to {species.name}, which has {size}."
            self.open(line.seat, text, [f"s{line.subject}"])
        if line.amount:
            self.add(f"As an extremophile, it also costs {some(line.amount, 'discard')}.")
        species.animals.append(Animal())
        player.cards -= 1 + line.amount
        player.discards += line.amount

    def _revealed(self, line: Happened) -> None:
        who, species = self.names[line.seat], self.species(line.subject)
        text = f"{who} plays a trait on {species}: {self.trait(line.target)}."
        self.open(line.seat, text, [f"s{line.subject}"])
        if (card := self.traits[line.target]).effects:
            self.steps[-1].standing.append(f"{card.name}: {describe_card(self.rules, 'traits', card)}")
        self.table.players[line.seat].cards -= 1
        self.table.revealed, self._chosen = line.target, line.subject
        self._waiting = self.view.stage in (KEEPING, PLACING)
        if self.view.stage == KEEPING:
            self._slide(self.view.landing, line.target)

    def _slide(self, landing: int, row: int) -> None:
        if landing != self._chosen:
            self.add(f"{self._obstacle(row)}, so it moves right to {self.species(landing)}.")
            self.steps[-1].marks = {f"s{landing}": "acts"}

    def _obstacle(self, row: int) -> str:
        chosen = self.table.species[self._chosen]
        if any(row == held for held, _ in chosen.traits):
            return f"{chosen.name} has it already"
        diets = [self.trait(held) for held, _ in chosen.traits if self.table.mechanics[held] & DIETS]
        return f"{chosen.name} has {joined(diets)}"

    def _trait_gained(self, line: Happened) -> None:
        if not line.amount:
            if self._waiting:
                who, species = self.names[line.seat], self.species(line.subject)
                text = f"{who} keeps {self.trait(line.target)} on {species}."
                self.open(line.seat, text, [f"s{line.subject}"])
            else:
                self._slide(line.subject, line.target)
            self.table.revealed = None
            self.use(line.seat, line.target)
        self.table.species[line.subject].traits.append((line.target, bool(line.amount)))

    def _trait_lost(self, line: Happened) -> None:
        if self.table.revealed is None:  # by an effect
            self.table.players[line.seat].discards += not line.amount
        else:
            self._slide(line.subject, self.table.revealed)
            self.use(line.seat, self.table.revealed)
        lost = f"the inherited {self.trait(line.target)}" if line.amount else self.trait(line.target)
        self.add(f"{self.species(line.subject)} loses {lost}.")
        self.table.species[line.subject].traits.pop()

    def _trait_refused(self, line: Happened) -> None:
        who, trait = self.names[line.seat], self.trait(line.target)
        if line.amount == DECLINED:
            self.open(line.seat, f"{who} declines {trait}, a negative trait.")
        elif line.amount == BARRED:
            self.add(f"{who} is barred from it.")
        elif line.amount == NO_ROOM and self.traits[line.target].for_plants:
            self.add("No plant can take it.")
        elif line.amount == NO_ROOM:
            self.add(f"{self._obstacle(line.target)}, and no species to its right can take it.")
        else:
            self.add(f"The {trait} card is spent too.")
        self.table.revealed = None

    def _plant_trait_gained(self, line: Happened) -> None:
        table, row = self.table, line.target
        plant, other = table.plants[line.subject], table.plants.get(line.amount)
        text = f"{self.names[line.seat]} puts {self.trait(row)} on {plant.name}"
        if other and table.mechanics[row] == MYCORRHIZA:
            self.open(line.seat, f"{text} and {other.name}.", [f"p{line.subject}", f"p{line.amount}"])
            plant.partner, other.partner = line.amount, line.subject
            other.traits.append(row)
        elif other:  # its arrival opened the step
            self.steps[-1].lines, self.steps[-1].seat = [f"{text}, as {other.name}."], line.seat
            other.host = line.subject
        else:
            self.open(line.seat, f"{text}.", [f"p{line.subject}"])
        plant.traits.append(row)
        table.refill_shelters(plant)
        table.revealed = None
        self.use(line.seat, row)
