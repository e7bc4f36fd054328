"""The rules in docs/evolution.md that lie between phases or expansions, and so have no other home."""

import pytest

from simcore.engine.records import to_bytes
from simcore.games.evolution.game import GAME
from simcore.games.evolution.log import CAUSES
from simcore.kit.evolution import expected_food
from tests.evolution.position import Position, developing, feeding

ALL = ("expansions=plantarium,variation", "divergence=true")


def on_plants(*rows, rules=(), **options):
    return feeding(*rows, rules=(*ALL, *rules), **options)


def after_a_turn(*plants, **options):
    return on_plants("obligate_carnivore", "", plants=plants, **options).end_feeding()


def test_later_turns_go_by_the_new_first_player():
    table = feeding("-", "-", "-", main_deck=4, food=3, rules="climate.three.food=3")
    table.view.first_player = 2
    table.play("eat A1", "eat B1", "eat C1")
    assert ([table.player(seat).cards for seat in "ABC"], table.turn_of) == ([1, 1, 2], "A")
    table = feeding("-", "-", "-", food=3).play("eat A1", "eat B1", "eat C1", "pass", "pass", "pass")
    assert (table.view.turn, table.turn_of, table.moves("eat")) == (2, "B", ["eat B1"])


def test_a_bud_comes_before_anyone_acts_and_closes_the_species_to_traits():
    assert developing("budding", "-").moves() == ["new_species", "pass"]


def test_a_shared_mechanic_acts_once():
    assert developing("budding swimming", "-", rules="traits.swimming.mechanic=budding")["A1"].population == 2
    table = feeding("carnivore", "running swimming", rules="traits.swimming.mechanic=running")
    assert table.rolling("B", 1, 6).play("attack A1 B1").deaths() == ["B1 eaten"]


def test_defects_undo_a_mechanic_that_two_rows_share():
    table = feeding(
        "carnivore", "camouflage swimming development_defects", rules="traits.swimming.mechanic=camouflage"
    )
    assert table.moves("attack") == ["attack A1 B1"]


def test_defects_undo_mimicry_even_if_it_has_no_decoy_and_so_leave_poison():
    table = feeding("carnivore", "poisonous mimicry development_defects").play("attack A1 B1")
    assert table.deaths() == ["B1 eaten", "A1 poison"]


def test_a_sheltered_species_is_no_decoy():
    table = feeding("mimicry | -", "carnivore", shelters=1).play("shelter A2", "attack B1 A1")
    assert table.deaths() == ["A1 eaten"]


def test_mimicry_is_ready_again_in_the_next_turn():
    table = feeding("carnivore", "mimicry | - x2", food=2, rules="climate.two.food=9")
    table.play("attack A1 B1", "redirect B2", "eat B1", "pass", "eat B2", "pass", "pass")
    assert table.play("eat B1", "attack A1 B1").moves() == ["redirect B2"]


def test_a_scavenger_may_eat_at_the_death_of_its_own_kind():
    assert feeding("carnivore | swimming", "scavenger x2").play("attack A1 B1").food("B1") == [1]


def test_a_hungry_and_poisoned_animal_dies_once_of_poison():
    table = feeding("carnivore metabolic_syndrome", "poisonous").play("attack A1 B1").end_feeding()
    assert (table.deaths(), table.player("A").discards) == (["B1 eaten", "A1 poison"], 3)


def test_a_shelter_does_not_keep_parasites_off():
    table = feeding("-", "-", food=1, shelters=1, parasites=1).play("shelter A1", "parasite A1", "eat A1")
    assert table.end_feeding().deaths() == ["B1 starved", "A1 parasites"]


def test_a_runners_luck_is_its_own_and_new_each_turn():
    def rolls(turn, *moves):
        table = feeding("carnivore x9 | running x9", "running x9", rules="effects.running_escapes_on=1")
        table.view.turn = turn
        table.play(*moves, *["attack A1 B1", "pass"] * 6)
        return [line.target for line in table.logged("ran") if line.seat == 1]

    assert rolls(1) == rolls(1, "attack A1 A2", "pass") != rolls(2)


def test_the_view_is_the_same_whatever_lies_face_down():
    def seen(card):
        table = developing("extremophile | -", "-", decks=[f"{card} " * 4, f"{card} " * 2], rules=ALL)
        table.state.main_deck[table.view.main_deck - 1] = table.rows[card]
        return to_bytes(table.play("animal A1", "new_species", "diverge A1").view)

    assert seen("running") == seen("carnivore")


