"""What a trait's effects do when it is used in a go, on plain lists, as docs/traits.md says."""

from dataclasses import dataclass

from simcore.kit.evolution import animals_of, species_of, trait_row

AMOUNTS = {
    "1": lambda table, own: 1,
    "3": lambda table, own: 3,
    "animals": lambda table, own: len(own.animals),
    "hungry+1": lambda table, own: len(own.hungry()) + 1,
    "min(bank, 2)": lambda table, own: min(table.bank, 2),
    "food-traits": lambda table, own: sum(food for food, _ in own.animals) - len(own.needs),
}


@dataclass
class Species:
    number: int
    owner: int
    needs: list  # of its traits, oldest first
    animals: list  # [food, sheltered], oldest first
    parasites: int

    @property
    def need(self):
        return max(1 + sum(self.needs), 1)

    def hungry(self):
        return [animal for animal in self.animals if animal[0] < self.need]

    def fullest(self):
        return max(self.hungry(), key=lambda animal: animal[0])


@dataclass
class Seat:
    cards: int
    discards: int
    points: int
    row: list


@dataclass
class Table:
    bank: int
    deck: int
    seats: list

    @classmethod
    def of(cls, view):
        def species(number):
            real = view.species[number]
            needs = [view.rules.traits[trait_row(view, real, age)].need for age in range(real.trait_count)]
            animals = [[each.food, each.sheltered] for each in animals_of(view, real)]
            return Species(number, real.owner, needs[::-1], animals, real.parasites)

        seats = [
            Seat(each.cards, each.discards, each.points, [*map(species, species_of(view, seat))])
            for seat, each in enumerate(view.seats[: view.players])
        ]
        return cls(view.food, view.main_deck, seats)

    def use(self, number, effects, picked):
        everyone = {each.number: each for seat in self.seats for each in seat.row}
        own = everyone[number]
        for effect, amount, target in effects:
            count = AMOUNTS[amount](self, own)
            targets = [everyone.get(picked)] if target.startswith("any") else self._targets(own, target)
            targets = list(filter(None, targets))
            if effect in ("points", "cards", "discard"):  # once for each player
                targets = {each.owner: each for each in targets}.values()
            for each in targets:
                if effect == "points":
                    self.seats[each.owner].points += count
                for _ in range(count):
                    self._once(effect, own, each)

    def _targets(self, own, target):
        row = self.seats[own.owner].row
        if target in ("left", "right"):
            place = row.index(own) + (1 if target == "right" else -1) if own in row else -1
            return row[place : place + 1] if place >= 0 else []
        rivals = [each for seat in self.seats for each in seat.row if each.owner != own.owner]
        return {"self": [own], "mine": list(row), "rivals": sorted(rivals, key=lambda each: each.number)}[
            target
        ]

    def _once(self, effect, own, species):
        seat, exposed = self.seats[species.owner], [each for each in species.animals if not each[1]]
        match effect:
            case "cards" if self.deck:
                self.deck, seat.cards = self.deck - 1, seat.cards + 1
            case "discard" if seat.cards:
                seat.cards, seat.discards = seat.cards - 1, seat.discards + 1
            case "food" if species.hungry():
                species.fullest()[0] += 1
            case "take_food" if species.hungry() and self.bank:
                species.fullest()[0] += 1
                self.bank -= 1
            case "steal" if species is not own and own.hungry() and species.hungry() and species.fullest()[0]:
                species.fullest()[0] -= 1
                own.fullest()[0] += 1
            case "fed" if species.hungry():
                species.fullest()[0] = species.need
            case "shelter" if exposed:
                max(exposed, key=lambda animal: animal[0])[1] = True
            case "parasite" if species.animals:
                species.parasites += 1
            case "kill" if species.animals:
                del species.animals[
                    min(range(len(species.animals)), key=lambda at: (species.animals[at][0], -at))
                ]
                seat.discards += 1
                if not species.animals:
                    seat.row.remove(species)
                    seat.discards += len(species.needs)
            case "discard_trait" if species.animals and species.needs:
                species.needs.pop()
                seat.discards += 1
                for animal in species.animals:
                    animal[0] = min(animal[0], species.need)
