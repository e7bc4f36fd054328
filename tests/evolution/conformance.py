"""Evolution's part in the conformance suite: rule sets to play, and what must hold at every decision."""

import csv
from functools import reduce
from operator import or_

from simcore.games.evolution.animals import can_eat, can_hunt, next_to_eat, next_to_shelter
from simcore.games.evolution.defences import can_reach, whole_table, within_reach
from simcore.games.evolution.game import GAME
from simcore.games.evolution.mechanics import (
    DIETS,
    MECHANICS,
    MYCORRHIZA,
    NUMBERS,
    PARASITIC,
    PLANT_TRAITS,
    UNJOINED,
)
from simcore.games.evolution.species import trait_row
from simcore.games.evolution.state import CLIMATE, FEEDING, KEEPING, ON_PLANT, PLACING, having
from simcore.inputs.rules import load_rules
from simcore.kit.evolution import animals_of, living_plants, species_of

COUNTS = {2: "two", 3: "three", 4: "four"}
EFFECTS = ("food_per_kill", "scavenger_food", "bark_beetle_food", "extremophile_cards", "r_strategy_species")
PLANT_EFFECTS = ("nutritious_food", "mycorrhiza_food", "fungus_food", "carnivorous_food", "parasitic_starts")
USUALLY_ONE = ("cards_per_animal", "parasite_deaths", "effects.budding_animals", "effects.honey_cards")


def generate(rng, folder):
    """Any of the eight combinations; for two in three, with other numbers and perhaps other tables."""
    players = rng.randint(2, 4)
    changes = {
        "expansions": [name for name in ("plantarium", "variation") if rng.random() < 0.5],
        "divergence": rng.random() < 0.5,
    }
    if rng.random() < 2 / 3:
        changes |= other_numbers(rng, COUNTS[players])
        if rng.random() < 0.6:
            changes["traits"] = write_table(folder / "traits.csv", _traits(rng))
        if rng.random() < 0.5:
            changes["plants"] = write_table(folder / "plants.csv", _plants(rng))
    return load_rules(GAME, None, changes), players


def other_numbers(rng, count):
    changes = {
        "starting_cards": rng.randint(0, 8),
        "starting_species": rng.randint(1, 4),
        "animal_need": rng.choice([1, 1, 2]),
        "must_eat": rng.random() < 0.5,
        "inherited_traits_score": rng.random() < 0.5,
        "extra_cards": rng.randint(0, 6),
        "fresh_start_cards": rng.choice([0, 4, 10]),
        "most_turns": rng.choice([2, 12, 30]),
        "parasites_to_kill": rng.randint(1, 2),
        "effects.grazing_food": rng.randint(1, 3),
        "effects.running_escapes_on": rng.randint(1, 7),
        f"climate.{count}.food": rng.choice(["0", "d6", "3d6", "4d8+10"]),
        f"climate.{count}.shelters": rng.choice(["0", "d6", "2d6"]),
        f"climate.{count}.parasites": rng.choice(["0", "d6-3", "2d6"]),
        f"plantarium.{count}.start": rng.randint(0, 4),
        f"plantarium.{count}.new": rng.randint(0, 5),
        f"plantarium.{count}.most": rng.randint(4, 12),
    }
    changes |= {f"head_start.seat_1.{what}": rng.choice([0, 0, 2]) for what in ("cards", "species", "points")}
    changes |= {f"effects.{name}": rng.randint(0, 3) for name in EFFECTS + PLANT_EFFECTS}
    return changes | {key: rng.choice([0, 1, 1, 2]) for key in USUALLY_ONE}


def _traits(rng):
    """From a few mechanics, so that they meet often. With both expansions it may fill all 64 rows."""
    mechanics = [
        "",
        "carnivore",
        *rng.sample(sorted(set(MECHANICS) - {"parasitic_plant"}), rng.randint(2, 14)),
    ]
    rows = rng.choice([4, 12, 30, 52])
    copies = rng.randint(80, 202) // rows
    for row in range(rows):
        yield {
            "name": f"trait {row}",
            "copies": copies,
            "need": rng.choice([0, 0, 0, 1, 2, -1]),
            "points": rng.choice(["", "", 0, -2, 7]),
            "negative": rng.choice(["no", "no", "yes"]),
            "mechanic": joined_to(rng.choice(mechanics), rng),
            **{key: rng.choice(["", "", rng.randint(1, 3)]) for key in NUMBERS},
        }


def joined_to(word, rng):
    bit, _ = MECHANICS.get(word, (UNJOINED, ""))
    others = ("tree", "spiky", "honey") if bit & PLANT_TRAITS else ("running", "poisonous", "extremophile")
    return word if bit & UNJOINED or rng.random() < 0.7 else f"{word}+{rng.choice(others)}"


def _plants(rng):
    for row in range(rng.randint(2, 12)):
        most = rng.randint(0, 8)
        yield {
            "name": f"plant {row}",
            "copies": rng.randint(2, 6),
            "starts": rng.randint(0, most),
            **{f"grows_{food}": rng.choice(["", rng.randint(0, 9)]) for food in range(4)},
            "most": most,
            "shelters": rng.randint(0, 2),
            "hunters": rng.choice(["yes", "no"]),
            "mechanic": rng.choice(["", "annual", "liana", "fungus", "carnivorous"]),
        }


