from functools import partial

import pytest

from simcore.games.evolution.log import CAUSES
from simcore.games.evolution.state import PLACING
from tests.evolution import position
from tests.evolution.test_turns import started

ON = ("expansions=plantarium,variation",)
feeding = partial(position.feeding, rules=ON)


def after_a_turn(*plants, **options):
    return feeding("obligate_carnivore", "", plants=plants, **options).end_feeding()


def revealing(card, *plants):
    decks = [f"{card} running", "running"]
    return position.developing("-", "-", decks=decks, plants=plants, rules=ON).play("trait A1")


@pytest.mark.parametrize(("players", "plants"), [(2, 3), (3, 4), (4, 5)])
def test_set_up(players, plants):
    view = started(players, "expansions=plantarium")
    assert (view.plant_count, view.plant_deck, view.main_deck) == (plants, 36 - plants, 126 - 10 * players)


def test_plants_replace_the_food_and_shelter_dice_but_not_the_parasite_die():
    view = (
        position.developing("-", "-", plants=["succulent 3", "grass 2"], rules=ON).play("pass", "pass").view
    )
    assert (view.food, view.shelters) == (5, 1)
    assert 1 <= view.parasites <= 6


def test_the_actions_and_their_order():
    plants = ["succulent 2", "carnivorous 0", "parasite 0 host=P1"]
    assert feeding("grazing carnivore", "-", plants=plants, parasites=1).moves() == [
        *("graze A1 P1", "eat A1 P1", "attack A1 B1", "shelter A1 P1", "parasite B1"),
        *("aim_plant P2 A1", "aim_plant P2 B1", "drain_host P3"),
    ]


@pytest.mark.parametrize(
    ("plant", "grown"),
    [
        ("annual", [1, 2, 3, 3]),
        ("perennial", [None, 2, 3, 5, 5, 5]),
        ("legume", [None, 3, 4, 5, 5, 5]),
        ("grass", [None, 2, 3, 5, 5, 5]),
        ("fruit", [None, 5, 4, 3, 3, 3]),
        ("succulent", [None, 2, 3, 4, 4]),
        ("liana", [None, 1, 2]),
        ("carnivorous", [None, 1, 2]),
    ],
)
def test_growth(plant, grown):
    assert [after_a_turn(f"{plant} {food}").plant_food().get("P1") for food in range(len(grown))] == grown


def test_a_liana_gains_one_for_each_surviving_plant_that_is_no_liana():
    table = after_a_turn(
        "liana 1", "liana 5", "grass 1", "grass 0", "parasite 0 host=P3", plant_deck=["grass"]
    )
    assert (table["P1"].food, table["P2"].food) == (3, 6)


def test_a_fungus_gains_one_at_each_death_and_so_survives():
    table = feeding("obligate_carnivore", "- | obligate_carnivore swimming", plants=["fungus 0", "fungus 4"])
    assert table.play("attack A1 B1").plant_food() == {"P1": 1, "P2": 4}
    assert table.end_feeding().plant_food() == {"P1": 2, "P2": 4}
    assert after_a_turn("fungus 0").plant_food() == {"P1": 1}


def test_new_plants_arrive_with_their_starting_food_up_to_the_limit():
    assert after_a_turn(plant_deck=["perennial", "grass"]).plant_food() == {"P1": 3}
    assert after_a_turn(*["grass 1"] * 6, plant_deck=["grass"]).view.plant_count == 6
    assert after_a_turn(*["grass 1"] * 5, "parasite 0 host=P1", plant_deck=["grass"]).view.plant_count == 7


@pytest.mark.parametrize(
    ("species", "plant", "allowed"),
    [
        ("-", "grass 1", True),
        ("-", "grass 0", False),
        ("scavenger", "grass 1", True),
        *(
            ("carnivore", f"{name} 1", False)
            for name in ("annual", "perennial", "legume", "grass", "parasite")
        ),
        *(
            ("carnivore", f"{name} 1", True)
            for name in ("fruit", "succulent", "liana", "fungus", "carnivorous")
        ),
        ("carnivore", "grass 1 nutritious", True),
        ("obligate_carnivore", "fruit 1 nutritious", False),
        ("-", "grass 1 aquatic", False),
        ("swimming", "grass 1 aquatic", True),
        ("swimming", "grass 1", True),
        ("-", "grass 1 root_vegetable", False),
        ("burrowing", "grass 1 root_vegetable", True),
        ("-", "grass 1 tree", False),
        ("high_body_weight", "grass 1 tree", True),
        ("swimming", "grass 1 aquatic tree", False),
        ("swimming high_body_weight", "grass 1 aquatic tree", True),
    ],
)
def test_who_may_eat(species, plant, allowed):
    assert bool(feeding(species, "", plants=[plant]).moves("eat")) == allowed


