"""A copy of a record shares nothing with it, however it was made."""

import copy
import gc
import pickle
import subprocess
import sys

import cloudpickle
import pytest

import simcore
from simcore.engine.primitives import as_record
from simcore.engine.records import Record, Row, record_class, to_bytes
from simcore.engine.shapes import Ref
from simcore.kit import Stream, below, open_stream, strategy
from tests.engine.begun import KITS, begun

WAYS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "cloudpickle": lambda value: pickle.loads(cloudpickle.dumps(value)),
}
every_way = pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)


def play_on(kit, state):
    rng, actions = Stream(), Row(int, kit.MOST_ACTIONS)
    open_stream(rng, 1)
    for _ in range(30):
        kit.apply(state, actions[below(rng, kit.legal(state.view, actions))])
    return state.log.count, list(actions[: kit.legal(state.view, actions)]), kit.score(state.view, 0)


@every_way
@pytest.mark.parametrize("kit", KITS.values(), ids=KITS)
def test_an_empty_state(kit, way):
    state = kit.State()
    state.view.turn = 3
    twin = way(state)
    twin.view.turn += 1
    assert (type(twin), state.view.turn, twin.view.turn) == (kit.State, 3, 4)


@every_way
@pytest.mark.parametrize("game", KITS)
def test_a_state_in_play_goes_on_alone(game, way):
    state = begun(game).state()
    before, twin = (to_bytes(state), to_bytes(state.log)), way(state)
    assert twin.view.rules._address != state.view.rules._address
    assert to_bytes(twin.view.rules) == to_bytes(state.view.rules)
    ended = play_on(KITS[game], twin)
    assert (to_bytes(state), to_bytes(state.log)) == before
    assert play_on(KITS[game], state) == ended


def test_a_pickled_state_plays_on_in_another_process():
    state = begun("evolution").state()
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).view.rules.starting_cards)"
    done = subprocess.run([sys.executable, "-c", program], input=pickle.dumps(state), capture_output=True)
    assert int(done.stdout) == state.view.rules.starting_cards > 0


@every_way
def test_a_strategy_can_keep_copies_of_its_arguments(pig, way):
    kept = []

    @strategy(pig, weights={"greed": 2}, memory=record_class("Memory", {"asked": int}), compiled=False)
    def keeper(view, actions, weights, rng, memory):
        memory.asked += 1
        seen = view.turn, view.rules.goal, list(view.banked), list(actions), 2, rng.drawn, memory.asked
        kept.append((seen, *map(way, (view, view.banked, actions, weights, rng, memory))))
        return actions[below(rng, 2)]

    simcore.run(pig, strategies=keeper, games=1, jobs=1)
    gc.collect()
    assert len(kept) > 10
    for seen, view, banked, actions, weights, rng, memory in kept:
        rows = list(banked), list(actions)
        assert seen == (view.turn, view.rules.goal, *rows, weights.greed, rng.drawn, memory.asked)


class Chain(Record):
    size: int
    link: Ref[Record]


@every_way
def test_a_reference_is_copied_whole_even_in_a_circle(way):
    chain, other = Chain(), Chain()
    chain.link, other.link, other.size = other, chain, 5
    twin = way(chain)
    other.size = 6
    linked = as_record(Chain, twin.link)
    assert (linked.size, linked.link._address) == (5, twin._address)


@every_way
def test_compiled_code_is_not_copied(way):
    table = begun("why-humans-why").table
    with pytest.raises(TypeError, match="compiled code"):
        way(table)


def test_a_pickle_of_other_fields_is_refused(monkeypatch):
    saved = pickle.dumps(Chain())
    monkeypatch.setattr(Chain, "_shape", Stream._shape)
    with pytest.raises(TypeError, match="fields were different"):
        pickle.loads(saved)
