"""`expert`: a game's sight, with a network that has learned its rules."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from simcore.engine.contract import BaseView
from simcore.engine.eye import Eye, Learner, Network, open_eye, write_down
from simcore.engine.primitives import scratch
from simcore.engine.random import Stream
from simcore.engine.records import Record, Row, to_numpy
from simcore.engine.strategy import Strategy
from simcore.engine.vectors import LANES
from simcore.errors import InputError
from simcore.games.contract import Game, RuleSet
from simcore.games.parts import Sight

EXPERT = "expert"
IDEA = "Plays as a network that has learned these rules by playing itself."
STEPS = 512  # a weight is a whole number of these parts of 1


@dataclass(frozen=True)
class Learned:
    """A network's weights, and what they were learned on."""

    weights: bytes = field(repr=False)  # little-endian 16-bit, LANES for each row
    rules: RuleSet = field(repr=False, compare=False)
    players: int
    code: str  # of the game and its sight
    games: int  # all that went into it
    lessons: int

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.weights).hexdigest()[:20]

    @property
    def rows(self) -> Any:
        return np.frombuffer(self.weights, "<i2").reshape(-1, LANES).astype(np.float32) / STEPS


@dataclass(frozen=True)
class Expert(Strategy):
    """Without `learned` it stands for whichever network suits the rules that it is asked to play."""

    checked = False  # a sight is part of its game, and compiles as the rules do
    sight: Sight | None = None
    learned: Learned | None = None

    def __getstate__(self) -> dict[str, Any]:
        """A worker needs only the weights."""
        return vars(self) | {"learned": self.learned and replace(self.learned, rules=None)}  # type: ignore[arg-type]

    @property
    def stamp(self) -> str:
        return self.learned.digest if self.learned else ""

    def weights_record(self) -> Record:
        if self.learned is None or self.sight is None:
            raise InputError("This expert has no network yet. Give it the file that `simcore learn` writes.")
        return network_of(self.sight, self.learned.rows)


def rows_of(vectors: Row[Any], count: int) -> Any:
    """Their own memory, as a NumPy table."""
    return to_numpy(vectors[:count]).view(np.float32).reshape(count, LANES)


def network_of(sight: Sight, rows: Any) -> Network:
    network = Network()
    network.unit, network.keeps_all = sight.stake if sight.foresees else 1.0, not sight.foresees
    rows_of(network.rows, len(rows))[:] = rows
    return network


def expert_of(game: Game, learned: Learned | None = None, name: str = EXPERT) -> Expert:
    assert game.sight
    choose, memory = _player(game.sight)
    return Expert(name, game.name, choose, IDEA, memory=memory, sight=game.sight, learned=learned)


@cache
def _player(sight: Sight) -> tuple[Callable[..., int], type[Record]]:
    look = sight.look

    def expert(view: BaseView, actions: Row[int], network: Network, rng: Stream, memory: Any) -> int:
        eye = scratch(Eye)
        open_eye(eye, network, rng, memory)
        action = look(view, actions, eye, memory.notes)
        if memory.learning:
            write_down(eye, memory.diary, view.seat)
        return action

    return expert, type("Memory", (Learner,), {"__annotations__": {"notes": sight.notes}})
