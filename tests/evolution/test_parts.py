"""Joined mechanics, a row's own numbers, and the parts of effects beyond those that the examples use."""

import pytest

from simcore import InputError
from simcore.games.evolution.cards import TRAITS
from simcore.games.evolution.effects import spanish, terms
from simcore.games.evolution.game import GAME
from simcore.inputs.rules import load_rules
from tests.evolution.conformance import write_table
from tests.evolution.position import developing, feeding

USUAL = ("carnivore", "running", "mimicry", "sharp_vision", "grazing")


@pytest.fixture
def made(tmp_path):
    """A table with the trait X, which is row 2, and a few usual ones. It is written "effect=food;when=go"."""

    def rules(cells, *more):
        own = {"name": "X"} | dict(cell.split("=", 1) for cell in cells.split(";"))
        rows = [own, *({"name": name, "mechanic": name, "need": int(name == "carnivore")} for name in USUAL)]
        empty = dict.fromkeys(["negative", "mechanic", *own], "") | {"copies": 9, "need": 0}
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.csv"
        return [f"traits={write_table(path, (empty | row for row in rows))}", *more]

    return rules


def read_back(changes):
    rules = load_rules(GAME, None, changes)
    return GAME.describe_card(rules, "traits", rules.cards("traits")[0])


def test_joined_mechanics_both_act(made):
    table = feeding("carnivore x2", "X x2", rules=made("mechanic=running + poisonous")).rolling("B", 6, 1)
    assert table.play("attack A1 B1").deaths() == []
    assert table.play("pass", "attack A1 B1").deaths() == ["B1 eaten"]
    assert table["A1"].poisoned


@pytest.mark.parametrize(("prey", "deaths"), [("X", ["B1 eaten"]), ("running", []), ("X running", [])])
def test_a_row_has_its_own_number_and_the_better_of_two_counts(made, prey, deaths):
    table = feeding("carnivore x2", prey, rules=made("mechanic=running;running_escapes_on=5"))
    assert table.rolling("B", 4).play("attack A1 B1").deaths() == deaths


def test_an_own_surcharge_must_be_affordable(made):
    rules = made("mechanic=extremophile;extremophile_cards=3")
    assert developing("X | -", "-", rules=rules).moves("animal") == ["animal A2"]
    table = developing("X | -", "-", rules=rules, decks=["running " * 4, "running"]).play("animal A1")
    assert (table.player("A").cards, table.player("A").discards) == (0, 3)


def test_a_negative_need_counts_whichever_trait_came_first(made):
    table = feeding("X | X carnivore | carnivore X", "-", rules=made("mechanic=none;need=-1"))
    assert [table[name].need for name in ("A1", "A2", "A3")] == [1, 1, 1]
    assert table["A1"].points == 1


def test_either_offers_each_effect_and_once_is_once_in_a_life(made):
    table = feeding("X x2", "-", rules=made("when=go;use=either;effect=food;effect_2=points;amount_2=3"))
    assert table.moves("use") == ["use A1 X", "use A1 X 2"]
    assert (table.play("use A1 X 2").score("A"), table.food("A1"), table.moves("use")) == (8, [0, 0], [])
    table = feeding("X", "-", food=1, rules=made("when=go;use=once;effect=points", "climate.two.food=9"))
    table.play("use A1 X", "eat A1").end_feeding().play("pass", "pass", "pass")
    assert (table.view.turn, table.moves()[0], table.moves("use")) == (2, "eat A1", [])


def test_a_use_is_offered_only_if_its_price_can_be_paid(made):
    rules = made("when=go;effect=discard;amount=2;effect_2=fed")
    assert feeding("X", "-", rules=rules, decks=["running"]).moves("use") == []
    table = feeding("X", "-", rules=rules, decks=["running running"]).play("use A1 X")
    assert (table.player("A").cards, table.food("A1")) == (0, [1])


def test_a_kill_sets_off_the_prey_and_then_the_hunter(made):
    rules = made("effect=parasite;when=eaten;target=attacker;effect_2=points;when_2=kills;target_2=self")
    table = feeding("carnivore X x2", "X", rules=rules).play("attack A1 B1")
    assert (table["A1"].parasites, table.player("A").points, table.player("B").points) == (1, 1, 0)


