"""Traits put together at random: against a plain reference, and in whole games."""

import random
from dataclasses import replace

import pytest
from pydantic import ValidationError

import simcore
from simcore.games.evolution import log
from simcore.games.evolution.cards import TraitCard
from simcore.games.evolution.effects import terms
from simcore.games.evolution.game import GAME
from simcore.games.evolution.state import PICKING
from simcore.games.formulas.reading import FormulaError
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import load_strategy
from simcore.kit import Row, Stream, kind_of, target_of
from simcore.kit.evolution import FEEDING, PICK, STORE, USE, USING, legal
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from simcore.runs.plan import Entrant, Plan
from simcore.runs.playthrough import play_through
from tests.evolution.conformance import COUNTS, invariants, other_numbers, write_table
from tests.evolution.position import feeding
from tests.evolution.reference_effects import AMOUNTS, Table
from tests.evolution.test_example_traits import EXAMPLE

MECHANICS = ("carnivore", "carnivore", "obligate_carnivore", "scavenger", "mimicry", "running", "burrowing")
MECHANICS += ("homeothermy", "shy", "grazing", "simplification", "development_defects", "bark_beetle")
REQUIRED = {"copies": 5, "need": 0, "negative": "no", "mechanic": ""}


def table_of(path, rows):
    empty = dict.fromkeys((column for row in rows for column in row), "") | REQUIRED
    return write_table(path, (empty | row for row in rows))


def formula(rng):
    one, other = (rng.choice([each.word for each in terms.NAMES] + ["d6", "roll", "2"]) for _ in range(2))
    return rng.choice([f"{one}+1", f"{one}-{other}", f"min({one}, 2)", f"{one}>={other}", f"not {one}"])


def any_trait(rng, first):
    """Cells at random, until they make a trait that can be played."""
    count = rng.choice([1, 1, 2, 3])
    while True:
        when = rng.choice([*terms.MOMENTS, None])
        cells = {"when": when, "use": rng.choice([None, None, *terms.USES])}
        cells |= {"if": rng.choice([None, None, formula(rng)]), "need": rng.choice([0, 0, 1, 1, 2, -1])}
        cells |= {"mechanic": rng.choice([None, None, None, *MECHANICS[:3]])}
        parts = [
            {
                "effect": rng.choice(terms.EFFECTS) if place else first,
                "amount": rng.choice([None, None, 2, formula(rng)]),
                "target": rng.choice([None, rng.choice(terms.TARGETS)]),
                "when": rng.choice([None, None, None, rng.choice(terms.MOMENTS)]),
            }
            for place in range(count)
        ]
        try:
            TraitCard.model_validate({"name": "x", "copies": 1, "parts": parts} | cells)
        except (ValidationError, FormulaError):
            continue
        own = {f"{key}_{place}": cell for place, part in enumerate(parts, 1) for key, cell in part.items()}
        return {column: cell for column, cell in (cells | own).items() if cell is not None}


def generate(seed, folder):
    rng = random.Random(seed)
    players = rng.randint(2, 4)
    rows = [any_trait(rng, first) for first in rng.sample(terms.EFFECTS, 10)] + [
        {"mechanic": each} for each in rng.sample(MECHANICS, 6)
    ]
    changes = other_numbers(rng, COUNTS[players]) if rng.random() < 0.3 else {}
    changes["traits"] = table_of(
        folder / "traits.csv", [{"name": f"t{at}"} | row for at, row in enumerate(rows)]
    )
    changes |= {"expansions": ["plantarium"] * (rng.random() < 0.3), "divergence": rng.random() < 0.3}
    rules = load_rules(GAME, None, changes)
    assert not rules.warnings
    return rules, players


def plan_of(seed, folder):
    rules, players = generate(seed, folder)
    names = [("random", "balanced")[(seed + seat) % 2] for seat in range(players)]
    return Plan(rules, tuple(Entrant(load_strategy(GAME, name)) for name in names), seed)


