"""The PettingZoo environment passes PettingZoo's own tests, and is the game that `new_game` plays."""

import random
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import simcore
from simcore.engine.actions import kind_of, subject_of, target_of
from tests.deckbuilder.conformance import GAME as DECKBUILDER

WHY = "why-humans-why"
GAMES = [WHY, DECKBUILDER]  # one for each way of seeing. Evolution's is the second, and slow to compile


@pytest.mark.filterwarnings(
    "ignore::UserWarning:pettingzoo"
)  # on dict observations, and empty masks at the end
@pytest.mark.parametrize("strategies", [None, {0: "balanced"}], ids=["agents", "with a strategy"])
@pytest.mark.parametrize("name", GAMES)
def test_it_passes_pettingzoos_tests(name, strategies):
    api_test(simcore.environment(name, strategies=strategies), num_cycles=1_000)
    seed_test(lambda: simcore.environment(name, strategies=strategies))


@pytest.mark.parametrize("name", GAMES)
def test_it_is_the_game_of_that_seed_and_index(name):
    env, game, rng = simcore.environment(name), simcore.new_game(name, seed=3, index=1), random.Random(0)
    env.reset(seed=3)
    env.reset()
    rewards, positions = {}, set()
    for agent in env.agent_iter():
        seen, rewards[agent], ended, _, info = env.last()
        if ended:
            assert info["score"] == game.scores[int(agent[-1])]
            env.step(None)
            continue
        legal = game.legal()
        assert agent == f"player_{game.seat}" and seen["action_mask"].sum() == len(legal)
        parts = [[kind_of(each), subject_of(each), target_of(each)] for each in legal]
        assert seen["actions"][: len(legal)].tolist() == parts
        assert name == WHY or seen["action_amounts"][: len(legal)].any(axis=1).all()
        other = env.observe(f"player_{(game.seat + 1) % 3}")
        assert not other["action_mask"].any() and other["observation"].sum() == 1
        positions.add(seen["observation"].tobytes())
        env.step(place := rng.randrange(len(legal)))
        game.step(legal[place])
    assert game.over and [rewards[agent] for agent in env.possible_agents] == game.win_shares
    assert len(positions) > 20


def test_the_features_are_the_sights():
    env = simcore.environment(DECKBUILDER)
    env.reset(seed=0)
    seen, sizes = env.last()[0], [values * groups for values, groups in env.features.values()]
    first = dict(zip(env.features, np.cumsum([1, *sizes]), strict=False))
    coins = seen["observation"][first["coins"] :][:17]
    assert coins.tolist() == np.eye(17)[env.game.view.coins].tolist()
    for place, action in enumerate(env.game.legal()[:-1]):
        cards = [
            row - first["card"] for row in seen["action_features"][place] if 0 <= row - first["card"] < 40
        ]
        assert cards == [subject_of(action)]


def test_a_long_list_is_thinned_and_an_illegal_place_refused():
    env = simcore.environment(DECKBUILDER, most_actions=2)
    env.reset(seed=0)
    (seen, *_, info), legal = env.last(), env.game.legal()
    assert seen["actions"][:, 0].tolist() == [kind_of(legal[0]), kind_of(legal[-1])]
    assert info["left_out"] == len(legal) - 2 > 0
    for place in (2, -1, None, 0.5):
        with pytest.raises(simcore.InputError, match="allows 0 to 1"):
            env.step(place)


def test_a_solo_game_rewards_its_score():
    env = simcore.environment(WHY, players=1, render_mode="ansi")
    env.reset()
    while not env.terminations["player_0"]:
        env.step(0)
    assert env.rewards == {"player_0": env.game.scores[0]} and "The game is over" in env.render()


def test_what_is_missing_is_named(monkeypatch):
    with pytest.raises(simcore.InputError, match="Leave one for an agent"):
        simcore.environment(WHY, strategies="random")
    monkeypatch.delitem(sys.modules, "simcore.api.zoo")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(simcore.InputError, match="pip install pettingzoo"):
        simcore.environment(WHY)
