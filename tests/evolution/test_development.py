import pytest

from tests.evolution.position import developing


def revealing(card, row, on="A1", **options):
    return developing(row, "-", decks=[f"{card} running", "running"], **options).play(f"trait {on}")


def test_the_actions_and_their_order():
    table = developing("- | - x2 | - x3", "-")
    assert table.moves() == ["new_species", "animal A1", "trait A1", "animal A2", "pass"]


def test_a_lone_species_cannot_grow():
    assert developing("-", "-").moves() == ["new_species", "trait A1", "pass"]


def test_a_new_species_goes_to_the_right_with_no_traits():
    table = developing("running", "-", decks=["carnivore swimming", "running"]).play("new_species")
    assert (table.row("A"), table.deck("A"), table.turn_of) == ("running | -", "swimming", "B")
    assert table.view.reveal_count == 1  # only the trait that was there


def test_a_pass_is_final_and_keeps_the_cards():
    table = developing("-", "-", "-").play("pass", "new_species", "new_species")
    assert (table.turn_of, table.player("A").cards) == ("B", 3)


def test_a_player_with_no_cards_is_skipped():
    assert developing("-", "-", decks=["", "running"]).turn_of == "B"


@pytest.mark.parametrize(
    ("card", "row", "on", "after"),
    [
        ("running", "- | -", "A1", "running | -"),
        ("running", "running | - x2 | swimming", "A1", "running | - x2 | swimming running"),
        ("running", "- | running", "A2", "- | running | -"),  # no wrap
        (
            "carnivore",
            "scavenger | obligate_carnivore | -",
            "A1",
            "scavenger | obligate_carnivore | carnivore",
        ),
        ("scavenger", "carnivore", "A1", "carnivore | -"),
        ("extremophile", "running", "A1", "running extremophile"),  # no choice
        ("simplification", "running swimming | -", "A1", "running | - | - | -"),
        ("simplification", "simplification | running", "A1", "simplification | - | - | -"),
        ("simplification", "simplification", "A1", "simplification | -"),
        ("blank", "blank", "A1", "blank blank"),
    ],
)
def test_where_a_trait_lands(card, row, on, after):
    table = revealing(card, row, on)
    assert (table.row("A"), table.turn_of) == (after, "B")


@pytest.mark.parametrize(
    "card", ["metabolic_syndrome", "bark_beetle", "extremophile", "development_defects", "simplification"]
)
def test_a_negative_trait_on_a_bare_species_is_its_owners_choice(card):
    table = revealing(card, "-")
    assert (table.turn_of, table.moves()) == ("A", ["keep", "decline"])
    assert table.play("keep").row("A") == card
    assert revealing(card, "-").play("decline").row("A") == "- | -"


def test_the_choice_belongs_to_the_species_that_the_trait_slides_to():
    assert revealing("bark_beetle", "bark_beetle | -").play("keep").row("A") == "bark_beetle | bark_beetle"


def test_kept_simplification_scores_one():
    assert revealing("simplification", "-").play("keep").score("A") == 3


def test_simplification_takes_back_need_points_and_effect():
    table = revealing("simplification", "running carnivore")
    assert (table["A1"].need, table["A1"].points, table["A1"].mechanics) == (
        1,
        1,
        revealing("running", "-")["A1"].mechanics,
    )
    assert table.player("A").discards == 0


def test_rows_that_share_a_mechanic_are_different_traits():
    rules = "traits.swimming.mechanic=running"
    assert revealing("swimming", "running", rules=rules).row("A") == "running swimming"
    simplified = revealing("simplification", "running swimming", rules=rules)
    assert simplified["A1"].mechanics == revealing("running", "-")["A1"].mechanics


def test_two_rows_of_one_diet_conflict():
    assert (
        revealing("swimming", "carnivore", rules="traits.swimming.mechanic=carnivore").row("A")
        == "carnivore | -"
    )


def test_metabolic_syndrome_needs_two_more_and_scores_three():
    table = revealing("metabolic_syndrome", "-").play("keep")
    assert (table["A1"].need, table.score("A")) == (3, 5)


def test_extremophile_discards_the_next_card():
    table = developing("extremophile | -", "-", decks=["running swimming grazing", "running"]).play(
        "animal A1"
    )
    assert (table.row("A"), table.deck("A"), table.player("A").discards) == (
        "extremophile x2 | -",
        "grazing",
        1,
    )


def test_extremophile_needs_two_cards():
    assert developing("extremophile | -", "-", decks=["running", ""]).moves("animal") == ["animal A2"]


def test_budding_ignores_the_limit_and_the_surcharge():
    table = developing("budding extremophile", "budding x3")
    assert (table.row("A"), table.row("B")) == ("budding extremophile x2", "budding x4")
    assert (table.player("A").cards, table.player("A").discards) == (2, 0)


def test_budding_goes_left_to_right_while_the_deck_lasts():
    assert (
        developing("budding | budding", "-", decks=["running", "running"]).row("A") == "budding x2 | budding"
    )


def test_a_barred_trait_becomes_a_species_for_that_seat_only():
    table = developing("-", "-", decks=["running running"] * 2)
    table.view.barred[0] = table.rows["running"]
    table.play("trait A1", "trait B1")
    assert (table.row("A"), table.row("B")) == ("- | -", "running")
