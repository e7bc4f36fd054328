import pytest

from simcore import InputError
from simcore.games.evolution.game import GAME
from simcore.games.evolution.turn import start
from simcore.inputs.rules import load_rules
from simcore.kit.evolution import State, score


def set_up(*changes):
    state = State()
    state.view.players = 3
    start(state, GAME.pack(load_rules(GAME, None, [f"head_start.{each}" for each in changes]), 3))
    return state


def starts(state):
    view = state.view
    return [(view.seats[seat].cards, view.seats[seat].species_count, score(view, seat)) for seat in range(3)]


def test_each_seat_may_start_with_more_or_less():
    state = set_up("seat_0.cards=-2", "seat_1.species=1", "seat_2.points=3", "seat_2.species=-1")
    assert starts(state) == [(5, 3, 6), (7, 4, 8), (7, 2, 7)]
    assert state.view.main_deck == 90 - 19 - 9


def test_a_head_start_leaves_the_usual_cards_as_they_were():
    usual, ahead = set_up(), set_up("seat_0.cards=2", "seat_0.species=1")
    assert [list(deck.rows[:7]) for deck in usual.decks] == [list(deck.rows[:7]) for deck in ahead.decks]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("seat_1.cards=-8", "The least is -7"),
        ("seat_1.species=-3", "The least is -2"),
        ("seat_1.cards=61", r"need 91 .*\+61 by head starts"),
    ],
)
def test_a_start_that_cannot_be_dealt_is_refused(change, said):
    with pytest.raises(InputError, match=said):
        set_up(change)
