"""Species are shown as (producers, first, second, third), and invaders as (second, third)."""

import pytest

from simcore.engine.random import Stream
from simcore.engine.records import to_bytes
from simcore.games.why_humans_why.state import Life
from simcore.games.why_humans_why.terms import BREED_FIRST, BREED_SECOND
from simcore.kit.why_humans_why import after_feeding, most_repeats, sample
from tests.why_humans_why.positions import Position


def test_four_turtles_eat_eight_algae_and_return_them():
    assert Position().put(producer=8, second=4).end_round().species() == (8, 0, 4, 0)
    assert Position().put(producer=7, second=4).end_round().species() == (7, 0, 3, 0)


def test_four_turtles_eat_sixteen_fish_and_return_eight_algae():
    assert Position().put(first=16, second=4).to_feeding_choice().do("hunt 4").species() == (8, 0, 4, 0)


def test_five_turtles_score_ten():
    assert Position().put(producer=10, second=5).end_round().scores() == [10]


def test_two_producers_make_four_fish_and_three_of_those_a_sawfish():
    position = Position().put(producer=2).to_breeding().do("breed_first", times=2)
    assert position.species() == (0, 4, 0, 0)
    assert position.do("breed_third").species() == (0, 1, 0, 1)


def test_the_exchanges_are_listed_in_order_while_they_can_be_paid():
    position = Position().put(producer=2, first=4).to_breeding()
    assert position.legal() == [
        "breed_first",
        "breed_second",
        "breed_second_from_first",
        "breed_third",
        "done",
    ]
    assert position.do("breed_second", "breed_second_from_first").species() == (0, 0, 2, 0)
    assert position.legal() == ["done"]


def test_an_exchange_can_be_repeated_as_often_as_it_can_be_paid():
    view = Position().put(producer=7).to_breeding().view
    assert [most_repeats(view, action) for action in (BREED_FIRST, BREED_SECOND, 0)] == [7, 3, 1]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"producer": 3, "first": 3}, (1, 3, 0, 0)),  # a half-eaten producer is used up
        ({"producer": 1, "first": 3}, (0, 2, 0, 0)),
        ({"producer": 5, "first": 5, "third": 2}, (4, 2, 0, 1)),  # without a full ration it eats nothing
        ({"producer": 2, "second": 2}, (2, 0, 1, 0)),  # the returns come too late for the second turtle
        ({"producer": 2, "first": 3, "second": 1}, (0, 3, 1, 0)),  # but in time for the first order
        ({"first": 4, "second": 1, "third": 1}, (0, 0, 0, 1)),  # the third order eats first
    ],
)
def test_feeding(before, after):
    assert Position().put(**before).end_round().species() == after


def test_the_player_chooses_how_many_hunt_and_may_let_the_rest_starve():
    position = Position().put(producer=2, first=9, second=3).to_feeding_choice()
    assert position.legal() == ["hunt 0", "hunt 1", "hunt 2"]
    assert position.fork().do("hunt 0").species() == (0, 4, 1, 0)
    assert position.do("hunt 2").species() == (5, 1, 3, 0)


@pytest.mark.parametrize(
    ("before", "species", "invaders"),
    [
        ({"producer": 5, "second_invaders": 2}, (1, 0, 0, 0), (2, 0)),  # they return nothing
        ({"producer": 3, "second_invaders": 3}, (0, 0, 0, 0), (2, 0)),  # one unit keeps it alive
        (
            {"producer": 1, "first": 5, "second_invaders": 4},
            (0, 0, 0, 0),
            (3, 0),
        ),  # 1 producer, 4 first, 1 first
        ({"first": 4, "second_invaders": 1, "third_invaders": 2}, (0, 0, 0, 0), (0, 2)),
        ({"producer": 9, "third_invaders": 1}, (9, 0, 0, 0), (0, 0)),
        ({"producer": 2, "second": 1, "second_invaders": 1}, (0, 0, 0, 0), (1, 0)),  # before the residents
    ],
)
def test_invaders_eat(before, species, invaders):
    position = Position().put(**before).end_round()
    assert (position.species(), position.invaders(), position.scores()) == (species, invaders, [0])


