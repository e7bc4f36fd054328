import pytest

from tests.evolution.position import feeding


@pytest.mark.parametrize(
    ("hunter", "prey", "allowed"),
    [
        ("", "-", True),
        ("", "swimming", False),
        ("swimming", "swimming", True),
        ("swimming", "-", False),
        ("swimming", "development_defects", False),
        ("", "high_body_weight", False),
        ("high_body_weight", "high_body_weight", True),
        ("high_body_weight", "-", True),
        ("", "camouflage", False),
        ("camouflage", "camouflage", False),
        ("sharp_vision", "camouflage", True),
        ("", "burrowing", True),
        ("", "swimming development_defects", True),
        ("", "high_body_weight development_defects", True),
        ("", "camouflage development_defects", True),
        ("", "camouflage swimming development_defects", False),
        ("sharp_vision", "camouflage swimming development_defects", True),
    ],
)
def test_who_can_attack_whom(hunter, prey, allowed):
    assert bool(feeding(f"carnivore {hunter}", prey).moves("attack A1 B1")) == allowed


def test_a_species_never_attacks_itself_and_others_do_not_hunt():
    assert feeding("carnivore x2", "").moves() == ["pass"]
    assert feeding("scavenger", "-").moves() == ["pass"]


def test_a_kill_gives_a_carnivore_two_food_and_it_attacks_once():
    table = feeding("carnivore metabolic_syndrome", "- x2").play("attack A1 B1", "pass")
    assert (table.food("A1"), table.row("B"), table.moves()) == ([2], "-", ["pass"])


def test_a_kill_feeds_an_obligate_carnivore_fully():
    assert feeding("obligate_carnivore metabolic_syndrome", "- x2").play("attack A1 B1").food("A1") == [4]


def test_a_fed_carnivore_cannot_attack():
    table = feeding("carnivore", "- x2", food=3).play("eat A1", "eat B1")
    assert table.moves("attack") == ["attack A1 B1"]
    assert table.play("eat A1", "pass").moves() == ["pass"]


def test_the_attacker_is_the_animal_with_least_food_and_spare_food_is_lost():
    table = feeding("carnivore x2", "- x3", food=1).play("eat A1", "pass", "attack A1 B1")
    assert table.food("A1") == [1, 2]
    assert table.play("pass", "attack A1 B1").food("A1") == [2, 2]


def test_sheltered_animals_are_safe_even_with_defects():
    table = feeding("development_defects", "carnivore", shelters=1).play("shelter A1")
    assert table.moves("attack") == []


def test_burrowing_protects_only_fed_animals():
    assert feeding("burrowing", "carnivore", food=1).play("eat A1").moves("attack") == []
    table = feeding("burrowing x2", "carnivore | -", food=1).play("eat A1", "attack B1 A1")
    assert table.food("A1") == [1]


def test_defects_undo_burrowing_only_when_it_stops_the_attack():
    table = feeding("burrowing development_defects", "carnivore", food=1).play("eat A1", "attack B1 A1")
    assert table.row("A") == ""
    table = feeding("burrowing development_defects x2", "carnivore | -", food=1).play(
        "eat A1", "attack B1 A1"
    )
    assert table.food("A1") == [1]


def test_a_fed_burrower_behind_another_barrier_is_safe_despite_defects():
    table = feeding("burrowing camouflage development_defects", "carnivore", food=1).play("eat A1")
    assert table.moves("attack") == []


@pytest.mark.parametrize(("roll", "left"), [(1, ""), (3, ""), (4, "running"), (6, "running")])
def test_running_escapes_on_four_to_six(roll, left):
    assert feeding("carnivore | -", "running").rolling("B", roll).play("attack A1 B1").row("B") == left


def test_after_an_escape_that_attacker_is_spent_but_another_may_attack():
    table = feeding("carnivore x2", "running").rolling("B", 5, 5).play("attack A1 B1", "pass")
    assert table.moves() == ["attack A1 B1"]
    assert table.play("attack A1 B1", "pass").moves() == ["pass"]


def test_the_owner_picks_the_victim_among_unlike_animals():
    table = feeding("- x3", "carnivore", food=1).play("eat A1", "attack B1 A1")
    assert (table.turn_of, table.moves()) == ("A", ["lose_animal 1", "lose_animal 2"])
    assert table.play("lose_animal 1").food("A1") == [0, 0]