def test_instinct_asks_whether_this_hunter_has_a_plant():
    lenient = (*ON, "must_eat=false")
    assert feeding("carnivore", "-", plants=["grass 5"], rules=lenient).moves("pass") == []
    assert feeding("carnivore", "-", plants=["fruit 5"], rules=lenient).moves("pass") == ["pass"]
    assert feeding("obligate_carnivore", "-", plants=["fruit 5"], rules=lenient).moves("pass") == []


def test_any_plant_can_be_grazed():
    assert feeding("grazing", "", plants=["grass 2 aquatic"]).play("graze A1 P1").plant_food() == {"P1": 1}


def test_shelters_come_from_plants_and_refill():
    table = feeding("swimming", "", plants=["succulent 1 tree spiky"])
    assert table["P1"].shelters == 5
    assert (table.play("shelter A1 P1")["P1"].shelters, table["A1"].unsheltered) == (4, 0)
    assert table.end_feeding()["P1"].shelters == 5


def test_bark_beetle_eats_a_plants_shelter():
    assert feeding("bark_beetle", "-", plants=["grass 0 spiky"]).play("shelter A1 P1").food("A1") == [1]


def test_nutritious_gives_two_food_to_one_animal_for_one_token():
    table = feeding("high_body_weight", "- x2", plants=["grass 3 nutritious"]).play("eat A1 P1", "eat B1 P1")
    assert (table.food("A1"), table.food("B1"), table["P1"].food) == ([2], [1, 0], 1)


def test_medicinal_feeds_one_animal_fully_and_numbs_the_species_for_the_phase():
    table = feeding("carnivore camouflage grazing x2", "carnivore", plants=["fruit 2 medicinal"])
    table.play("eat A1 P1")
    assert (table.food("A1"), table.moves("attack")) == ([2, 0], ["attack B1 A1"])
    table.view.seat = table.view.active = 0
    assert table.moves() == ["eat A1 P1"]


def test_a_numbed_species_still_scores_and_wakes_before_the_draw():
    table = feeding("r_strategy", "", plants=["grass 2 medicinal"]).play("eat A1 P1")
    assert (table.row("A"), table["A1"].points) == ("r_strategy | - | -", 1)


def test_a_numbed_carnivore_eats_any_plant_and_a_numbed_swimmer_no_aquatic_one():
    table = feeding("carnivore swimming x2", "", plants=["fruit 1 medicinal", "grass 1", "fruit 1 aquatic"])
    assert table.play("eat A1 P1", "pass").moves() == ["eat A1 P2"]


def test_medicinal_undoes_homeothermy_and_hiding():
    assert feeding("homeothermy x2", "-", plants=["grass 3 medicinal"]).play("eat A1 P1").turn_of == "B"
    table = feeding("carnivore x2", "shy x3", plants=["grass 1 medicinal"]).play("attack A1 B1", "eat B1 P1")
    assert table.moves("attack") == ["attack A1 B1"]


def test_honey_takes_the_top_card_of_the_largest_deck_if_it_is_larger():
    decks = ["grazing", "running swimming", "budding mimicry"]
    table = feeding("- x2", "-", "-", plants=["grass 3 honey"], decks=decks).play("eat A1 P1")
    assert [table.deck(seat) for seat in "ABC"] == ["grazing running", "swimming", "budding mimicry"]
    table.view.seat = table.view.active = 0
    assert table.play("eat A1 P1").player("C").cards == 2


def test_homeothermys_second_food_may_come_from_another_plant():
    table = feeding("homeothermy", "-", plants=["grass 1", "fruit 1", "grass 1 tree"]).play("eat A1 P1")
    assert table.moves() == ["eat A1 P2", "pass"]


def test_a_plant_trait_goes_on_a_plant_that_lacks_it_and_scores_nothing():
    table = revealing("spiky", "grass 1 spiky", "grass 1", "fruit 1")
    assert (table.turn_of, table.moves()) == ("A", ["place P2", "place P3"])
    assert (table.play("place P2")["P2"].shelters, table.score("A"), table.turn_of) == (3, 2, "B")


def test_with_no_such_plant_it_becomes_a_species():
    assert revealing("tree", "grass 1 tree").row("A") == "- | -"
    assert revealing("mycorrhiza", "grass 1", "grass 1 link=P1", "grass 1").row("A") == "- | -"
    assert revealing("tree").view.stage != PLACING


