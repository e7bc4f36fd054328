"""The kit's verbs refuse what the rules would take in silence."""

import copy

import pytest

import simcore
from simcore.engine.records import to_bytes
from simcore.kit import WHOLE_WIN, Outcome, Row, make_action, repeat, why_humans_why
from tests.engine.begun import KITS, begun


@pytest.mark.parametrize(("game", "kit"), KITS.items())
def test_apply_takes_the_legal_actions_and_no_others(game, kit):
    arena, repeated = begun(game), 0
    for _ in range(40):
        state, legal = arena.state(), arena.legal()
        most = arena.job.machine.repeats(state.view, legal[0])
        others = {make_action(kind, subject) for kind in range(12) for subject in (0, 200)} - set(legal)
        before = to_bytes(state)
        for action in (*others, -1, repeat(legal[0], 0), repeat(legal[0], most + 1)):
            with pytest.raises(ValueError, match="not legal"):
                kit.apply(state, action)
        assert to_bytes(state) == before
        for action in (*legal, repeat(legal[0], most)):
            kit.apply(copy.copy(state), action)
        repeated += most > 1
        arena.apply(arena.choose())
    assert bool(repeated) == (kit is why_humans_why)


@pytest.mark.parametrize(("game", "kit"), KITS.items())
def test_a_finished_game_has_no_action(game, kit):
    arena, outcome = begun(game), Outcome()
    ended, state = arena.play_out(), arena.state()
    assert kit.legal(state.view, Row(int, 9)) == 0
    with pytest.raises(ValueError, match="is over"):
        kit.apply(state, 0)
    outcome.shares[0] = outcome.shares[1] = WHOLE_WIN  # as an earlier playout may leave it
    kit.finish(state, outcome)
    assert to_bytes(outcome) == to_bytes(ended)


@pytest.mark.parametrize("kit", KITS.values())
def test_a_state_must_be_filled_first(kit):
    state = kit.State()
    for call in (
        lambda: kit.apply(state, 0),
        lambda: kit.legal(state.view, Row(int, 9)),
        lambda: kit.finish(state, Outcome()),
    ):
        with pytest.raises(ValueError, match="`sample` first"):
            call()


def test_only_an_exchange_can_be_tried():
    with pytest.raises(ValueError, match="no exchange"):
        why_humans_why.try_exchange(
            begun("why-humans-why").state().view, why_humans_why.Life(), why_humans_why.DONE, 1
        )


def test_a_compiled_strategy_is_told_its_line(tmp_path):
    (tmp_path / "own.py").write_text(
        "from simcore.kit import *\nfrom simcore.kit.why_humans_why import *\n"
        "@strategy('why-humans-why', memory=State)\ndef mine(view, actions, weights, rng, memory):\n"
        "    sample(view, memory, rng)\n    apply(memory, actions[0])\n"
        "    apply(memory, make_action(HUNT, 99))\n"
        "    return actions[0]\n"
    )
    with pytest.raises(simcore.StrategyError, match=r"own.py, line 7: ValueError: apply got an action that"):
        simcore.run("why-humans-why", strategies=f"{tmp_path / 'own.py'}:mine", games=1)
