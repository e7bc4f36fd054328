"""Each number of the rules page, changed, changes play."""

import pytest

from simcore.games.evolution.game import GAME
from simcore.inputs.rules import load_rules
from tests.evolution.conformance import invariants
from tests.evolution.position import developing, feeding
from tests.evolution.test_base_digest import Bench, digest_of_random_games

PLANTS = "expansions=plantarium,variation"


def test_food_from_kills():
    rules = ("effects.food_per_kill=3", "effects.scavenger_food=2", "animal_need=4")
    table = feeding("carnivore | scavenger", "-", rules=rules).play("attack A1 B1")
    assert (table.food("A1"), table.food("A2")) == ([3], [2])


@pytest.mark.parametrize(("roll", "left"), [(5, ""), (6, "running")])
def test_the_roll_that_escapes(roll, left):
    table = feeding("carnivore | -", "running", rules="effects.running_escapes_on=6")
    assert table.rolling("B", roll).play("attack A1 B1").row("B") == left


@pytest.mark.parametrize(("food", "left"), [(5, 2), (2, 0)])
def test_grazing_food(food, left):
    assert (
        feeding("grazing", "-", food=food, rules="effects.grazing_food=3").play("graze A1").view.food == left
    )


def test_bark_beetle_food():
    table = feeding("bark_beetle metabolic_syndrome", "-", shelters=1, rules="effects.bark_beetle_food=2")
    assert table.play("shelter A1").food("A1") == [2]


def test_extremophile_cards():
    table = developing("extremophile | -", "-", rules="effects.extremophile_cards=2").play("animal A1")
    assert (table.player("A").cards, table.player("A").discards) == (0, 2)


def test_budding_animals_last_as_long_as_the_deck():
    table = developing("budding | budding", "-", rules="effects.budding_animals=2")
    assert table.row("A") == "budding x3 | budding x2"


@pytest.mark.parametrize(
    ("rule", "left"),
    [
        ("parasites_to_kill=2", "- x3"),
        ("parasite_deaths=0", "- x3"),
        ("parasite_deaths=2", "-"),
        ("parasite_deaths=9", ""),
    ],
)
def test_parasites(rule, left):
    table = feeding("- x3", "", food=3, parasites=1, rules=rule)
    assert table.play("eat A1", "parasite A1", "eat A1", "pass", "eat A1").row("A") == left


def test_the_draw():
    rules = ("cards_per_animal=3", "extra_cards=1", "fresh_start_cards=4")
    table = feeding("- x2", "", food=2, rules=rules).play("eat A1", "pass", "eat A1")
    assert (table.player("A").cards, table.player("B").cards) == (7, 4)


def test_points():
    rules = ("points.animal=5", "points.trait=2", "points.need=3")
    assert developing("carnivore running x2", "-", rules=rules).score("A") == 2 * 5 + (2 + 3) + 2


@pytest.mark.parametrize(("rivals_deck", "taken"), [("running " * 5, 3), ("running " * 2, 2)])
def test_honey_cards_last_as_long_as_the_rivals_deck(rivals_deck, taken):
    rules = (PLANTS, "effects.honey_cards=3")
    table = feeding("- x2", "-", plants=["grass 3 honey"], decks=["", rivals_deck], rules=rules)
    assert table.play("eat A1 P1").player("A").cards == taken


def test_the_plants_numbers():
    changes = (
        "nutritious_food=2",
        "fungus_food=2",
        "carnivorous_food=4",
        "tree_shelters=2",
        "spiky_shelters=5",
    )
    rules = (PLANTS, *(f"effects.{change}" for change in changes))
    plants = ["grass 1 nutritious", "fungus 0 tree spiky", "carnivorous 0"]
    table = feeding("metabolic_syndrome", "- x2", plants=plants, rules=rules)
    table.play("eat A1 P1", "aim_plant P3 B1")
    assert (table.food("A1"), table["P2"].shelters) == ([3], 7)
    assert table.plant_food() == {"P1": 0, "P2": 2, "P3": 4}


FULL_DECK = ("traits.*.copies=0", "climate.two.food=20d100+1000", "climate.extra_food=100", "most_turns=2")


@pytest.mark.parametrize(
    "changes",
    [
        ("traits.carnivore.copies=256", "starting_cards=0", "starting_species=128", "climate.two.food=0"),
        (
            "traits.budding.copies=256",
            "starting_cards=127",
            "starting_species=1",
            "effects.budding_animals=100",
        ),
        ("traits.simplification.copies=128", "traits.running.copies=128", "starting_cards=125"),
        (
            "traits.carnivore.copies=256",
            "traits.carnivore.need=151",
            "animal_need=100",
            "effects.food_per_kill=100",
        ),
    ],
    ids=["species", "animals", "reveals", "need"],
)
def test_the_largest_accepted_numbers_fit_the_state(changes):
    """In Python, a number that doesn't fit its field is an error."""
    bench = Bench()
    rules = GAME.pack(load_rules(GAME, None, (*FULL_DECK, *changes)), 2)
    digest_of_random_games(bench, rules, 2, 1)
    assert bench.state.view.over
    invariants(bench.state)
