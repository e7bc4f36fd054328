import pytest

from simcore.engine.records import to_bytes
from simcore.games.why_humans_why import interventions as change
from simcore.games.why_humans_why.terms import NO_CARD
from tests.why_humans_why.conformance import invariants
from tests.why_humans_why.positions import Position, ability, event

EVENTS = [event(f"points {points}") for points in (1, 10, 100, 1000)]


def offering(text="points 2", changes="", **columns):
    return Position(f"cards.dealt=3 {changes}", abilities=[ability(text, "card", 50, copies=30, **columns)])


def forks(position, price=0):
    taken, passed = position.fork(), position.fork()
    change.take_offer(taken.state, 0, price)
    change.pass_offer(passed.state, 0)
    return taken, passed


@pytest.mark.parametrize(("turn", "worth"), [(1, 14), (4, 8), (7, 2)])
def test_two_points_a_round_are_worth_what_is_left_of_the_game(turn, worth):
    taken, passed = forks(offering().end_round(turn - 1))
    assert taken.finish().scores[0] - passed.finish().scores[0] == worth
    invariants(taken.state)
    invariants(passed.state)


def test_each_player_has_one_untouched_offer_a_round_even_with_nothing_to_afford():
    position, seen = Position("cards.dealt=1", players=3, abilities=[ability(cost=9, copies=30)]), []

    def watch():
        seen.extend([(position.view.turn, position.view.seat)] * change.is_untouched_offer(position.view))
        return True

    position.idle_while(watch)
    assert seen == [(turn, seat) for turn in range(1, 8) for seat in range(3)]


def test_the_price_is_paid_and_no_further_copy_can_be_bought():
    position = offering(changes="start.score=200").end_round()
    assert position.legal() == ["buy card", "done"]
    taken, passed = forks(position, 7)
    assert (taken.scores(), passed.scores()) == ([193], [200])
    assert taken.legal() == passed.legal() == ["done"]
    assert taken.end_round().legal() == ["buy card", "done"]
    with pytest.raises(ValueError, match="afford"):
        forks(position, 201)


def test_the_other_cards_stay_on_offer_at_their_price():
    cards = [ability("card_cost -5", cost=9), ability(name="other", cost=5)]
    taken, passed = forks(Position("cards.dealt=2 cards.free=0 start.score=5", abilities=cards))
    assert taken.legal() == passed.legal() == ["buy other", "done"]
    assert taken.do("buy other").scores() == [0]
    assert taken.do("done").cards("active") == ["card_cost -5"]


def test_the_other_copys_free_pick_is_a_blank():
    taken, passed = forks(offering())
    assert (taken.do("done").cards("active"), passed.do("done").cards("active")) == (["card"], ["blank"])


def test_full_slots_are_left_to_the_player():
    taken, _ = forks(offering(changes="cards.active=1 cards.free=0").give("blank").end_round())
    assert taken.do("done").legal() == ["discard_active blank", "done"] and taken.cards("hand") == ["card"]


def test_a_gift_changes_no_deal_and_leaves_the_game_when_it_is_spent():
    position = offering(changes="cards.free=0", rounds=2)
    gifted = position.fork().give("card", "card")
    assert gifted.finish().scores[0] - position.finish().scores[0] == 8
    assert to_bytes(gifted.view.discards) == to_bytes(position.view.discards)


def test_a_muted_event_is_drawn_and_does_nothing():
    for turn in range(1, 5):
        position = Position(events=EVENTS)
        muted, row = position.fork(), change.event_of_round(position.state, turn)
        change.mute_event(muted.state, turn)
        if turn == 1:
            muted.restart()
        assert position.finish().scores[0] - muted.finish().scores[0] == 10**row
        assert (muted.lines("event")[turn - 1 - (turn > 1)].subject, muted.scores()) == (
            row,
            [1111 - 10**row],
        )


@pytest.mark.parametrize("seed", range(4))
def test_every_rounds_event_is_foretold(seed):
    position = Position(events=EVENTS, seed=seed)
    foretold = [change.event_of_round(position.state, turn) for turn in range(1, 8)]
    assert position.finish().scores[0] == 1111
    assert [line.subject for line in position.lines("event")] == foretold
    assert foretold[4:] == [NO_CARD] * 3
