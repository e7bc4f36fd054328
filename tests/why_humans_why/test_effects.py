"""Each effect and each column. Species are shown as (producers, first, second, third)."""

import pytest

from simcore.engine.native.build import compiled
from simcore.kit import why_humans_why as kit
from simcore.kit.why_humans_why import active_limit, breeding_prices, rations
from tests.why_humans_why.positions import Position, ability, event

FED = "free_meals 99"
TEN_EACH = {"producer": 10, "first": 10, "second": 10, "third": 10}


def having(*texts, changes="", players=1, **columns):
    """Seat 0 has these cards active. The columns are the first card's."""
    cards = [ability(text, f"card {place}", **({} if place else columns)) for place, text in enumerate(texts)]
    position = Position(changes, players=players, abilities=cards)
    return position.give(*(card.name for card in cards))


@pytest.mark.parametrize(
    ("texts", "species"),
    [
        (["income 2"], (7, 0, 0, 0)),
        (["income first 1, income second 2, income third 3"], (5, 1, 2, 3)),
        (["income -9, income first -1"], (0, 0, 0, 0)),
        (["income -9", "income 6"], (2, 0, 0, 0)),  # they add up before the floor
    ],
)
def test_income(texts, species):
    assert having(*texts, changes="income=5").to_breeding().species() == species


def test_points():
    assert having("points 2").end_round(3).scores() == [6]
    assert having("points -5").put(score=3).end_round().scores() == [0]


@pytest.mark.parametrize(
    ("text", "more"), [("score 1", 30), ("score producer 2", 20), ("score third -4", -40)]
)
def test_score(text, more):
    assert having(text, FED).put(**TEN_EACH).end_round().scores() == [60 + more]


@pytest.mark.parametrize(("effect", "read"), [("ration", rations), ("breeding", breeding_prices)])
@pytest.mark.parametrize(
    ("text", "prices"),
    [
        ("1", (1, 3, 6, 4)),
        ("-1", (3, 1, 2, 2)),
        ("5", (1, 7, 14, 8)),
        ("-5", (7, 1, 1, 1)),
        ("second 1", (2, 3, 6, 3)),
    ],
)
def test_prices_change(effect, read, text, prices):
    board = having(f"{effect} {text}").to_breeding().view.boards[0]
    assert read(board) == prices
    assert (breeding_prices if read is rations else rations)(board) == (2, 2, 4, 3)


def test_each_place_in_the_prices_has_its_name():
    printed = {"first_per_producer": 5, "second_in_producers": 6, "second_in_first": 7, "third_in_first": 8}
    changes = " ".join(f"rations.{name}={price}" for name, price in printed.items())
    board = having(changes=changes).view.boards[0]
    assert {name: rations(board)[getattr(kit, name.upper())] for name in printed} == printed


def mixes_prices_with_tuples(board: kit.Board, hungry: bool) -> int:
    prices = (0, 0, 0, 0)
    if hungry:
        prices = rations(board)
    return (prices + breeding_prices(board))[2]


def test_a_compiled_strategy_may_mix_prices_with_its_own_tuples():
    board, mixed = having().view.boards[0], compiled(mixes_prices_with_tuples)
    assert (mixed(board, True), mixed(board, False)) == (4, 0)


def test_a_changed_ration_is_eaten_and_returned_but_is_not_an_invaders():
    position = having("ration second 1").put(producer=9, second=3, second_invaders=1).end_round()
    assert position.species() == (7, 0, 2, 0)


def test_a_changed_breeding_cost_is_paid():
    position = having("breeding -1").put(producer=2).to_breeding()
    assert position.do("breed_first", "breed_second", "breed_third").species() == (0, 1, 1, 1)


def test_free_meals():
    assert having("free_meals 2").put(first=3, second=3, third=1).end_round().species() == (0, 2, 2, 1)
    assert having("free_meals second 1, refund 1").put(producer=2, second=2).end_round().species() == (
        3,
        0,
        2,
        0,
    )


def test_animals_fed_for_nothing_outnumber_invaders_but_eat_none():
    position = having("free_meals second 2").put(producer=9, second=4, second_invaders=3).to_feeding_choice()
    assert position.legal() == ["eat_invaders 0", "eat_invaders 1"]


def test_no_breeding():
    assert having("no_breeding").put(**TEN_EACH).to_breeding().legal() == ["done"]
    assert having("no_breeding second").put(**TEN_EACH).to_breeding().legal() == [
        "breed_first",
        "breed_third",
        "done",
    ]


@pytest.mark.parametrize(("amount", "producers"), [(1, 6), (-1, 2), (-5, 0)])
def test_refund(amount, producers):
    assert having(f"refund {amount}").put(producer=4, second=2).end_round().species() == (producers, 0, 2, 0)


@pytest.mark.parametrize(
    ("text", "species"),
    [
        ("cull 3", (7, 7, 7, 7)),
        ("cull second 99", (10, 10, 0, 10)),
        ("cull_percent 29", (8, 8, 8, 8)),
        ("cull_percent first 100", (10, 0, 10, 10)),
        ("cull 3, shield 2", (9, 9, 9, 9)),
        ("cull 3, cull 3, shield third 2", (4, 4, 4, 8)),  # against each cull
        ("cull 1, shield 5", (10, 10, 10, 10)),
        ("cull_percent 50, shield 2", (7, 7, 7, 7)),  # a percentage becomes units first
    ],
)
def test_culls_and_shields(text, species):
    assert having(text, FED).put(**TEN_EACH).end_round().species() == species


def test_culls_spare_invaders():
    assert having("cull 5").put(producer=7, second_invaders=1).end_round().invaders() == (1, 0)


