"""The rules and the two plain bots, from positions that are laid out card by card."""

from collections import Counter
from types import SimpleNamespace

import pytest

import simcore
from simcore.kit import Outcome, Row, Stream, make_action, subject_of
from tests.deckbuilder.conformance import GAME


class Position:
    """Seat 0 has drawn `hand` and has `deck` face down. What else it owns is in its discard pile."""

    def __init__(self, hand, deck="", discards="", players=2, **changes):
        rule_set = simcore.load_rules(GAME, changes=changes)
        self.machine, self.names = rule_set.game.machine, rule_set.game.items(rule_set)
        self.code = code = SimpleNamespace(**self.machine.start.__globals__)
        self.state, self.packed = code.State(), rule_set.game.pack(rule_set, players)
        self.view = view = self.state.view
        view.players = players
        for seat in range(players):
            view.barred[seat] = -1
        code.start(self.state, self.packed)
        self.lay(hand, owned=f"{hand} {deck} {discards}")
        view.turn = 0
        self.packed.hand = len(hand.split())
        code.begin_turn(self.state, 0)
        self.packed.hand = 5
        self.lay(deck, owned=f"{hand} {deck} {discards}")

    def lay(self, deck, owned):
        for card, name in enumerate(self.names):
            self.state.decks[0][card] = deck.split().count(name)
            self.view.owned[0][card] = owned.split().count(name)
        self.view.deck_size[0] = len(deck.split())

    def legal(self):
        actions = Row(int, self.machine.most_actions)
        return actions[: self.machine.legal(self.view, actions)]

    def choices(self):
        return [self.names[subject_of(action)] for action in list(self.legal())[:-1]]

    def do(self, *names):
        for name in names:
            kind = self.code.BUY if self.view.buying else self.code.PLAY
            action = self.code.DONE if name == "done" else make_action(kind, self.names.index(name))
            assert action in self.legal()
            self.machine.apply(self.state, action)
        return self

    def pile(self, counts):
        return +Counter(dict(zip(self.names, counts, strict=False)))

    def leave(self, **supply):
        for name, count in supply.items():
            self.view.supply[self.names.index(name)] = count
            self.view.empty_piles += count == 0
        return self

    def shares(self):
        outcome = Outcome()
        assert self.view.over
        self.machine.finish(self.state, outcome)
        return list(outcome.shares[: self.view.players])


@pytest.mark.parametrize(("players", "shells", "victories"), [(2, 46, 8), (3, 39, 12), (4, 32, 12)])
def test_the_supply_and_the_first_decks(players, shells, victories):
    game = Position("Shell", players=players)
    supply = game.pile(game.view.supply)
    assert [supply[name] for name in game.names[:7]] == [shells, 40, 30, *[victories] * 3, 10]
    assert game.pile(game.view.owned[1]) == {"Shell": 7, "Sandbar": 3}


def test_treasures_buy_one_card_that_they_can_pay_for():
    game = Position("Shell Amber Sandbar Cove Sandbar")
    assert game.choices() == ["Shell", "Amber", "Sandbar", "Skiff", "Jetty", "Fishmonger"]
    game.do("Jetty")
    assert (game.view.seat, game.pile(game.view.owned[0])["Jetty"]) == (1, 1)
    assert game.pile(game.view.supply)["Jetty"] == 9 and not game.pile(game.state.decks[0])


def test_one_action_is_played_unless_it_gives_more():
    game = Position("Trawler Trawler Shell", deck="Pearl Pearl Skiff").do("Trawler")
    assert (game.view.buying, game.view.coins) == (True, 7)
    game = Position("Jetty Trawler Fishmonger", deck="Amber " * 5).do("Jetty", "Trawler", "Fishmonger")
    assert (game.view.coins, game.view.buys, game.view.deck_size[0]) == (10, 2, 1)
    assert "Pearl" not in game.do("Pearl").choices() and game.do("Trawler").view.seat == 1


def test_an_action_need_not_be_played():
    game = Position("Trawler Amber", deck="Pearl").do("done")
    assert (game.view.seat, game.view.buying, game.view.coins) == (0, True, 2)


def test_only_the_discards_are_shuffled_and_only_when_the_deck_runs_out():
    game = Position("Trawler Shell", deck="Cove", discards="Pearl Pearl Pearl").do("Trawler")
    assert game.pile(game.view.hand) == {"Shell": 1, "Cove": 1, "Pearl": 2}
    assert game.pile(game.state.decks[0]) == {"Pearl": 1}
    game = Position("Trawler Shell", discards="Amber").do("Trawler")
    assert game.pile(game.view.hand) == {"Shell": 1, "Amber": 1}


def test_the_game_ends_after_the_turn_that_takes_the_last_best_victory_card():
    game = Position("Fishmonger Pearl Pearl Amber").leave(Archipelago=1).do("Fishmonger", "Archipelago")
    assert not game.view.over
    assert game.do("Sandbar").shares() == [60, 0]


def test_the_third_empty_pile_ends_it():
    assert not Position("Amber").leave(Jetty=0, Skiff=1).do("Skiff").view.over
    assert Position("Amber").leave(Jetty=0, Cove=0, Skiff=1).do("Skiff").shares() == [0, 60]


def test_a_tie_goes_to_the_fewest_turns_and_is_then_shared():
    assert Position("Cove Amber", players=3).leave(Jetty=0, Cove=0, Skiff=1).do("Skiff").shares() == [
        0,
        30,
        30,
    ]
    assert Position("Cove", most_rounds=1).do("done", "done").shares() == [30, 30]


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("money", "done done Amber Amber Amber Pearl Pearl Archipelago Archipelago"),
        ("money_draw", "done done Amber Trawler Amber Pearl Pearl Archipelago Archipelago"),
    ],
)
def test_what_the_plain_bots_buy_with_one_to_nine_coins(name, wanted):
    bot = simcore.load_strategy(GAME, name)

    def choice(game):
        action = bot.function(game.view, list(game.legal()), None, Stream(), bot.memory())
        return "done" if action == game.code.DONE else game.names[subject_of(action)]

    assert [choice(Position("Shell " * coins)) for coins in range(1, 10)] == wanted.split()
    assert choice(Position("Pearl Pearl").leave(Pearl=0)) == "Amber"
    assert choice(Position("Trawler Shell")) == "Trawler"


def test_a_barred_card_is_not_for_sale_and_only_a_bought_one_is_held():
    game = Position("Shell Shell Shell", deck="Shell " * 4)
    game.view.barred[0] = 0
    assert game.view.coins == 3 and game.choices()[0] == "Amber"
    game.do("Amber")
    assert [game.machine.holds(game.view, 0, card) for card in range(3)] == [False, True, False]
