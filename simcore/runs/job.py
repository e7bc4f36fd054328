"""A plan as workers need it: self-contained, so that it can travel as bytes to another machine."""

import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from pathlib import Path
from typing import Any

import cloudpickle

from simcore.engine.call_tree import Node, call_tree
from simcore.engine.contract import Machine
from simcore.engine.records import Record, to_bytes
from simcore.engine.sources import digest_of, engine_digest, files_digest
from simcore.engine.strategy import Strategy
from simcore.errors import InputError, RunError
from simcore.runs.fingerprint import fingerprint
from simcore.runs.plan import Entrant, Plan
from simcore.version import __version__

VERSION = f"simcore {__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def machine_functions(machine: Machine) -> dict[str, Callable[..., Any]]:
    """The game's functions that a Table holds, by field."""
    names = ("start", "legal", "apply", "finish", "score", "wiped_out", "holds")
    return {name: getattr(machine, name) for name in names} | {"most_repeats": machine.repeats}


@dataclass(frozen=True)
class Job:
    game: str  # its address
    title: str
    machine: Machine
    rules: bytes
    lineup: tuple[Entrant, ...]
    seed: int
    trial: Callable[..., int]
    row: type[Record]
    most_rows: int
    design: bytes
    lean: bool = False  # whether the game's extras can be left out

    @classmethod
    def of(cls, plan: Plan) -> "Job":
        game, experiment = plan.rules.game, plan.experiment
        packed = game.pack(plan.rules, len(plan.lineup))
        rules, lean = to_bytes(packed), not game.needs_extras(packed)
        trial = (experiment.trial, experiment.row, experiment.most_rows, to_bytes(experiment.design))
        return cls(game.address, game.title, game.machine, rules, plan.lineup, plan.seed, *trial, lean)

    @cached_property
    def seatings(self) -> list[tuple[int, ...]]:
        """Game `i` has seating `i % len`: for each seat, which of the lineup sits there."""
        first = [self.lineup.index(entrant) for entrant in self.lineup]
        return sorted(set(permutations(first)))

    @cached_property
    def code(self) -> str:
        """A digest of the rules' code and the experiment's."""
        return fingerprint([self._trees(), self.machine.state._shape, self.row._shape])

    def _trees(self) -> list[Node]:
        return [call_tree(function) for function in (*machine_functions(self.machine).values(), self.trial)]

    def _bytecode(self) -> str:
        """What a worker can check, though the code came to it without its source."""
        shapes = self.machine.state._shape.digest, self.row._shape.digest
        return digest_of(f"{playing_code()}{[tree.digest for tree in self._trees()]}{shapes}")

    def packed(self) -> bytes:
        try:
            return f"{VERSION}\n{self._bytecode()}\n".encode() + cloudpickle.dumps(self)
        except Exception as error:
            raise InputError(
                f"The strategies can't be sent to workers: {error}. Use --backend threads."
            ) from error

    @staticmethod
    def unpacked(content: bytes) -> "Job":
        version, code, body = content.split(b"\n", 2)
        advice = "Install the same version on every worker."
        if version.decode() != VERSION:
            raise RunError(f"A worker has {VERSION}, but this run needs {version.decode()}. {advice}")
        job: Job = cloudpickle.loads(body)
        if job._bytecode() != code.decode():
            raise RunError(f"A worker has another version of the code of {job.title}. {advice}")
        return job


def playing_code() -> str:
    """A digest of simcore's part in every game: the engine, and what seats the players and makes the rows."""
    ours = [Path(__file__).with_name(f"{name}.py") for name in ("arena", "job", "players", "worker")]
    return digest_of(engine_digest() + files_digest(*ours))


def strategy_code(strategy: Strategy) -> str:
    """A digest that changes with the strategy's code and all that it reads."""
    try:
        code = call_tree(strategy) if strategy.compiled else strategy.function
        return fingerprint([code, strategy.memory._shape]) + strategy.stamp
    except Exception:
        return f"unknown-{uuid.uuid4().hex}"  # so its games are never taken for an earlier run's
