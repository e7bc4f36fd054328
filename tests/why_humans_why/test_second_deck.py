"""Each of the 42 cards in examples/deck, played in a position, does what its text says."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from simcore.games.schema import CardTable
from simcore.games.why_humans_why.queries import price
from simcore.games.why_humans_why.terms import BUYING, GRAZING, USING
from simcore.inputs.rules import change_rules, load_rules
from tests.why_humans_why.positions import Position, event

DECK = load_rules("why-humans-why", Path(__file__).parents[2] / "examples/deck/why-humans-why.toml")
EVENTS = {card.name: card for card in DECK.cards("events")}
FED = "rations.first_per_producer=99"
TESTED = set()


def position(changes="", players=1, events=(), seed=0):
    """The late events come in round 2, so that there is time to set the boards up."""
    events = [EVENTS.get(card, card) for card in events]
    tables = {
        **DECK.tables,
        "events": CardTable(tuple(card.model_copy(update={"deck": "late"}) for card in events)),
    }
    changes = ["income=0", "cards.dealt=0", "early_rounds=1", *changes.split()]
    return Position(rules=change_rules(replace(DECK, tables=tables), changes), players=players, seed=seed)


def of_card(name):
    """The test is given the card's name."""
    TESTED.add(name)
    return pytest.mark.parametrize("name", [name])


def to_choice(game):
    return game.idle_while(lambda: game.view.step != USING)


@of_card("Fertile Soil")
def test_more_producers(name):
    assert position("income=5").give(name).end_round(2).species() == (14, 0, 0, 0)


@of_card("Spawning Ground")
def test_more_animals(name):
    assert position().give(name).to_breeding().species() == (0, 2, 0, 0)


@of_card("Efficient Hunters")
def test_a_smaller_ration(name):
    assert position().give(name).put(first=4, third=2).end_round().species() == (0, 0, 0, 2)


@of_card("Protected Species")
def test_a_point_for_each_survivor(name):
    assert position().give(name).put(first=3, third=2).end_round().scores() == [4]


@of_card("Rich Manure")
def test_a_larger_refund(name):
    assert position().give(name).put(producer=4, second=2).end_round().species() == (6, 0, 2, 0)


@of_card("Nursery")
def test_cheaper_breeding_from_producers_alone(name):
    game = position().give(name).put(producer=1, first=3).to_breeding()
    assert "breed_second_from_first" not in game.legal()
    assert game.do("breed_second").species() == (0, 3, 1, 0)


@of_card("Park Rangers")
def test_invaders_eat_nothing(name):
    game = position(events=["Feral Cats"]).give(name).put(producer=6).end_round(2)
    assert game.species() == (6, 0, 0, 0) and game.invaders() == (0, 0)


@of_card("Seed Bank")
def test_a_card_is_kept_until_it_is_wanted(name):
    game = position().give(name).end_round(2)
    assert game.species() == (0, 0, 0, 0) and to_choice(game).legal() == [f"use {name}", "done"]
    assert game.do(f"use {name}").end_round(2).species() == (6, 0, 0, 0) and not game.cards("active")


@of_card("Emergency Rescue")
def test_up_to_three_of_the_starving_survive_once(name):
    game = position().give(name).end_round().put(second=2, third=2)
    assert to_choice(game).view.turn == 2
    assert game.do(f"use {name}").species() == (0, 0, 1, 2) and game.scores() == [8]
    assert game.end_round().species() == (0, 0, 0, 0)


@of_card("Pollinators")
@pytest.mark.parametrize(("first", "gained"), [(2, 0), (8, 2), (30, 4)])
def test_one_for_every_three_with_a_cap(name, first, gained):
    assert position().give(name).put(first=first).to_breeding().species() == (gained, first, 0, 0)


@of_card("Ecotourism")
@pytest.mark.parametrize(("first", "score"), [(4, 6 + 3), (3, 5)])
def test_each_order_must_survive(name, first, score):
    game = position().give(name).put(producer=3, first=first, second=1, third=1)
    assert game.end_round().scores() == [score]


@of_card("Food Web")
def test_sets_are_counted_at_scoring(name):
    game = position().give(name).put(producer=20, first=11, second=4, third=3).end_round()
    assert game.species()[1:] == (2, 4, 3) and game.scores() == [2 + 8 + 9 + 2 * 2]


