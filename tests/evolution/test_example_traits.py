"""The twelve traits of examples/traits, each in a position."""

from functools import partial

import pytest

from simcore.files import bundled
from simcore.games.evolution.state import TRAIT_LUCK
from tests.evolution import position

EXAMPLE = f"traits={bundled('examples') / 'traits' / 'traits.csv'}"
feeding = partial(position.feeding, rules=EXAMPLE)
GLUTTON = "metabolic_syndrome"  # hungry for long enough to keep the phase going


def next_feeding(table):
    while table.moves("new_species"):
        table.play("pass")
    return table


def test_hibernation_feeds_the_species_and_takes_the_go():
    table = feeding("Hibernation high_body_weight x2", "-", food=1).play("use A1 Hibernation")
    assert (table.food("A1"), table.view.food, table.turn_of) == ([2, 2], 1, "B")


def test_hibernation_is_not_for_two_turns_running_nor_the_last():
    table = position.feeding("Hibernation", "-", food=1, rules=[EXAMPLE, "climate.two.food=9"], main_deck=60)
    table.play("use A1 Hibernation", "eat B1")
    assert next_feeding(table).play("eat B1").moves("use") == []
    assert next_feeding(table.play("eat A1")).moves("use") == ["use A1 Hibernation"]
    assert feeding("Hibernation", "-", last_turn=True).moves("use") == []


def test_horns_kill_one_attacker_in_six_and_then_the_prey_lives():
    gored = 0
    for luck in range(240):
        table = feeding("carnivore x2", "Horns x2")
        table.state.luck[TRAIT_LUCK] = luck
        assert table.play("attack A1 B1").deaths() in (["A1 effect"], ["B1 eaten"])
        gored += table.deaths() == ["A1 effect"]
    assert 25 <= gored <= 55


def test_cooperation_feeds_the_species_to_the_right_and_no_further():
    table = feeding("- | Cooperation | Cooperation | -", "-", food=3).play("eat A2")
    assert [table.food(f"A{place}") for place in (1, 2, 3, 4)] == [[0], [1], [1], [0]]
    assert table.view.food == 2


def test_fat_keeps_one_food_an_animal_for_the_next_turn():
    table = position.feeding("Fat x2", "", food=9, rules=[EXAMPLE, "climate.two.food=0"])
    assert table.moves("store") == []
    table.play("eat A1", "pass", "eat A1", "pass", "store A1", "pass", "store A1")
    assert (table.view.turn, table.view.pasts[0].stored) == (2, 2)
    next_feeding(table)
    assert (table.view.turn, table.row("A"), table.view.pasts[0].stored) == (3, "Fat x2", 0)


def test_shed_tail_trades_the_latest_trait_for_a_life():
    table = feeding("carnivore", "Shed_tail grazing").play("attack A1 B1")
    assert (table.turn_of, table.moves()) == ("B", ["use B1 Shed_tail", "pass"])
    table.play("use B1 Shed_tail")
    assert (table.row("B"), table.food("A1"), table.player("B").discards) == ("Shed_tail", [1], 1)
    assert feeding("carnivore x2", "Shed_tail").play("attack A1 B1", "pass").deaths() == ["B1 eaten"]


def test_piracy_robs_an_animal_that_is_not_yet_fed_once_a_turn():
    table = feeding("Piracy x3", f"{GLUTTON} | -", food=9)
    assert table.moves("use") == []
    table.play("eat A1", "eat B2", "eat A1", "eat B1", "use A1 Piracy")
    assert table.moves() == ["pick B1"]
    table.play("pick B1")
    assert (table.food("A1"), table.food("B1"), table.turn_of) == ([1, 1, 1], [0], "A")
    again = feeding(f"Piracy {GLUTTON} x2", GLUTTON, food=9)
    assert again.play("eat A1", "eat B1", "use A1 Piracy", "pick B1", "eat A1", "eat B1").moves("use") == []


@pytest.mark.parametrize(("hunters", "attacks"), [(1, []), (2, ["attack A1 B1"]), (3, ["attack A1 B1"])])
def test_a_herd_is_safe_from_fewer_hunters(hunters, attacks):
    assert feeding(f"carnivore x{hunters}", "Herd x2").moves() == (attacks or ["pass"])


def test_a_shell_shelters_one_animal_from_the_start():
    table = feeding("carnivore", "Shell | Shell x2", shelters=1)
    assert (table.moves("attack"), table["B2"].unsheltered, table.view.shelters) == (["attack A1 B2"], 1, 1)


def test_no_parasite_goes_on_the_immune():
    assert feeding("-", "Immune | -", parasites=2).moves("parasite") == ["parasite B2"]


def test_display_scores_each_animal_that_is_left():
    table = feeding("Display x3", "", food=2, last_turn=True)
    assert table.score("A") == 9
    assert table.play("eat A1", "pass", "eat A1").end_feeding().outcome().scores[0] == 6


def test_small_needs_less_and_is_a_poor_meal():
    table = feeding("carnivore | obligate_carnivore", f"Small x2 | Small {GLUTTON}")
    assert (table["B1"].need, table["B2"].need) == (1, 2)
    table.play("attack A1 B1", "pass", "attack A2 B1")
    assert (table.food("A1"), table.food("A2")) == ([1], [1])


@pytest.mark.parametrize(("animals", "cards"), [(1, 4), (2, 3)])
def test_fertile_brings_a_card_only_if_none_went_hungry(animals, cards):
    table = feeding(f"Fertile x{animals}", "-", food=1).play("eat A1").end_feeding()
    assert (table.row("A"), table.player("A").cards) == ("Fertile", cards)


@pytest.mark.parametrize(
    ("rows", "food", "before", "choice"),
    [
        (("Hibernation x2", "-"), 0, (), "use A1 Hibernation"),
        (("Hibernation x2", "-"), 20, (), "eat A1"),  # and it can hibernate next turn
        (("Hibernation Display | -", "-"), 1, (), "eat A2"),
        (("carnivore", "Shed_tail grazing"), 0, ("attack A1 B1",), "use B1 Shed_tail"),
        (("Piracy x2", GLUTTON), 2, ("eat A1", "eat B1"), "use A1 Piracy"),
        (("Fat", GLUTTON), 5, ("eat A1", "eat B1"), "store A1"),
    ],
)
def test_balanced_makes_the_plain_choice(rows, food, before, choice):
    assert feeding(*rows, food=food).play(*before).choice_of("balanced") == choice
