"""Results, pinned. The base game's digests change with its own rules, never with an expansion's."""

from typing import Annotated

import pytest

from simcore.engine.native.build import compiled
from simcore.engine.shapes import Ref
from simcore.games.evolution.actions import MOST_ACTIONS
from simcore.games.evolution.game import GAME
from simcore.games.evolution.rules import MOST_CARDS, Rules
from simcore.games.evolution.turn import start
from simcore.inputs.rules import load_rules
from simcore.kit import (
    Outcome,
    Record,
    Row,
    Stream,
    below,
    clear,
    derive,
    kind_of,
    make_action,
    open_stream,
    subject_of,
    target_of,
)
from simcore.kit.evolution import FEEDING, LOSE_ANIMAL, State, apply, finish, legal, species_of


class Bench(Record):
    state: State
    outcome: Outcome
    rng: Stream
    actions: Annotated[Row[int], MOST_ACTIONS]
    animals_before: Annotated[Row[int], MOST_CARDS]


def count_animals(view, before):
    count = 0
    for seat in range(view.players):
        for number in species_of(view, seat):
            before[number] = count
            count += view.species[number].population


def as_on_the_table(view, action, before):
    """A victim is counted along the rows, wherever the state happens to keep it."""
    if kind_of(action) != LOSE_ANIMAL:
        return action
    prey = subject_of(action)
    return make_action(LOSE_ANIMAL, prey, before[prey] + target_of(action) - view.species[prey].first_animal)


def digest_of_random_games(bench: Bench, rules: Ref[Rules], players: int, games: int) -> int:
    """Every action, score and win, by a loop of its own, so that only the rules can change it."""
    state, digest = bench.state, 0
    for game in range(games):
        clear(state)
        clear(bench.outcome)
        state.view.players = players
        for seat in range(players):
            state.view.barred[seat] = -1
        for source in range(len(state.luck)):
            state.luck[source] = derive(game, source)
        open_stream(bench.rng, game)
        start(state, rules)
        counted = 0
        while not state.view.over:
            action = bench.actions[below(bench.rng, legal(state.view, bench.actions))]
            if state.view.stage == FEEDING and counted != state.view.turn:
                counted = state.view.turn
                count_animals(state.view, bench.animals_before)
            digest = derive(digest, as_on_the_table(state.view, action, bench.animals_before))
            apply(state, action)
        finish(state, bench.outcome)
        for seat in range(players):
            digest = derive(derive(digest, bench.outcome.scores[seat]), bench.outcome.shares[seat])
    return digest


@pytest.mark.parametrize(
    ("players", "digest"), [(2, -318607381839215064), (3, -7144392123595914328), (4, 1528820838910200983)]
)
def test_the_base_game_plays_as_it_always_has(players, digest):
    rules = GAME.pack(load_rules(GAME), players)
    assert compiled(digest_of_random_games)(Bench(), rules, players, 3000) == digest


@pytest.mark.parametrize(
    ("species", "changes", "digest"),
    [
        (15, ["traits.*.copies=14"], 378804645221673898),  # the 65th is born in play
        (55, ["traits.*.copies=14"], -6049081455712222229),
        (15, ["traits.*.copies=6", "expansions=plantarium,variation"], -8826057967809385955),
        (40, ["traits.*.copies=6", "expansions=plantarium,variation"], -2896754956538987993),
    ],
)
def test_crowded_tables_play_as_they_always_have(species, changes, digest):
    changes = [f"starting_species={species}", "starting_cards=4", "climate.four.food=9d10+60", *changes]
    rules = GAME.pack(load_rules(GAME, None, changes), 4)
    assert compiled(digest_of_random_games)(Bench(), rules, 4, 50) == digest


def test_python_and_machine_code_play_the_same_games():
    rules = GAME.pack(load_rules(GAME), 4)
    assert digest_of_random_games(Bench(), rules, 4, 2) == compiled(digest_of_random_games)(
        Bench(), rules, 4, 2
    )