def write_table(path, rows):
    rows = list(rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return str(path)


def invariants(state):
    view = state.view
    living = {
        number: view.species[number] for seat in range(view.players) for number in species_of(view, seat)
    }
    assert set(living) == {number for number in range(view.species_born) if view.species[number].population}
    for seat in range(view.players):
        assert all(living[number].owner == seat for number in species_of(view, seat))
    assert min(view.main_deck, view.plant_deck, view.food, view.shelters, view.parasites) >= 0
    _cards_are_conserved(view, living.values())
    for species in living.values():
        _traits_add_up(view, species)
    _lasting_groups_are_true(view, living)
    if FEEDING <= view.stage < CLIMATE:
        _counts_equal_recounts(view, living)
    if view.rules.plantarium and not view.over:
        _plants_add_up(view)


def _cards_are_conserved(view, living):
    players = list(view.seats[: view.players])
    assert all(player.cards >= 0 and player.discards >= 0 for player in players)
    held = sum(player.cards + player.discards for player in players)
    on_table = sum(species.population + species.trait_cards for species in living)
    on_plants = sum(card.fate == ON_PLANT for card in view.reveals[: view.reveal_count])
    in_hand = view.stage in (KEEPING, PLACING)
    assert view.main_deck + held + on_table + on_plants + in_hand == view.rules.cards.size


def _traits_add_up(view, species):
    rules = view.rules
    traits = [rules.traits[trait_row(view, species, age)] for age in range(species.trait_count)]
    scoring = traits if rules.inherited_traits_score else traits[: species.trait_cards]
    assert species.traits == sum(trait.bit for trait in traits)  # so none is there twice
    assert species.mechanics == (0 if species.numbed else reduce(or_, (each.mechanic for each in traits), 0))
    assert species.need == max(rules.animal_need + sum(trait.need for trait in traits), 1)
    assert species.points == sum(trait.points for trait in scoring)
    assert sum(bool(trait.mechanic & DIETS) for trait in traits) <= 1


def _counts_equal_recounts(view, living):
    groups = view.groups
    assert view.hungry == sum(species.hungry for species in living.values())
    for species in living.values():
        animals = list(animals_of(view, species))
        hungry = [animal for animal in animals if animal.food < species.need]
        assert all(animal.food <= species.need for animal in animals)
        assert species.hungry == len(hungry)
        assert species.ready == sum(not animal.attacked for animal in hungry)
        assert species.unsheltered == sum(not animal.sheltered for animal in animals)
        assert species.hungry_unsheltered == sum(not animal.sheltered for animal in hungry)
        if hungry:
            fullest = max(hungry, key=lambda animal: animal.food)
            assert next_to_eat(view, species) == species.first_animal + animals.index(fullest)
        if species.unsheltered:
            exposed = [place for place, animal in enumerate(animals) if not animal.sheltered]
            fullest = max(exposed, key=lambda place: animals[place].food)
            assert next_to_shelter(view, species) == species.first_animal + fullest
        assert species.poisoned >= any(animal.poisoned for animal in animals)
    for group, belongs in (
        (groups.eaters, can_eat),
        (groups.hunters, can_hunt),
        (groups.unsheltered, lambda species: species.unsheltered > 0),
        (groups.hungry_unsheltered, lambda species: species.hungry_unsheltered > 0),
    ):
        assert set(group) == {number for number, species in living.items() if belongs(species)}
    assert set(groups.hiding) & set(living) == {number for number in living if living[number].hiding}
    for hunter in {species.mechanics for species in living.values() if can_hunt(species)}:
        at_once = set(within_reach(hunter, whole_table(view)))
        assert at_once == {number for number, prey in living.items() if can_reach(hunter, prey)}


def _lasting_groups_are_true(view, living):
    assert set(view.groups.living) == set(living)
    for seat in range(view.players):
        assert set(view.groups.owned[seat]) & set(living) == set(species_of(view, seat))
    mechanics = {number: species.mechanics for number, species in living.items()}
    for bit, _ in MECHANICS.values():
        assert set(having(view, bit)) & set(living) == {each for each in living if mechanics[each] & bit}


def _plants_add_up(view):
    plants = {number: view.plants[number] for number in living_plants(view)}
    born = list(view.plants[: view.plants_born])
    parasitic = [plant for plant in born if view.rules.plants[plant.row].mechanic == PARASITIC]
    assert set(plants) == {number for number, plant in enumerate(born) if plant.alive}
    assert view.plant_deck + len(born) - len(parasitic) == view.rules.plant_cards.size
    assert len(plants) - sum(plant.alive for plant in parasitic) <= view.rules.most_plants
    assert all(plant.host in plants for plant in parasitic if plant.alive)
    assert view.food == sum(plant.food for plant in plants.values())
    assert view.shelters == sum(plant.shelters for plant in plants.values())
    for number, plant in plants.items():
        assert plant.food <= view.rules.plants[plant.row].most
        assert not plant.traits & MYCORRHIZA or plants[plant.partner].partner == number