@of_card("Compost")
def test_each_that_starves_leaves_a_producer(name):
    assert position().give(name).put(first=2, second=1, third=1).end_round().species() == (4, 0, 0, 0)


@of_card("Sustainable Harvest")
def test_a_trade_is_optional_and_once_a_round(name):
    game = to_choice(position().give(name).put(producer=8)).do(f"use {name}")
    assert game.idle_while(lambda: game.view.step != USING).view.turn == 2
    assert (game.species()[0], game.scores()) == (5, [4])
    assert game.end_round().scores() == [4]
    game = to_choice(game).do(f"use {name}")
    assert to_choice(game).view.over and game.species()[0] == 2


@of_card("Rewilding")
def test_a_trade_of_animals(name):
    assert to_choice(position().give(name).put(second=3)).do(f"use {name}").species() == (0, 0, 1, 2)


@of_card("Adaptive Management")
def test_one_of_two_each_round(name):
    game = to_choice(position().give(name))
    assert game.legal() == [f"use {name} #1", f"use {name} #2", "done"]
    to_choice(game.do(f"use {name} #2")).do(f"use {name} #1")
    assert (game.view.turn, game.species()[0], game.scores()) == (2, 2, [2])


@of_card("Migration Corridor")
@pytest.mark.parametrize(("has", "taken"), [(5, 2), (1, 1)])
def test_animals_come_from_the_left(name, has, taken):
    game = position(players=3).give(name).put(1, first=has).put(2, first=9).to_breeding()
    assert [game.species(seat)[1] for seat in range(3)] == [taken, has - taken, 9]


@of_card("Poaching Lawsuit")
def test_points_come_from_the_leader_once(name):
    game = position(players=3).put(1, score=5).put(2, score=9).give(name).end_round(3)
    assert game.scores() == [4, 5, 5]
    assert position(players=2).put(0, score=9).put(1, score=5).give(name).end_round().scores() == [9, 5]


@of_card("Early Warning")
def test_an_event_that_would_cull_may_be_ignored(name):
    def game(events, first):
        return position(f"{FED} start.first={first} start.producer=9", 2, events).give(name).end_round()

    warned = game(["Overfishing"], 4).do(f"use {name}")
    assert [warned.species(seat)[1] for seat in (0, 1)] == [4, 2] and not warned.cards("active")
    assert game(["Overfishing"], 4).do("done").species()[1] == 2
    assert game(["Overfishing"], 1).view.step == game(["Drought"], 4).view.step == BUYING


@of_card("Resilience")
def test_each_invader_scores(name):
    game = position(events=["Lionfish", event("invader second 1", when="before_feeding")]).give(name)
    assert game.finish().scores[0] == 9


@of_card("World Heritage Site")
def test_points_at_the_end_only(name):
    game = position("rounds=2 points.first=0 points.third=0").give(name).put(producer=9, first=12, third=2)
    assert game.end_round().scores() == [0] and game.finish().scores[0] == 6


@of_card("Research Station")
def test_points_for_other_cards(name):
    assert position("rounds=2").give(name, "NGO Grant", "Nursery").finish().scores[0] == 8


@of_card("Foreign Aid")
@pytest.mark.parametrize(("score", "gained"), [(0, 3), (3, 3), (4, 0)])
def test_only_the_last_gets_it(name, score, gained):
    game = position(f"boards.marine.start.score={score} boards.andean.start.score=3", 2).give(name)
    assert game.to_breeding().species()[0] == gained


@of_card("Field Survey")
def test_a_larger_offer(name):
    game = position("cards.dealt=3 cards.free=0", 2).give(name).end_round()
    assert [len(game.cards("offer", seat)) for seat in (0, 1)] == [4, 3]


@of_card("NGO Grant")
def test_cheaper_cards(name):
    game = position("abilities.nursery.cost=1 abilities.monsoon.cost=5").give(name).end_round()
    assert [price(game.view, game.rows[card]) for card in ("Nursery", "Monsoon")] == [0, 3]


@of_card("National Park")
def test_more_slots(name):
    game = position().give(name, *["Fertile Soil"] * 5).to_breeding()
    assert len(game.cards("active")) == 5 and len(game.cards("hand")) == 1