def test_culls_act_one_by_one_events_first_then_by_seat_and_oldest_first():
    cards = [ability("cull producer 4"), ability("cull_percent producer 50")]
    cards.append(ability("cull_percent producer 75", target="others"))
    position = Position(players=2, abilities=cards, events=[event("cull_percent 20", when="before_feeding")])
    position.put(producer=100).give(cards[0].name, cards[1].name).do("done", "done").give(cards[2].name)
    assert [line.amount for line in position.end_round().lines("culled")] == [20, 4, 38, 28]


@pytest.mark.parametrize(("text", "invaders"), [("invader 2", (2, 2)), ("invader third 1", (0, 1))])
def test_invaders_arrive_and_stay(text, invaders):
    position = Position("start.producer=50 start.first=20", events=[event(text)])
    assert position.invaders() == position.end_round(2).invaders() == invaders


def test_repel_acts_after_invaders_arrive_and_before_they_eat():
    position = having("invader second 3, repel 2").put(producer=10, third_invaders=1).end_round()
    assert (position.species(), position.invaders()) == ((8, 0, 0, 0), (1, 0))


def test_slots():
    position = having("slots 2", "none", "none", "none", "none", "none").to_breeding()
    assert (len(position.cards("active")), position.cards("hand")) == (5, ["card 5"])
    assert active_limit(Position(events=[event("slots -9")]).view.boards[0]) == 0


def test_fewer_slots_force_discards():
    position = having("none", "none", "slots -1").do("done")
    assert position.legal() == ["discard_active card 0", "discard_active card 1", "discard_active card 2"]
    assert position.do("discard_active card 0").legal() == ["done"]


@pytest.mark.parametrize(("amount", "left"), [(2, 4), (-3, 9), (-9, 10)])
def test_card_cost(amount, left):
    cards, events = [ability(cost=4)], [event(f"card_cost {amount}")]
    position = Position("cards.dealt=1 cards.free=0 start.score=10", abilities=cards, events=events)
    assert position.do("buy none").scores() == [left]


@pytest.mark.parametrize("text", ["none", ""])
def test_a_blank_or_unmodelled_card_fills_a_slot_and_does_nothing(text):
    position = having(text).put(producer=4, second=2).end_round()
    assert (position.cards("active"), position.species(), position.scores()) == (
        ["card 0"],
        (4, 0, 2, 0),
        [4],
    )


@pytest.mark.parametrize(
    ("when", "at_breeding", "after"),
    [
        (None, 4, (4, 0, 2, 0)),
        ("start", 4, (4, 0, 2, 0)),
        ("before_feeding", 4, (2, 0, 1, 0)),
        ("after_feeding", 4, (2, 0, 2, 0)),
    ],
)
def test_when_of_an_event(when, at_breeding, after):
    position = Position("income=4 start.second=2", events=[event("cull producer 2", when=when)])
    assert position.to_breeding().species()[0] == at_breeding
    assert position.end_round().species() == after


def test_when_of_an_ability():
    assert having("cull producer 2").put(producer=4, second=2).end_round().species() == (2, 0, 1, 0)
    position = having("cull producer 2", when="start").put(producer=9).end_round()
    assert [(line.turn, line.amount) for line in position.lines("culled")] == [(2, 2)]


def test_rounds():
    position = having("points 1", rounds=2).end_round()
    assert position.cards("active") == ["card 0"]
    assert position.end_round().cards("active") == [] and position.finish().scores[0] == 2
    assert Position(events=[event("points 1")]).finish().scores[0] == 1
    assert Position(events=[event("points 1", rounds=3)]).finish().scores[0] == 3


def test_rounds_count_from_activation():
    position = Position("cards.dealt=1", abilities=[ability("points 1", rounds=2)]).do("take points 1")
    assert position.end_round(3).do("done", "activate points 1").finish().scores[0] == 2


@pytest.mark.parametrize(
    ("columns", "scores"),
    [
        ({}, [1, 0, 0]),
        ({"target": "self"}, [1, 0, 0]),
        ({"target": "others"}, [0, 1, 1]),
        ({"target": "all"}, [1, 1, 1]),
        ({"board": "marine"}, [1, 0, 0]),
        ({"board": "andean"}, [0, 0, 0]),
        ({"board": "amazon", "target": "others"}, [0, 0, 1]),
    ],
)
def test_target_and_board(columns, scores):
    assert having("points 1", players=3, **columns).end_round().scores() == scores


def test_an_event_for_one_board():
    assert Position(players=3, events=[event("points 1", board="andean")]).end_round().scores() == [0, 1, 0]


@pytest.mark.parametrize(
    ("condition", "rounds"),
    [
        ("round>=6", [6, 7]),
        ("round > 6", [7]),
        ("round<=2", [1, 2]),
        ("round<2", [1]),
        ("round=3", [3]),
        ("round!=3", [1, 2, 4, 5, 6, 7]),
        ("score<3", [1, 2, 3]),
        ("producer>=5", [6, 7]),
        ("Productores ≥ 5", [6, 7]),
    ],
)
def test_if(condition, rounds):
    position = having("points 1", changes="income=1", condition=condition)
    position.finish()
    assert [line.turn for line in position.lines("card_points")] == rounds


def test_a_condition_is_tested_on_each_board_before_the_event():
    events = [event("cull second 9, points 5", condition="second>=3")]
    position = Position("start.second=2 boards.andean.start.second=3", players=2, events=events)
    assert [position.species(seat)[2] for seat in range(2)] == [2, 0]
    assert position.end_round().scores() == [0, 5]
