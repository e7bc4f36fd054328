"""What experiments may change, and what look-ahead may guess."""

from collections import Counter

import pytest

from simcore.engine.records import to_bytes
from simcore.games.evolution.climate import highest_roll, lowest_roll
from simcore.games.evolution.interventions import (
    plant_arrived,
    set_next_plant,
    set_trait_card,
    stayed_as_trait,
)
from simcore.games.evolution.rules import BLANK, BLANK_PLANT, FOOD, SHELTERS
from simcore.kit import Stream
from simcore.kit.evolution import State, sample
from tests.evolution.position import developing, feeding

PLANTS = {"rules": "expansions=plantarium", "plants": ["grass 2"]}


@pytest.mark.parametrize(
    ("row", "card", "answer", "stays"),
    [
        ("-", "running", (), True),
        ("blank", "blank", (), True),
        ("running", "running", (), False),
        ("-", "bark_beetle", ("keep",), True),
        ("-", "bark_beetle", ("decline",), False),
        ("running", "simplification", (), False),
        ("-", "tree", ("place P1",), True),
    ],
)
def test_the_card_played_as_a_trait_can_be_chosen(row, card, answer, stays):
    table = developing(row, "-", **PLANTS)
    reveal = set_trait_card(table.state, table.rows[card])
    table.play("trait A1", *answer)
    assert table.traits[table.view.reveals[reveal].row] == card
    assert (stayed_as_trait(table.view, reveal), table.deck("A")) == (stays, "sharp_vision sharp_vision")


def test_the_blank_scores_one_and_does_nothing():
    table = developing("-", "-")
    set_trait_card(table.state, BLANK)
    species = table.play("trait A1")["A1"]
    assert (table.score("A"), species.need, species.mechanics, species.traits) == (3, 1, 0, 0)


def test_the_range_of_the_dice():
    rules = developing("-", "-", "-", "-").view.rules
    assert [(lowest_roll(rules, each), highest_roll(rules, each)) for each in (FOOD, SHELTERS)] == [
        (7, 22),
        (1, 6),
    ]


def test_the_next_plant_can_be_chosen():
    for row, food in ((4, 2), (BLANK_PLANT, 0)):
        table = feeding("obligate_carnivore", "", plant_deck=["perennial", "annual"], **PLANTS)
        mark = set_next_plant(table.state, row)
        assert not plant_arrived(table.view, mark)
        assert plant_arrived(table.end_feeding().view, mark)
        assert (table["P2"].row, table["P2"].food, table["P2"].shelters) == (row, food, 0)


def test_a_sample_draws_only_from_the_unseen_cards():
    table = developing("running | running | running | running", "running swimming", main_deck=78)
    guess = State()
    sample(table.view, guess, Stream())
    cards = Counter([*guess.main_deck[:78], *guess.decks[0].rows[:3], *guess.decks[1].rows[:3]])
    seen = {table.rows["running"]: 5, table.rows["swimming"]: 1}
    assert cards == Counter({row: 5 - seen.get(row, 0) for row in range(18)})
    assert to_bytes(guess.view) == to_bytes(table.view)


def test_a_sample_draws_only_from_the_unseen_plants():
    table = developing("-", "-", rules=PLANTS["rules"], plants=["grass 1"] * 4, plant_deck=["grass"] * 32)
    guess = State()
    sample(table.view, guess, Stream())
    assert Counter(guess.plant_deck[:32]) == {row: 4 for row in range(9) if row != table.plant_rows["grass"]}


def test_a_sample_keeps_no_log():
    guess = developing("-", "-").state
    assert guess.logging
    sample(developing("-", "-").view, guess, Stream())
    assert not guess.logging
