"""Every bundled game and strategy, over generated rule sets.

A game takes part through `tests/GAME/conformance.py`, which has:

    generate(rng, folder) -> (RuleSet, players)   a playable rule set, from a random.Random
    invariants(state)                             asserts; called in Python on a live state
"""

import importlib
import random

import pytest

from simcore.conformance import check_game
from simcore.games.contract import find_game
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import bundled_strategies, load_strategy
from tests.deckbuilder.conformance import GAME as DECKBUILDER

GAMES = list(map(find_game, ["evolution", "why-humans-why", DECKBUILDER]))
STRATEGIES = [
    pytest.param(game, name, id=f"{game.name}-{name}") for game in GAMES for name in bundled_strategies(game)
]
SEARCHERS = {"lookahead", "planner"}


def part_of(game):
    return importlib.import_module(f"tests.{game.name.replace('-', '_')}.conformance")


@pytest.mark.parametrize(("game", "name"), STRATEGIES)
def test_strategy_conforms_under_the_default_rules(game, name):
    strategy, rules = load_strategy(game, name), load_rules(game)
    assert strategy.idea
    for players in game.players:
        check_game(rules, [strategy] * players, players, part_of(game).invariants)


@pytest.mark.parametrize(("game", "name"), STRATEGIES)
def test_strategy_conforms_under_generated_rules(game, name, tmp_path):
    strategy, rival = load_strategy(game, name), load_strategy(game, "random")
    for seed in range(8 if name in SEARCHERS else 60 if name in ("random", "balanced") else 16):
        rng = random.Random(f"{name}{seed}")
        rules, players = part_of(game).generate(rng, tmp_path)
        lineup = [strategy, *(rng.choice([strategy, rival]) for _ in range(players - 1))]
        check_game(rules, lineup, seed, part_of(game).invariants)
