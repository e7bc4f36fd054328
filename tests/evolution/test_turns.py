"""Set-up, climate, the draw, the end of the game and the score."""

from collections import Counter

import pytest

from simcore.engine.contract import WHOLE_WIN
from simcore.games.evolution.climate import roll_tokens
from simcore.games.evolution.game import GAME
from simcore.games.evolution.rules import FOOD, PARASITES, SHELTERS
from simcore.games.evolution.state import CLIMATE_LUCK, TIE_LUCK
from simcore.games.evolution.turn import start
from simcore.inputs.rules import load_rules
from simcore.kit import derive
from simcore.kit.evolution import State
from tests.evolution.position import Position, feeding


def started(players, *changes):
    state = State()
    state.view.players = players
    start(state, GAME.pack(load_rules(GAME, None, changes), players))
    return state.view


def test_set_up():
    view = started(3)
    assert [(seat.cards, seat.species_count) for seat in view.seats[:3]] == [(7, 3)] * 3
    assert (view.main_deck, view.seat, view.turn, view.reveal_count, view.last_turn) == (60, 0, 1, 0, False)


def test_a_deck_that_the_set_up_empties_makes_the_first_turn_the_last():
    assert started(3, "starting_cards=27").last_turn


def rolls(players, token, *changes, count=1500):
    state = Position(["-"] * players, rules=changes).state
    found = []
    for game in range(count):
        state.luck[CLIMATE_LUCK] = derive(0, game)
        found.append(roll_tokens(state, token))
    return found


@pytest.mark.parametrize(
    ("players", "token", "low", "high"),
    [(2, FOOD, 2, 12), (3, FOOD, 3, 18), (4, FOOD, 7, 22), (2, SHELTERS, 1, 6), (4, PARASITES, 1, 6)],
)
def test_the_dice_table(players, token, low, high):
    found = rolls(players, token)
    assert (min(found), max(found)) == (low, high)
    assert sum(found) / len(found) == pytest.approx((low + high) / 2, abs=0.25)


def test_one_more_die_leaves_the_others_alone():
    pairs = zip(rolls(2, FOOD, "climate.two.food=3d6", count=99), rolls(2, FOOD, count=99), strict=True)
    assert {more - fewer for more, fewer in pairs} == {1, 2, 3, 4, 5, 6}
    assert rolls(2, SHELTERS, "climate.two.food=3d6", count=99) == rolls(2, SHELTERS, count=99)


def test_a_roll_is_never_negative():
    assert min(rolls(2, FOOD, "climate.extra_food=-9", count=99)) == 0


def fed(**options):
    """A ends with two animals, B with one, and C with nothing."""
    return feeding("- x2", "-", "", food=3, **options).play("eat A1", "eat B1", "pass", "eat A1")


def test_the_draw_is_animals_plus_two_or_ten_for_a_fresh_start():
    table = fed()
    assert [table.player(seat).cards for seat in "ABC"] == [4, 3, 10]
    assert (table.turn_of, table.view.first_player, table.view.last_turn) == ("B", 1, False)


def test_a_player_with_cards_but_no_animals_draws_two_to_the_bottom():
    assert fed(decks=["", "", "running"]).deck("C") == "running sharp_vision sharp_vision"


def test_a_short_deck_is_dealt_one_at_a_time_and_the_next_turn_is_the_last():
    table = fed(main_deck=5)
    assert [table.player(seat).cards for seat in "ABC"] == [2, 2, 1]
    assert (table.view.last_turn, table.view.over) == (True, False)


def test_the_game_ends_after_the_last_turns_extinction():
    table = feeding("carnivore running x2 | -", "- x2", last_turn=True, main_deck=0)
    table.play("attack A1 B1", "pass", "attack A1 B1").end_feeding()
    outcome = table.outcome()
    assert (table.view.over, table.view.turn, outcome.capped) == (True, 1, False)
    assert (list(outcome.scores[:2]), list(outcome.shares[:2])) == ([2 * 2 + 2 + 1, 0], [WHOLE_WIN, 0])


def test_a_tie_goes_to_the_larger_discard_pile():
    table = Position(["- x2", "- x2", "-"])
    table.player("B").discards, table.player("C").discards = 1, 9
    assert list(table.outcome().shares[:3]) == [0, WHOLE_WIN, 0]


def test_then_to_a_fair_die():
    table, wins = Position(["-", "-", "-"]), Counter()
    for game in range(600):
        table.state.luck[TIE_LUCK] = derive(0, game)
        wins[list(table.outcome().shares).index(WHOLE_WIN)] += 1
    assert all(165 < wins[seat] < 235 for seat in range(3))


def test_the_turn_limit_ends_a_game_and_says_so():
    table = feeding("-", "-", rules="most_turns=2", decks=["running"] * 2).end_feeding().play("pass", "pass")
    assert table.view.over
    assert (table.view.turn, table.outcome().capped) == (2, True)