def test_having_attacked_and_being_poisoned_tell_victims_apart():
    table = feeding("carnivore x3", "carnivore running | poisonous | -").rolling("B", 6)
    table.play("attack A1 B2", "attack B1 A1")
    assert table.moves() == ["lose_animal 1", "lose_animal 2"]
    table = feeding("carnivore x2", "carnivore running").rolling("B", 6).play("attack A1 B1", "attack B1 A1")
    assert (table.food("A1"), table.moves()) == ([0, 0], ["lose_animal 1", "lose_animal 2"])


def test_play_goes_on_from_the_hunters_owner():
    assert feeding("carnivore", "-", "- x2").play("attack A1 C1").turn_of == "B"


def test_a_mimic_must_send_the_attack_on_once_a_turn():
    table = feeding("carnivore x2", "mimicry | - x2 | swimming").play("attack A1 B1")
    assert (table.turn_of, table.moves()) == ("B", ["redirect B2"])
    table.play("redirect B2", "pass", "attack A1 B1")
    assert table.deaths() == ["B2 eaten", "B1 eaten"]


def test_an_attack_returns_to_a_mimic_that_has_used_its_mimicry():
    table = feeding("carnivore", "mimicry | mimicry").play("attack A1 B1", "redirect B2", "redirect B1")
    assert table.deaths() == ["B1 eaten"]


def test_a_mimic_whose_neighbour_is_camouflaged_loses_an_animal():
    assert feeding("carnivore", "mimicry | camouflage").play("attack A1 B1").deaths() == ["B1 eaten"]


def test_a_mimic_cannot_send_the_attack_to_the_hunter():
    assert feeding("carnivore | mimicry", "-").play("attack A1 A2").deaths() == ["A2 eaten"]


def test_a_species_runs_once_in_an_attack():
    table = feeding("carnivore", "running mimicry | running mimicry").rolling("B", 1, 1, 6)
    table.play("attack A1 B1", "redirect B2", "redirect B1")
    assert (len(table.logged("ran")), table.deaths()) == (2, ["B1 eaten"])


def test_a_runner_that_escapes_keeps_its_mimicry():
    table = feeding("carnivore x2", "running mimicry | -").rolling("B", 6, 1)
    assert table.play("attack A1 B1", "pass", "attack A1 B1").moves() == ["redirect B2"]


def test_defects_undo_the_first_of_running_mimicry_and_poisonous():
    def attacked(traits):
        return feeding("carnivore", f"{traits} development_defects | -").rolling("B", 6).play("attack A1 B1")

    assert attacked("poisonous mimicry running").moves() == ["redirect B2"]
    assert attacked("poisonous mimicry").end_feeding().deaths() == ["B1 eaten", "A1 poison", "B2 starved"]
    assert attacked("poisonous").end_feeding().deaths() == ["B1 eaten", "B2 starved"]


def test_defects_that_undo_a_barrier_leave_running():
    table = feeding("carnivore", "camouflage running development_defects").rolling("B", 6)
    assert table.play("attack A1 B1").deaths() == []


def test_defects_are_worked_out_afresh_after_mimicry():
    table = feeding("carnivore", "mimicry | running development_defects").rolling("B", 6)
    assert table.play("attack A1 B1", "redirect B2").deaths() == ["B2 eaten"]


def test_only_the_animal_that_ate_poison_dies_and_not_until_extinction():
    table = feeding("carnivore x2", "poisonous | - | swimming").play("attack A1 B1", "pass", "attack A1 B2")
    assert table.row("A") == "carnivore x2"
    assert table.end_feeding().row("A") == "carnivore"


def test_instinct_forces_an_attack_on_ones_own_poisonous_species():
    assert feeding("carnivore | poisonous", "swimming").moves() == ["attack A1 A2"]


def test_the_first_scavenger_clockwise_from_the_hunters_owner_eats():
    table = feeding("scavenger", "carnivore x2 | scavenger", "- x3 | scavenger | scavenger")
    table.play("pass", "attack B1 C1", "pass", "pass", "attack B1 C1")
    assert [table.food(name) for name in ("B2", "C2", "C3", "A1")] == [[1], [1], [0], [0]]


def test_when_the_victim_was_the_last_scavenger_the_next_one_eats():
    assert feeding("carnivore", "scavenger", "scavenger | -").play("attack A1 B1").food("C1") == [1]


def test_an_eaten_species_is_discarded_with_its_traits_and_parasites():
    table = feeding("carnivore", "grazing budding | -", parasites=1).play(
        "parasite B1", "pass", "attack A1 B1"
    )
    assert table.player("B").discards == 3
    assert table.end_feeding().deaths() == ["B1 eaten", "B2 starved"]
