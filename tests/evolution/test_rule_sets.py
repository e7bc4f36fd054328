"""Settings and tables: what they change, what is refused, and how they read back."""

import pytest

from simcore.engine.records import to_bytes
from simcore.engine.shapes import U8
from simcore.errors import InputError
from simcore.games.evolution.decks import shuffle
from simcore.games.evolution.game import GAME
from simcore.games.evolution.rules import MOST_CARDS
from simcore.inputs.keys import keys_of, setting_at
from simcore.inputs.rules import load_rules
from simcore.kit import Row
from tests.evolution.position import developing

ALL = "expansions=plantarium,variation"
HEADER = "name,copies,need,points,negative,mechanic\n"


def rules_with(*changes):
    return load_rules(GAME, None, changes)


def table(folder, text):
    (folder / "mine.csv").write_text(text, encoding="utf-8")
    return f"traits={folder / 'mine.csv'}"


def trait(name, *changes):
    rules = rules_with(*changes)
    return GAME.pack(rules, 3).traits[GAME.items(rules).index(name)]


@pytest.mark.parametrize(
    ("expansions", "rows", "cards"), [("none", 18, 90), ("variation", 21, 108), ("plantarium", 27, 126)]
)
def test_the_rows_in_play(expansions, rows, cards):
    rules = rules_with(f"expansions={expansions}")
    assert (len(GAME.items(rules)), GAME.pack(rules, 2).cards.size) == (rows, cards)


def test_empty_points_follow_need():
    assert (trait("running").points, trait("running", "traits.running.need=2").points) == (1, 3)
    assert trait("running", "traits.running.need=2", "traits.running.points=0").points == 0
    assert trait("shy", ALL, "traits.shy.need=1").need == 1


def test_a_table_without_an_expansions_rows_gets_them(tmp_path):
    mine = table(tmp_path, HEADER + "horns,40,0,,no,\ntimid,2,0,,no,shy\n")
    assert GAME.items(rules_with(mine)) == ("horns", "timid")
    rules = rules_with(mine, "expansions=variation")
    assert GAME.items(rules) == ("horns", "timid", "homeothermy", "r_strategy")
    assert "were added: homeothermy, r_strategy" in " ".join(GAME.caveats(rules))


def test_a_spanish_table(tmp_path):
    text = (
        "Nombre;Copias;Necesidad;Puntos;Negativo;Mecánica\nLobo;40;1;;no;Carnívoro obligado\nLento;5;0;;sí;\n"
    )
    wolf, slow = rules_with(table(tmp_path, text)).cards("traits")
    assert (wolf.mechanic, wolf.need, slow.negative, slow.mechanic) == ("obligate_carnivore", 1, True, None)


def test_the_last_of_64_rows_plays_like_any_other(tmp_path):
    mine = table(
        tmp_path, HEADER + "".join(f"t{row},4,0,,no,\n" for row in range(63)) + "sharp_vision,4,0,,no,\n"
    )
    played = developing("-", "", decks=["sharp_vision sharp_vision t0", ""], rules=mine).play(
        "trait A1", "trait A1"
    )
    assert played.row("A") == "sharp_vision | -"
    assert [GAME.machine.holds(played.view, 0, row) for row in (62, 63)] == [False, True]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (["traits.*.copies=2"], "too small for the set-up. It has 36 cards, and 4 players need 40"),
        (["traits.*.copies=15"], "270 cards in play, and the limit is 256"),
        (["traits.*.need=20"], "361 food for an animal with every trait, and the limit is 255"),
        (["traits.*.points=2000"], "the limit is 32,767"),
        ([ALL, "plants.*.copies=0"], "plant deck is too small"),
        ([ALL, "plants.*.copies=14"], "130 plants in a game, and the limit is 126"),
        ([ALL, "traits.parasitic_plant.copies=21"], "31 plants on the table at once, and the limit is 30"),
        ([ALL, "plantarium.four.most=2"], "start with 5 plants, but the most is 2"),
        ([ALL, "effects.parasitic_starts=7"], "parasitic_starts is 7, but the plant holds at most 6"),
        (["plants.grass.starts=6"], "starts with 6 food but holds at most 5"),
        (["climate.two.food=lots"], "Write it like 3d6"),
        (["climate.two.food=2d0"], "out of range"),
        (["traits.running.mechanic=runing"], "Did you mean 'running'"),
        (["traits.running.copies=-1"], "The least is 0"),
        (["expansions=plantarum"], "Did you mean 'plantarium'"),
    ],
)
def test_what_cannot_be_played_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        GAME.pack(rules_with(*changes), 4)


def test_more_than_64_traits_in_play_are_refused(tmp_path):
    mine = table(tmp_path, HEADER + "".join(f"t{row},1,0,,no,\n" for row in range(62)))
    with pytest.raises(InputError, match=r"mine\.csv: that makes 65 traits in play, and the limit is 64"):
        GAME.pack(rules_with(mine, "expansions=variation"), 2)