def test_mycorrhiza_links_any_two_plants():
    table = revealing("mycorrhiza", "grass 1", "grass 1", "grass 1")
    assert table.moves() == ["place P1 P2", "place P1 P3", "place P2 P3"]
    assert (table.play("place P1 P3")["P1"].partner, table["P3"].partner) == (2, 0)


def test_linked_plants_live_while_either_has_food():
    assert after_a_turn("legume 0", "grass 1 link=P1").plant_food() == {"P1": 1, "P2": 2}
    assert after_a_turn("grass 1", "legume 0 link=P1").plant_food() == {"P1": 2, "P2": 1}
    assert after_a_turn("grass 0", "grass 0 link=P1").plant_food() == {}


def test_an_empty_annual_saves_no_partner_and_the_link_ends():
    table = after_a_turn("annual 0", "grass 0 link=P1")
    assert (table.plant_food(), table["P1"].traits) == ({"P1": 1}, 0)


def test_a_parasitic_plant_starts_empty_on_its_host():
    table = revealing("parasitic_plant", "grass 1", "grass 2").play("place P2")
    assert (table.plant_food(), table["P3"].host) == ({"P1": 1, "P2": 2, "P3": 0}, 1)


def test_draining_takes_a_go_and_never_the_last_food():
    table = feeding("-", "-", plants=["grass 2 tree", "parasite 0 host=P1"]).play("drain_host P2")
    assert (table.plant_food(), table.moves("eat"), table.moves("drain")) == (
        {"P1": 1, "P2": 1},
        ["eat B1 P2"],
        [],
    )
    assert feeding("-", "-", plants=["grass 5", "parasite 6 host=P1"]).moves("drain") == []


def test_a_parasitic_plant_lives_empty_and_dies_with_its_host():
    assert after_a_turn("grass 1", "parasite 0 host=P1").plant_food() == {"P1": 2, "P2": 0}
    table = after_a_turn("grass 0", "parasite 3 host=P1", "parasite 1 host=P2")
    assert [CAUSES[each.target] for each in table.logged("plant_died")] == [
        "starved",
        "host_died",
        "host_died",
    ]


def test_an_aimed_plant_attacks_once_a_turn_as_a_hunter_with_no_traits():
    table = feeding("scavenger", "- x2 | swimming | camouflage", plants=["carnivorous 0 aquatic tree"])
    assert table.moves("aim") == ["aim_plant P1 A1", "aim_plant P1 B1"]
    table.play("aim_plant P1 B1")
    assert (table.deaths(), table["P1"].food, table.food("A1")) == (["B1 eaten_by_plant"], 2, [1])
    assert (table.turn_of, table.moves("aim")) == ("B", [])
    assert not table.end_feeding()["P1"].attacked


def test_it_strikes_the_first_eater_that_it_can_attack_ignoring_one_defence():
    table = feeding("swimming camouflage", "camouflage", "- x2", plants=["carnivorous 3"])
    table.play("eat A1 P1", "eat B1 P1", "eat C1 P1")
    assert (table.deaths(), table["P1"].food) == (["B1 eaten_by_plant"], 2)


def test_a_strike_adds_nothing_to_real_defects():
    table = feeding("swimming camouflage development_defects", "-", plants=["carnivorous 3"])
    assert table.play("eat A1 P1").deaths() == []


def test_only_the_eater_is_surprised():
    table = feeding("running mimicry | camouflage | running", "-", plants=["carnivorous 3"]).rolling("A", 6)
    assert table.play("eat A1 P1").moves() == ["redirect A3"]
    assert (table.play("redirect A3").deaths(), table.turn_of) == ([], "B")


def test_the_strike_comes_before_the_phase_ends_and_after_medicine():
    assert feeding("-", "", plants=["carnivorous 1"]).play("eat A1 P1").deaths() == ["A1 eaten_by_plant"]
    table = feeding("swimming camouflage", "", plants=["carnivorous 1 medicinal"]).play("eat A1 P1")
    assert table.deaths() == ["A1 eaten_by_plant"]


def test_homeothermy_waits_for_the_strike():
    table = feeding("homeothermy x2", "-", plants=["carnivorous 1"]).play("eat A1 P1", "lose_animal 2")
    assert table.moves() == ["eat A1 P1", "pass"]
    assert feeding("homeothermy", "-", plants=["carnivorous 1"]).play("eat A1 P1").turn_of == "B"


def test_poison_kills_the_plant_whatever_its_links():
    plants = ["carnivorous 0", "grass 1 link=P1 tree", "parasite 0 host=P1"]
    table = feeding("obligate_carnivore swimming", "poisonous", plants=plants).play("aim_plant P1 B1")
    assert "P1" in table.plant_food()
    assert table.end_feeding().plant_food() == {"P2": 2}