def test_inherited_traits_act_are_held_and_come_back_after_medicine():
    table = developing("r_strategy", "", decks=["running", ""], plants=["grass 1 medicinal"], rules=ALL)
    table.play("diverge A1", "eat A2 P1").end_feeding()
    assert table.row("A") == "r_strategy | - | -"
    assert GAME.machine.holds(table.view, 0, table.rows["r_strategy"])


def test_each_r_strategy_species_brings_its_own():
    table = on_plants("r_strategy | r_strategy", "", plants=["grass 2"])
    table.play("eat A1 P1", "pass", "eat A2 P1")
    assert (table.player("A").species_count, table.player("A").cards) == (6, 2)


def test_rows_that_share_a_mechanic_are_duplicates_on_a_plant():
    rules = (*ALL, "traits.spiky.mechanic=tree")
    table = developing("-", "-", decks=["spiky", "running"], plants=["grass 1 tree"], rules=rules)
    assert table.play("trait A1").row("A") == "- | -"


def test_a_plant_trait_without_plantarium_becomes_a_species():
    table = developing("-", "-", decks=["swimming", "running"], rules="traits.swimming.mechanic=tree")
    assert table.play("trait A1").row("A") == "- | -"


def test_instinct_never_forces_aiming():
    assert on_plants("-", "-", plants=["carnivorous 0"]).moves("pass") == ["pass"]


def test_a_plants_kill_feeds_the_scavenger_nearest_the_player_whose_go_it_is():
    table = on_plants("scavenger | -", "scavenger", plants=["carnivorous 0"]).play("pass", "aim_plant P1 A2")
    assert (table.food("A1"), table.food("B1")) == ([0], [1])


def test_honey_acts_at_every_meal():
    table = on_plants("homeothermy x2", "-", plants=["grass 3 honey"], decks=["", "running " * 5])
    assert table.play("eat A1 P1", "eat A1 P1").player("A").cards == 2


def test_medicine_stops_scavenging_and_bark_beetle_but_cures_no_poison():
    table = on_plants("scavenger bark_beetle x2", "carnivore | -", plants=["grass 1 medicinal spiky"])
    assert table.play("eat A1 P1", "attack B1 B2", "shelter A1 P1").food("A1") == [1, 0]
    table = on_plants("carnivore metabolic_syndrome", "poisonous", plants=["fruit 1 medicinal"])
    assert table.play("attack A1 B1", "pass", "eat A1 P1").deaths() == ["B1 eaten", "A1 poison"]


def test_a_saved_annual_gets_the_more_of_its_growth_and_the_links_food():
    plants = ("annual 0", "grass 1 link=P1")
    assert after_a_turn(*plants).plant_food()["P1"] == 1
    assert after_a_turn(*plants, rules=["plants.annual.grows_0=3"]).plant_food()["P1"] == 3


def test_a_link_does_not_save_a_parasitic_plant_from_its_hosts_death():
    table = after_a_turn("grass 0", "grass 1", "parasite 2 host=P1 link=P2")
    assert [CAUSES[line.target] for line in table.logged("plant_died")] == ["starved", "host_died"]


def test_a_poisoned_plant_saves_no_partner():
    table = on_plants("obligate_carnivore swimming", "poisonous", plants=["carnivorous 0", "grass 0 link=P1"])
    assert table.play("aim_plant P1 B1").end_feeding().plant_food() == {}


def test_a_parasitic_plant_never_grows_and_takes_any_plant_trait():
    assert after_a_turn("grass 1", "parasite 2 host=P1").plant_food()["P2"] == 2
    plants = ["grass 1", "parasite 0 host=P1"]
    table = developing("-", "-", decks=["parasitic_plant", "running"], plants=plants, rules=ALL)
    assert table.play("trait A1").moves() == ["place P2"]


@pytest.mark.parametrize(("dice", "mean"), [("2d6", 7), ("d6-3", 1), ("2d6-7", 35 / 36), ("8", 8)])
def test_expected_food_is_the_mean_even_when_the_dice_can_fall_below_zero(dice, mean):
    assert expected_food(Position(["-", "-"], rules=f"climate.two.food={dice}").view) == mean