def test_a_use_does_what_the_reference_does(tmp_path):
    compared = set()
    for seed in range(100):
        rng = random.Random(seed)
        targets = ["self", "left", "right", "mine", "rivals", rng.choice(["any_mine", "any_rival"])]
        kinds = rng.choices(
            [*terms.EFFECTS[:3], *terms.EFFECTS[terms.FOOD : terms.ESCAPE]], k=rng.randint(1, 4)
        )
        effects = [(kind, rng.choice([*AMOUNTS]), rng.choice(targets[kind == "steal" :])) for kind in kinds]
        cells = {
            f"{column}_{place}": cell
            for place, effect in enumerate(effects, 1)
            for column, cell in zip(("effect", "amount", "target"), effect, strict=True)
        }
        others = [
            {"name": "big", "need": 2},
            {"name": "small", "need": -1},
            {"name": "sharp_vision", "copies": 40},
        ]
        path = table_of(tmp_path / f"{seed}.csv", [{"name": "X", "when": "go", **cells}, *others])
        rows = [
            " | ".join(
                f"{rng.choice(['-', 'big', 'big small', 'small big'])} x{rng.randint(1, 3)}" for _ in "12"
            )
            for _ in "ABC"
        ]
        rows[0] = rows[0].replace("|", "| X big x2 |")
        table = feeding(*rows, food=14, shelters=2, rules=f"traits={path}", decks=["big"] * 3, main_deck=4)
        for _ in range(3 * rng.randint(0, 4)):
            table.play(rng.choice(table.moves("eat") + table.moves("shelter") or ["pass"]))
        if not table.moves("use"):
            continue
        expected, picked = Table.of(table.view), None
        if table.play("use A2 X").view.stage == PICKING:
            picks = Row(int, 16)
            place = rng.randrange(legal(table.view, picks))
            picked = target_of(picks[place])
            table.play(table.moves()[place])
        if table.view.turn == 1:
            expected.use(1, effects, picked)
            assert Table.of(table.view) == expected, (seed, effects)
            compared |= set(kinds)
    assert len(compared) == 11


@pytest.mark.parametrize("seed", range(20))
def test_whole_games_add_up_end_and_are_told_truly(seed, tmp_path):
    plan = plan_of(seed, tmp_path)
    told = play_through(plan, seed)
    assert (told.fault, told.astray) == (None, None)
    arena = Arena(Job.of(plan))
    arena.begin(seed)
    state, steps = arena.state(), 0
    while not state.view.over:
        if (steps := steps + 1) % 7 == 0:
            invariants(state)
        actions = arena.legal()
        assert len(set(actions)) == len(actions) > 0
        # Some in Python, where every index and store is checked.
        (GAME.machine.apply if seed < 5 else arena.code.rules["apply"])(state, arena.choose())
    assert list(arena.play_out().scores[: len(told.scores)]) == told.scores


@pytest.mark.parametrize("strategy", ["random", "balanced"])
def test_code_with_effects_plays_plain_traits_as_the_lean_code_does(strategy):
    plain = {"traits.shy.copies": 0, "expansions": "variation,plantarium"}
    digests = {
        simcore.run("evolution", games=500, strategies=strategy, set=changes, jobs=1).digest
        for changes in (plain, plain | {"traits.shy.effect": "safe"})
    }
    assert len(digests) == 1


def test_a_shipped_network_sees_every_kind_of_choice(tmp_path):
    """Its sight runs in Python, with every index checked."""
    expert, seen = load_strategy(GAME, str(min(GAME.sight.networks.glob("*.npz")))), set()
    network = expert.weights_record()
    example = load_rules(GAME, None, [EXAMPLE])
    for seed in range(12):
        plan = plan_of(seed, tmp_path)
        arena = Arena(Job.of(replace(plan, rules=example) if seed % 2 else plan))
        arena.begin(seed)
        view = arena.state().view
        while not view.over:
            actions = arena.legal()
            if (
                new := {(view.stage, kind_of(each), seed % 3) for each in actions if kind_of(each) >= USE}
                - seen
            ):
                seen |= new
                listed = arena.table.actions[: len(actions)]
                assert expert(view, listed, network, Stream(), expert.memory()) in actions
            arena.apply(arena.choose())
    assert {each[:2] for each in seen} == {(FEEDING, USE), (FEEDING, STORE), (USING, USE), (PICKING, PICK)}


def test_the_generated_games_meet_every_effect_that_acts(tmp_path):
    lines = set()
    for seed in range(20):
        arena = Arena(Job.of(plan_of(seed, tmp_path)), logging=True)
        arena.begin(seed)
        arena.play_out()
        written = arena.state().log
        lines |= {(each.kind, each.target) for each in written.happenings[: written.count]}
    assert {kind for kind, _ in lines} >= set(range(log.TRAIT_ACTED, len(log.KINDS)))
    assert {effect for kind, effect in lines if kind == log.EFFECT} == set(range(terms.SAFE))
