from functools import partial

from tests.evolution import position

feeding = partial(position.feeding, rules="expansions=variation")


def test_homeothermy_may_take_one_more_food_in_the_same_go():
    table = feeding("homeothermy x2 | -", "-", food=9).play("eat A1")
    assert (table.turn_of, table.moves()) == ("A", ["eat A1", "pass"])
    assert (table.play("eat A1").turn_of, table.food("A1")) == ("B", [2, 0])


def test_going_without_the_second_food_is_no_pass():
    table = feeding("homeothermy", "", food=2).play("eat A1", "pass", "pass")
    assert (table.view.turn, table.moves()) == (1, ["eat A1"])


def test_there_is_no_second_food_from_an_empty_bank_or_for_a_fed_species():
    assert feeding("homeothermy", "-", food=1).play("eat A1").turn_of == "B"
    assert feeding("homeothermy", "- x2", food=9).play("eat A1", "pass", "eat B1", "eat A1").turn_of == "B"


def test_homeothermy_does_not_follow_a_kill_or_a_shelter():
    assert feeding("homeothermy carnivore", "- x2", food=5).play("attack A1 B1").turn_of == "B"
    assert feeding("homeothermy bark_beetle", "-", food=5, shelters=1).play("shelter A1").turn_of == "B"


def test_a_shy_species_is_attacked_once_in_a_phase_even_with_defects():
    table = feeding("carnivore x2", "shy development_defects x3").play("attack A1 B1", "pass")
    assert table.moves() == ["pass"]


def test_an_escape_counts_as_being_attacked():
    table = feeding("carnivore x2", "shy running").rolling("B", 6).play("attack A1 B1", "pass")
    assert table.moves() == ["pass"]


def test_an_attack_cannot_return_to_a_shy_mimic():
    table = feeding("carnivore", "shy mimicry | mimicry").play("attack A1 B1", "redirect B2")
    assert table.deaths() == ["B2 eaten"]


def test_shyness_ends_with_the_phase():
    table = feeding("carnivore", "shy x2", food=1).play("attack A1 B1", "eat B1").play("pass", "pass")
    assert table.play("eat B1").moves("attack") == ["attack A1 B1"]


def test_r_strategy_brings_two_species_in_place_of_cards():
    table = feeding("r_strategy x2 | -", "", food=3).play("eat A1", "pass", "eat A1", "pass", "eat A2")
    assert (table.row("A"), table.player("A").cards) == ("r_strategy x2 | - | - | -", 3)


def test_r_strategy_comes_before_the_deal_from_the_first_player():
    table = feeding("r_strategy", "r_strategy", food=2, main_deck=3, decks=["running"] * 2)
    table.play("eat A1", "eat B1")
    assert (table.row("A"), table.row("B")) == ("r_strategy | - | -", "r_strategy | -")
    assert (table.player("A").cards, table.view.last_turn) == (1, True)


def test_an_extinct_r_strategist_brings_nothing():
    assert feeding("r_strategy", "-").end_feeding().row("A") == ""
