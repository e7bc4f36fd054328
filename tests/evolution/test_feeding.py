from simcore.games.evolution.state import FEEDING
from tests.evolution.position import feeding


def test_the_actions_and_their_order():
    table = feeding("grazing | carnivore", "-", food=1, shelters=1, parasites=1, rules="must_eat=false")
    assert table.moves() == [
        *("graze A1", "eat A1", "eat A2", "attack A2 A1", "attack A2 B1"),
        *("shelter A1", "shelter A2", "parasite B1", "pass"),
    ]


def test_a_player_who_could_eat_cannot_pass_unless_the_switch_is_off():
    assert feeding("-", "-", food=1).moves() == ["eat A1"]
    assert feeding("-", "-", food=1, rules="must_eat=false").moves() == ["eat A1", "pass"]


def test_instinct_forbids_passing_only_when_the_bank_is_empty():
    assert feeding("obligate_carnivore", "-", food=1).moves() == ["attack A1 B1", "pass"]
    assert feeding("obligate_carnivore", "-").moves() == ["attack A1 B1"]
    assert feeding("carnivore", "-", rules="must_eat=false").moves() == ["attack A1 B1"]


def test_under_instinct_shelters_and_parasites_may_come_first():
    assert feeding("carnivore", "-", shelters=1, parasites=1).moves() == [
        "attack A1 B1",
        "shelter A1",
        "parasite B1",
    ]


def test_a_hunter_with_no_target_may_pass():
    assert feeding("carnivore", "swimming").moves() == ["pass"]


def test_a_player_with_no_animals_has_a_go():
    assert feeding("", "-", parasites=1).moves() == ["parasite B1", "pass"]


def test_passing_is_not_final():
    table = feeding("-", "-", shelters=2).play("pass", "shelter B1")
    assert table.moves() == ["shelter A1", "pass"]
    assert table.play("pass").view.turn == 1
    assert table.play("pass").view.turn == 2


def test_the_phase_ends_as_soon_as_every_animal_is_fed():
    table = feeding("-", "-", food=9, shelters=3, parasites=3).play("eat A1", "eat B1")
    assert (table.view.turn, table.view.food, table.deaths()) == (2, 0, [])


def test_food_goes_to_the_hungry_animal_that_has_most():
    table = feeding("high_body_weight x2", "", food=4).play("eat A1", "pass", "eat A1", "pass", "eat A1")
    assert table.food("A1") == [2, 1]


def test_a_shelter_goes_to_the_animal_that_has_most_food():
    table = feeding("- x2", "carnivore", food=1, shelters=2).play("eat A1", "shelter B1", "shelter A1")
    assert table.play("attack B1 A1").row("A") == "-"  # the hungry one was eaten, so the fed one survives


def test_grazing_is_once_in_a_go_for_each_species_and_the_go_continues():
    table = feeding("grazing | grazing", "-", food=6).play("graze A1")
    assert (table.turn_of, table.view.food, table.moves("graze")) == ("A", 5, ["graze A2"])
    table.play("graze A2", "eat A1", "eat B1")
    assert (table.view.food, table.moves("graze")) == (2, ["graze A1", "graze A2"])


def test_a_pass_after_grazing_does_not_count_towards_the_end():
    table = feeding("grazing obligate_carnivore swimming", "", food=3).play("graze A1", "pass", "pass")
    assert (table.view.turn, table.view.stage) == (1, FEEDING)
    assert table.play("pass").view.turn == 2


def test_grazing_the_last_food_wakes_instinct():
    assert feeding("grazing carnivore", "-", food=1).play("graze A1").moves() == ["attack A1 B1"]


def test_bark_beetle_eats_its_shelters_while_hungry():
    table = feeding("bark_beetle", "-", shelters=2).play("shelter A1")
    assert (table.food("A1"), table["A1"].unsheltered, table.view.shelters) == ([1], 1, 1)
    assert table.play("pass", "shelter A1")["A1"].unsheltered == 0


def test_an_obligate_carnivore_with_bark_beetle_is_just_sheltered():
    table = feeding("obligate_carnivore bark_beetle", "-", shelters=1).play("shelter A1")
    assert (table.food("A1"), table["A1"].unsheltered) == ([0], 0)


def test_animals_that_are_not_fully_fed_die_and_take_their_traits():
    table = (
        feeding("high_body_weight running | - x2", "", food=2).play("eat A1", "pass", "eat A2").end_feeding()
    )
    assert (table.row("A"), table.player("A").discards) == ("-", 4)
    assert table.deaths() == ["A1 starved", "A2 starved"]


def test_parasites_kill_in_each_players_leftmost_worst_species():
    table = feeding("- | running | swimming", "- x2", "-", food=6)
    table["A2"].parasites = table["A3"].parasites = table["B1"].parasites = 2
    table["A1"].parasites = table["C1"].parasites = 1
    table.play("eat A1", "eat B1", "eat C1", "eat A2", "eat B1", "pass", "eat A3")
    assert table.deaths() == ["A2 parasites", "B1 parasites"]


def test_only_surviving_species_count_for_the_most_parasites():
    table = feeding("-", "-", food=1, parasites=3).play("parasite B1", "parasite A1", "parasite B1")
    table.state.view.seat = table.state.view.active = 0
    assert table.play("eat A1").end_feeding().deaths() == ["B1 starved", "A1 parasites"]


def test_no_token_outlasts_its_turn():
    table = feeding("- x2", "-", food=3, shelters=1, parasites=1)
    table.play("shelter A1", "parasite A1", "eat A1", "eat B1", "eat A1").play("pass", "pass")
    assert (table.view.turn, table["A1"].parasites, table["A1"].unsheltered, table.food("A1")) == (
        2,
        0,
        1,
        [0],
    )
