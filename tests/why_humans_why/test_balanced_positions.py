"""`balanced`, asked in plain Python."""

from types import SimpleNamespace

import pytest

from simcore.engine.random import Stream
from simcore.games.why_humans_why import machine
from simcore.games.why_humans_why.terms import BREEDING
from simcore.inputs.strategies import load_strategy
from tests.why_humans_why.positions import ACTIONS, Position, ability, event


def play(position, going=lambda view: True):
    """`balanced` takes every seat. Returns its moves, as (step, seat, action)."""
    balanced, view, rng, made = load_strategy("why-humans-why", "balanced"), position.view, Stream(), []
    weights = SimpleNamespace(**{name: weight.value for name, weight in balanced.weights.items()})
    memories = [balanced.memory() for _ in range(view.players)]
    while not view.over and going(view):
        actions = ACTIONS[: machine.legal(view, ACTIONS)]
        action = (
            actions[0] if len(actions) == 1 else balanced(view, actions, weights, rng, memories[view.seat])
        )
        made.append((view.step, view.seat, action))
        machine.apply(position.state, action)
    assert rng.drawn == 0, "it is deterministic"
    return made


def test_it_keeps_a_good_card_rather_than_starve_a_rival_twice():
    cards = [ability("points 1"), ability("income -5", "blockade", target="others", copies=2)]
    position = Position("income=5 cards.active=2", players=2, abilities=cards)
    position.give("points 1", "blockade", "blockade").view.promised = 1  # it arranges the blockades itself
    play(position, lambda view: view.seat == 0)
    assert position.cards("active") == ["points 1", "blockade"]


def test_among_real_cards_blanks_change_neither_its_breeding_nor_its_feeding():
    def husbandry(blank_event, *blank_card):
        cards = [ability("refund 1", rounds=2), ability("ration first -1", target="all"), ability()]
        events = [event("invader second 1", deck="late"), *blank_event]
        position = Position("income=5 rounds=4 early_rounds=2", players=2, abilities=cards, events=events)
        moves = play(position.give("refund 1", "ration first -1", *blank_card))
        return [move for move in moves if move[0] >= BREEDING]

    plain = husbandry([])
    assert plain == husbandry([event(rounds=9)], "none") and len(plain) > 2 * 4


@pytest.mark.parametrize(("when", "score"), [("before_feeding", 8), ("start", 9)])
def test_it_pays_nothing_for_a_cull_that_would_end_before_its_moment(when, score):
    cards = [ability("cull 4", cost=1, target="others", rounds=1, when=when)]
    position = Position("income=5 cards.dealt=1 cards.free=0 start.score=9", players=2, abilities=cards)
    play(position, lambda view: view.seat == 0)
    assert position.scores()[0] == score
