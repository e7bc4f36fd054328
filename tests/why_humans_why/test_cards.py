"""Dealing, buying and arranging, the event decks, and luck that two variants share."""

from collections import Counter

from simcore.games.why_humans_why import machine
from simcore.games.why_humans_why.terms import NO_CARD
from tests.why_humans_why.positions import Position, ability, event

ABC = [ability(name=name, cost=cost) for name, cost in (("a", 1), ("b", 2), ("c", 9))]


def blanks(count, copies=1):
    return [ability(name=f"card {row}", copies=copies) for row in range(count)]


def dealt(position):
    position.finish()
    return [position.names[line.subject] for line in position.lines("offered")]


def drawn(position):
    position.finish()
    cards = position.rules.cards("events")
    return [None if line.subject == NO_CARD else cards[line.subject].name for line in position.lines("event")]


def test_the_first_card_is_free_and_the_rest_need_their_cost():
    position = Position("cards.dealt=3 start.score=2", abilities=ABC)
    assert position.legal() == [f"take {name}" for name in position.cards("offer")]
    assert set(position.do("take c").legal()) == {"buy a", "buy b", "done"}
    assert position.do("buy a").legal() == ["done"] and position.scores() == [1]
    assert (position.do("done").cards("hand"), position.cards("offer")) == (["c", "a"], [])
    assert position.end_round().cards("offer") == ["b"] and position.legal() == ["done"]


def test_cards_far_apart_in_the_table_are_not_taken_for_copies():
    cards = [ability(name=f"card {row}", copies=int(row % 64 == 1)) for row in range(130)]
    position = Position("cards.dealt=3 cards.free=3", abilities=cards)
    names = position.cards("offer")
    assert sorted(names) == ["card 1", "card 129", "card 65"]
    assert position.legal() == [f"take {name}" for name in names]
    position.do(*position.legal(), "done")
    assert position.legal() == [*(f"activate {name}" for name in names), "done"]


def test_copies_are_one_action_on_the_oldest():
    position = Position("cards.dealt=3 cards.active=2", abilities=[ability(name="a", copies=3, rounds=3)])
    assert position.legal() == ["take a"]
    position.do("take a", "buy a", "buy a", "done")
    assert position.legal() == ["activate a", "done"]
    position.do("activate a").end_round().do("done", "activate a", "discard_active a")
    assert position.view.boards[0].active[0].last_round == 4


def test_arranging():
    position = Position("cards.dealt=4 cards.free=4 cards.active=1 cards.hand=2", abilities=blanks(4))
    one, two, three, four = position.cards("offer")
    position.do(*(f"take {name}" for name in (one, two, three, four)), "done")
    assert position.legal() == [
        f"{verb} {name}" for verb in ("activate", "discard_hand") for name in (one, two, three, four)
    ]
    position.do(f"activate {two}")
    assert position.legal() == [
        f"discard_active {two}",
        *(f"discard_hand {name}" for name in (one, three, four)),
    ]
    assert position.do(f"discard_hand {one}").legal() == [f"discard_active {two}", "done"]
    assert position.do(f"discard_active {two}").legal() == [f"activate {three}", f"activate {four}", "done"]


def test_only_active_cards_act_and_one_stays_while_nothing_could_replace_it():
    position = Position("cards.dealt=1 cards.active=1", abilities=[ability("points 1")]).do("take points 1")
    assert position.end_round().scores() == [0] and not machine.holds(position.view, 0, 0)
    assert position.do("done", "activate points 1").legal() == ["done"]
    assert position.end_round().scores() == [1] and machine.holds(position.view, 0, 0)


def test_a_short_deck_deals_fewer_and_then_its_discards():
    position = Position("cards.dealt=3", players=3, abilities=blanks(4))
    assert [len(position.cards("offer", seat)) for seat in range(3)] == [3, 1, 0]
    assert [len(position.end_round().cards("offer", 0)), len(position.cards("offer", 1))] == [2, 0]


def test_a_barred_card_is_never_taken_or_bought():
    position = Position("cards.dealt=3 start.score=99", abilities=ABC, barred="a")
    assert set(position.legal()) == {"take b", "take c"}
    assert position.do("take b").legal() == ["buy c", "done"]
    assert Position("cards.dealt=3", abilities=ABC[:1], barred="a").legal() == ["done"]


def test_events_come_once_from_the_deck_of_their_round():
    events = [event(name=f"early {row}") for row in range(3)]
    events += [event(name=f"late {row}", deck="late") for row in range(5)]
    names = drawn(Position("rounds=10", events=events))
    assert sorted(names[:3]) + sorted(names[4:9]) == [card.name for card in events]
    assert names[3] is names[9] is None


def test_every_order_of_the_deck_and_every_event_is_as_likely():
    position = Position("cards.dealt=3", abilities=ABC, events=[event(name=name) for name in "xyz"])
    orders, events = Counter(), Counter()
    for seed in range(600):
        position.state.luck[0] = position.state.luck[1] = seed
        position.state.log.count = 0
        position.restart()
        orders[tuple(position.cards("offer"))] += 1
        events[position.view.event] += 1
    assert len(orders) == 6 and all(70 < count < 130 for count in orders.values())
    assert len(events) == 3 and all(160 < count < 240 for count in events.values())


def test_a_new_row_or_more_copies_leave_the_other_cards_in_order():
    changes, cards = "cards.dealt=12 cards.free=0 rounds=20", blanks(200)
    before = dealt(Position(changes, abilities=cards))[:200]
    after = dealt(Position(changes, abilities=[ability(name="new", copies=9), *reversed(cards)]))[:209]
    assert before == [name for name in after if name != "new"] != sorted(before)


def test_one_card_fewer_in_the_discards_leaves_the_next_shuffle_in_order():
    position = Position("cards.dealt=12 cards.free=0", abilities=blanks(12))
    first, kept = position.cards("offer"), position.cards("offer")[0]
    buyer = position.fork().do(f"buy {kept}").end_round()
    second = position.end_round().cards("offer")
    assert buyer.cards("offer") == [name for name in second if name != kept] and second != first


def test_abilities_and_events_have_luck_of_their_own():
    events = [event(name=f"event {row}") for row in range(6)]
    alone = drawn(Position(events=events))
    assert alone == drawn(Position("cards.dealt=3", abilities=blanks(9), events=events[::-1]))
    assert alone != drawn(Position(events=events, seed=1))


def test_the_case_spacing_and_accent_form_of_names_change_no_luck():
    def luck(spell):
        names = [spell(f"Río grande {row}") for row in range(9)]
        cards, events = [ability(name=name) for name in names], [event(name=name) for name in names]
        position = Position("cards.dealt=3", abilities=cards, events=events)
        position.finish()
        return [line.subject for line in position.lines("offered", "event")]

    assert luck(str) == luck(str.upper) == luck(str.lower) == luck(lambda name: name.replace("í", "i\u0301"))
    assert luck(str) == luck(lambda name: f" {name.replace(' ', '  ')} ") != luck(lambda name: f"{name}s")