def test_a_player_who_had_run_out_plays_the_cards_that_a_trait_gives(made):
    rules = made("effect=cards;when=played;target=rivals")
    table = developing("-", "-", rules=rules, decks=["X running", ""]).play("trait A1")
    assert (table.turn_of, table.player("B").cards) == ("B", 1)


def test_a_safe_species_is_no_decoy_and_binds_no_instinct(made):
    rules = made("effect=safe")
    assert feeding("carnivore x2", "mimicry | X", rules=rules).play("attack A1 B1").deaths() == ["B1 eaten"]
    assert feeding("carnivore", "X", rules=rules).moves() == ["pass"]


def test_a_medicinal_plant_rests_effects(made):
    rules = made("effect=points;when=go", "expansions=plantarium")
    table = feeding("X x2", "", rules=rules, plants=["grass 1 medicinal"])
    assert table.moves("use") == ["use A1 X"]
    assert table.play("eat A1 P1", "pass").moves("use") == []


def test_a_formula_cannot_overflow_or_divide_by_zero(made):
    rules = made("effect=points;amount=animals*999999999*999999999;effect_2=points;amount_2=9/stored")
    assert feeding("X", "-", rules=rules).score("A") == 3 + terms.MOST_AMOUNT


def test_spanish_reads_as_english(made):
    english = made("effect=steal;amount=min(animals, 2);when=go;if=not last_turn;use=once")
    other = made("acción=robar;cuánto=min(animales, 2);cuándo=en su jugada;si=no último_turno;uso=una vez")
    assert read_back(other) == read_back(english)
    assert {*terms.EFFECTS, *terms.MOMENTS, *terms.TARGETS, *terms.USES} - {"animal"} <= {
        *spanish.WORDS.values()
    }
    assert spanish.WORDS.items() <= TRAITS.words.items()


@pytest.mark.parametrize(
    ("cells", "text"),
    [
        ("need=0", "Not modelled yet."),
        ("mechanic=none;approximate=yes", "This row only resembles the card. No effect."),
        ("mechanic=running;running_escapes_on=5", "Escapes an attack on a roll of 5 or more."),
        (
            "effect=points;amount=min(animals/2, 3);when=draw;if=hungry=0",
            "At each draw: if there are no hungry animals in the species, "
            "its owner scores 1 point for every 2 animals in the species, at most 3.",
        ),
    ],
)
def test_a_trait_is_read_back_in_words(made, cells, text):
    assert read_back(made(cells)) == f"{text} Scores 1."


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ("effect=points;amount=2*animls", r"row 2, column \w \(amount\).*letter 3.*'animals'"),
        ("effect=points;if=hungy", r"\(if\).*'hungry'"),  # never taken for notes, which would drop the test
        ("effect=points;when=sometimes", r"\(when\).*not a word"),
        ("effect=sheltr", r"\(effect\).*Did you mean 'shelter'"),
        ("effect=points;effect_2=hibernate", r"\(effect_2\).*recipes"),
        ("mechanic=horns", r"\(mechanic\).*recipes"),
        ("mechanic=running+poisonus", "Did you mean 'poisonous'"),
        ("mechanic=carnivore+scavenger", "one diet"),
        ("mechanic=tree+running", "can't be joined to an animal's"),
        ("effect=kill", "say when 'kill' acts"),
        ("effect=escape;when=draw", r"\(when\).*attacked or caught"),
        ("effect=food;target=attacker", r"\(target\).*only at attacked"),
        ("effect=safe;if=d6>3", r"\(if\).*no dice"),
        ("effect=points;amount=bank", r"\(amount\).*'bank' has no value for 'end'"),
        ("effect=cards;use=may", r"\(use\).*only in the feeding phase"),
        ("effect=food;use=either", r"\(use\).*needs two effects"),
        ("effect=food;amount=-1", r"\(amount\).*from 0"),
    ],
)
def test_a_faulty_cell_gets_its_place_and_a_fix(made, cells, said):
    with pytest.raises(InputError, match=said):
        load_rules(GAME, None, made(cells))


def test_an_older_table_keeps_its_notes(made):
    rules = load_rules(GAME, None, made("mechanic=running;effect=Gets away half the time;when=if attacked"))
    assert (rules.cards("traits")[0].effects, len(rules.warnings)) == ((), 2)


def test_cells_that_do_nothing_are_named(made):
    rules = load_rules(GAME, None, made("mechanic=shy;running_escapes_on=5;when=go"))
    assert "X (running_escapes_on, when)" in " ".join(GAME.caveats(rules))