def test_a_pair_eats_an_invader_and_returns_nothing():
    position = Position().put(producer=6, second=3, second_invaders=2).to_feeding_choice()
    assert position.legal() == ["eat_invaders 0", "eat_invaders 1"]
    assert (position.do("eat_invaders 1").species(), position.invaders()) == ((2, 0, 3, 0), (1, 0))


def test_the_third_order_eats_its_invaders_too():
    position = Position().put(first=1, third=2, third_invaders=1).to_feeding_choice().do("eat_invaders 1")
    assert (position.species(), position.invaders()) == ((0, 0, 0, 2), (0, 0))


def test_invaders_can_be_eaten_only_by_an_order_that_outnumbers_them():
    position = Position().put(producer=4, second=2, second_invaders=2).to_feeding_choice()
    assert (position.view.turn, position.species(), position.invaders()) == (2, (0, 0, 0, 0), (2, 0))


def test_counts_stop_at_the_ceiling_and_the_outcome_says_so():
    position = Position("income=9999 rounds=2")
    assert position.finish().capped and position.species() == (9999, 0, 0, 0)
    assert not Position("income=4999 rounds=2").finish().capped


def test_points_and_carrying_over():
    position = Position("income=5 points.producer=10").put(first=5, second=1, third=1).end_round()
    assert (position.species(), position.scores()) == ((4, 2, 1, 1), [40 + 2 + 2 + 3])
    assert position.to_breeding().species() == (9, 2, 1, 1)


def test_a_rule_file_may_override_one_board():
    position = Position(
        "income=5 boards.andean.income=2 boards.amazon.points.producer=1", players=3
    ).end_round()
    assert [position.species(seat)[0] for seat in range(3)] == [5, 2, 5]
    assert position.scores() == [0, 0, 5]


@pytest.mark.parametrize(
    ("boards", "shares"),
    [
        ([{"score": 1}, {"producer": 9}, {}], [60, 0, 0]),
        ([{"producer": 2}, {"producer": 3}, {"producer": 4, "second_invaders": 2}], [0, 60, 0]),
        ([{"producer": 1}, {}, {"producer": 1}], [30, 0, 30]),
        ([{}, {}, {}], [20, 20, 20]),
    ],
)
def test_who_wins(boards, shares):
    position = Position("rounds=1", players=3)
    for seat, board in enumerate(boards):
        position.put(seat, **board)
    assert list(position.finish().shares)[:3] == shares


def test_rivals_breeding_and_feeding_are_hidden_until_the_step_ends():
    idle = Position(players=2).put(0, producer=4).put(1, first=4, second=1).to_breeding()
    busy = idle.fork().do("breed_second", times=2)
    assert busy.species(0) == (0, 0, 2, 0)
    assert to_bytes(idle.do("done").view) == to_bytes(busy.do("done").view)
    assert busy.do("done").view.seat == 1 and busy.species(0) == (0, 0, 2, 0)  # bred, and not yet starved
    assert busy.do("hunt 1").species(0) == (0, 0, 0, 0)


def test_in_a_sample_a_rival_whose_breeding_is_hidden_has_yet_to_breed():
    position = Position(players=2).put(0, producer=4).to_breeding().do("breed_second", "done")
    guess = position.fork()
    sample(position.view, guess.state, Stream())
    assert guess.do("done").view.seat == 0 and guess.species(0) == (4, 0, 0, 0)
    assert guess.do("breed_first", "done").species(0) == (2, 2, 0, 0)


def test_a_strategy_can_ask_what_feeding_would_leave():
    position, left = Position().put(producer=2, first=9, second=2).to_breeding(), Life()
    assert after_feeding(position.view, left) == 5 + 2 * 2
    assert (tuple(left.species), position.species()) == ((1, 5, 2, 0), (2, 9, 2, 0))