@of_card("Recycling")
def test_any_discard_comes_back(name):
    game = position("cards.dealt=3 cards.free=0")
    offered = game.cards("offer")
    game.give(name).do("done")
    assert set(game.legal()) == {"done", *(f"recover_card {card}" for card in offered)}
    assert game.do(f"recover_card {offered[1]}").legal() == [f"activate {offered[1]}", "done"]


@of_card("Monsoon")
def test_one_roll_decides(name):
    game = position("rounds=100").give(name)
    game.finish()
    gains = Counter(line.amount for line in game.lines("income"))
    assert set(gains) == {2, 5} and 38 <= gains[2] <= 62 and 8 <= gains[5] <= 26


@of_card("Old-Growth Forest")
def test_it_grows_from_its_own_first_round(name):
    assert position().end_round(2).give(name).end_round(3).species()[0] == 1 + 2 + 3


@of_card("Omnivores")
def test_the_third_order_may_eat_producers(name):
    game = position().give(name).put(producer=5, first=3, third=3).to_feeding_choice()
    assert game.view.step == GRAZING and game.legal() == ["done", "graze 1", "graze 2"]
    assert game.fork().do("done").species() == (5, 0, 0, 1)
    assert game.do("graze 2").species() == (1, 0, 0, 3)


@of_card("Drought")
def test_less_income(name):
    assert position("income=5", events=[name]).end_round(3).species()[0] == 5 + 3 + 5


@of_card("Rainy Season")
def test_more_income(name):
    assert position("income=5", events=[name]).end_round(3).species()[0] == 5 + 8 + 5


@of_card("Global Warming")
def test_less_income_for_good(name):
    assert position("income=5", events=[name]).end_round(7).species()[0] == 5 + 6 * 4


@of_card("Overfishing")
def test_half_are_lost(name):
    assert position(FED, events=[name]).put(producer=1, first=7).end_round().species()[1] == 4


@of_card("Feral Cats")
def test_an_invader_for_all(name):
    game = position(players=2, events=[name]).end_round()
    assert game.invaders(0) == game.invaders(1) == (1, 0)


@of_card("Pesticides")
def test_no_first_order_is_bred(name):
    assert position(events=[name]).end_round().put(producer=2).to_breeding().legal() == [
        "breed_second",
        "done",
    ]


@of_card("Budget Cuts")
def test_dearer_cards(name):
    game = position("abilities.nursery.cost=3", events=[name]).end_round()
    assert price(game.view, game.rows["Nursery"]) == 5


@of_card("Trophy Hunting")
@pytest.mark.parametrize(("before", "after"), [((3, 2, 1), (1, 2, 1)), ((3, 3, 1), (1, 1, 1))])
def test_the_most_lose_two(name, before, after):
    game = position(players=3, events=[name])
    for seat, third in enumerate(before):
        game.put(seat, first=3 * third, third=third)
    game.end_round()
    assert tuple(game.species(seat)[3] for seat in range(3)) == after


@of_card("Wildfire")
def test_each_player_rolls(name):
    games = [position("start.producer=9", 2, [name], seed).end_round() for seed in range(40)]
    losses = [(9 - game.species(0)[0], 9 - game.species(1)[0]) for game in games]
    assert {mine for mine, _ in losses} == set(range(1, 7)) and sum(a == b for a, b in losses) < 14


@of_card("Illegal Mining")
def test_each_player_chooses_a_loss(name):
    game = position("start.score=9", 2, [name]).give("Nursery", "NGO Grant").end_round()
    assert game.fork().do(f"use {name} #2").scores() == [4, 9]
    game.do(f"use {name} #1", "discard_active NGO Grant")
    assert game.cards("active") == ["Nursery"] and game.legal() == [f"use {name} #2", "done"]
    assert game.do("done").scores() == [9, 4]


@of_card("Oil Spill")
def test_one_effect_for_all_and_one_for_a_board(name):
    game = position("start.producer=4 start.second=2", 2, [name]).end_round(2)
    assert [game.species(seat) for seat in (0, 1)] == [(2, 0, 1, 0), (0, 0, 2, 0)]


@of_card("Lionfish")
def test_the_leader_gets_more(name):
    game = position("boards.andean.start.score=1", 3, [name]).end_round()
    assert [game.invaders(seat)[1] for seat in range(3)] == [1, 2, 1]


def test_every_card_has_its_test():
    assert {card.name for table in DECK.tables.values() for card in table.cards} == TESTED and len(
        TESTED
    ) == 42
