"""A game from outside the package passes the suite, and the suite catches games that are wrong."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import simcore
from simcore.conformance import check_game
from simcore.engine.contract import Outcome
from simcore.engine.shapes import Ref
from simcore.kit import Row, Stream, copy_record


def lineup(pig, players=2):
    return [simcore.load_strategy(pig, name) for name in ("balanced", "random") * 3][:players]


@pytest.mark.parametrize("seed", range(10))
def test_pig_conforms(pig, seed):
    rules = simcore.load_rules(pig, changes={"goal": 10 + 9 * seed, "sides": 2 + seed})
    outcome = check_game(rules, lineup(pig, 2 + seed % 5), seed)
    assert max(outcome.scores) >= 10 + 9 * seed


def test_the_suite_catches_faulty_rules(pig):
    from pig_game.rules import State, View

    def loses_a_share(state: Ref[State], outcome: Outcome) -> None:
        outcome.shares[0] = 59

    def lists_twice(view: Ref[View], actions: Row[int]) -> int:
        actions[0] = actions[1] = 0
        return 2

    def forgets_the_view(view: Ref[View], state: State, rng: Stream) -> None:
        state.view.at_risk += 1

    def keeps_the_luck(view: Ref[View], state: State, rng: Stream) -> None:
        copy_record(state.view, view)

    rules = simcore.load_rules(pig)
    for fault, claim in (
        ({"finish": loses_a_share}, "sum to 1"),
        ({"legal": lists_twice}, "listed once"),
        ({"sample": forgets_the_view}, "same view"),
        ({"sample": keeps_the_luck}, "luck of its own"),
    ):
        broken = replace(rules.game, machine=replace(rules.game.machine, **fault))
        with pytest.raises(AssertionError, match=claim):
            check_game(replace(rules, game=broken), lineup(pig))


def test_the_pages_example_checks_games_to_their_end(pig, tmp_path, monkeypatch):
    text = (Path(__file__).parents[2] / "docs" / "third-game.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", text, re.S)
    winning_scores = []

    def recorded(*arguments, **options):
        winning_scores.append(max(check_game(*arguments, **options).scores))

    monkeypatch.setattr("simcore.conformance.check_game", recorded)
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert len(winning_scores) == 20 and min(winning_scores) >= 10