def test_equal_rules_are_stored_alike():
    one = rules_with("expansions=variation,plantarium", "climate.two.food=1D6 + 0")
    assert one.settings == rules_with(ALL, "climate.two.food=d6").settings


@pytest.mark.parametrize("key", keys_of(GAME.settings).values(), ids=str)
def test_every_setting_has_a_standing_and_reaches_the_game(key):
    assert key.field.json_schema_extra["standing"] and key.field.description
    value = setting_at(GAME.settings(), key)
    other = {bool: lambda: not value, int: lambda: value + 1, str: lambda: "7", tuple: lambda: "variation"}
    base = {"expansions": "plantarium" if key.path[0] in ("plantarium", "effects") else "none"}
    base["divergence"] = str(key) == "inherited_traits_score"
    players = {"two": 2, "three": 3}.get(key.path[1] if len(key.path) > 2 else "", 4)

    def packed(changes):
        rules = load_rules(GAME, None, base | changes)
        return to_bytes(GAME.pack(rules, players)), GAME.limit(rules).is_rule

    for changed in (other[type(value)](), *key.field.json_schema_extra["plausible"]):
        assert packed({str(key): changed}) != packed({})


def shuffled(*changes, luck=5):
    rules, deck = rules_with(*changes), Row(U8, MOST_CARDS)
    pile = GAME.pack(rules, 2).cards
    shuffle(pile, luck, deck)
    return [GAME.items(rules)[row] for row in deck[: pile.size]]


def test_a_shuffle_keeps_its_order_when_cards_come_and_go(tmp_path):
    base = shuffled()
    assert sorted(base) == sorted(GAME.items(rules_with()) * 5)
    assert base != shuffled(luck=6)
    assert [name for name in shuffled(ALL) if name in base] == base
    more = iter(shuffled("traits.carnivore.copies=9"))
    assert all(name in more for name in base)
    two = table(tmp_path, HEADER + "swimming,5,0,,no,\ncarnivore,5,0,,no,\n")
    assert shuffled(two, "starting_cards=1") == [name for name in base if name in ("swimming", "carnivore")]


def test_cards_read_back_with_the_numbers_in_force():
    rules = rules_with(ALL, "effects.food_per_kill=3")
    said = {
        card.name: GAME.describe_card(rules, key, card) for key in rules.tables for card in rules.cards(key)
    }
    assert said["carnivore"] == "May attack. A kill gives 3 food. Each animal needs 1 more food. Scores 2."
    assert "Grows from 1 to 5, 2 to 4, 3 or more to 3." in said["fruit"]
    assert len(set(said.values())) == len(said)


def test_caveats_name_edits_that_do_nothing():
    assert "not in play" not in " ".join(GAME.caveats(rules_with()))
    assert "expansion is off: shy." in " ".join(GAME.caveats(rules_with("traits.shy.need=1")))
    assert "expansion is off: grass." in " ".join(GAME.caveats(rules_with("plants.grass.most=9")))
    assert "do nothing for: tree." in " ".join(GAME.caveats(rules_with(ALL, "traits.tree.need=1")))


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ([ALL, "traits.tree.negative=yes"], "do nothing for: tree."),
        ([ALL, "plants.grass.grows_0=2"], "grows_0 does nothing for: grass."),
        ([ALL, "climate.three.food=20", "climate.three.parasites=0"], "these rules: climate.three.food."),
        ([ALL, "climate.extra_food=3"], "these rules: climate.extra_food."),
        (["plantarium.two.most=9"], "these rules: plantarium.two.most."),
        (["inherited_traits_score=true"], "these rules: inherited_traits_score."),
    ],
)
def test_caveats_name_numbers_that_do_nothing(changes, said):
    assert said in " ".join(GAME.caveats(rules_with(*changes)))


def test_numbers_that_act_are_not_said_to_do_nothing():
    for changes in ([], [ALL, "plantarium.two.most=9"], ["climate.extra_food=3", "climate.two.shelters=1"]):
        assert " nothing " not in " ".join(GAME.caveats(rules_with(*changes)))


def test_a_plant_that_dies_when_empty_is_not_said_to_grow_from_nothing():
    rules = rules_with(ALL, "plants.grass.grows_0=2")
    said = {card.name: GAME.describe_card(rules, "plants", card) for card in rules.cards("plants")}
    assert "Grows from 1 to 2" in said["grass"]
    assert "Grows from 0 to 1" in said["annual"]


def test_an_expansions_trait_that_a_namesake_keeps_out_is_named(tmp_path):
    mine = table(tmp_path, HEADER + "Shy,40,0,,no,camouflage\n")
    assert "nothing in play does: shy." in " ".join(GAME.caveats(rules_with(mine, "expansions=variation")))
    assert "in play does" not in " ".join(GAME.caveats(rules_with(mine)))
