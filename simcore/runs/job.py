"""A plan as workers need it: self-contained, so that it can travel as bytes to another machine."""

import hashlib
import sys
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import Any

import cloudpickle

from simcore.engine.call_tree import call_tree
from simcore.engine.contract import BaseView, Machine
from simcore.engine.experiment import play_batch
from simcore.engine.records import Record, to_bytes
from simcore.engine.shapes import Ref
from simcore.engine.strategy import Strategy
from simcore.engine.table import loop_of
from simcore.errors import InputError, RunError
from simcore.runs.plan import Entrant, Plan
from simcore.version import __version__

VERSION = f"simcore {__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def _once(view: Ref[BaseView], action: int) -> int:
    return 1


def machine_functions(machine: Machine) -> dict[str, Callable[..., Any]]:
    """The game's functions that a Table holds, by field."""
    names = ("start", "legal", "apply", "finish", "score", "wiped_out", "holds", "most_repeats")
    return {name: getattr(machine, name) or _once for name in names}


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

    @classmethod
    def of(cls, plan: Plan) -> "Job":
        game, experiment = plan.rules.game, plan.experiment
        rules = to_bytes(game.pack(plan.rules, len(plan.lineup)))
        trial = (experiment.trial, experiment.row, experiment.most_rows, to_bytes(experiment.design))
        return cls(game.address, game.title, game.machine, rules, plan.lineup, plan.seed, *trial)

    @cached_property
    def seatings(self) -> list[tuple[int, ...]]:
        """Game `i` has seating `i % len`: for each seat, which of the lineup sits there."""
        first = [self.lineup.index(entrant) for entrant in self.lineup]
        return sorted(set(permutations(first)))

    @cached_property
    def code(self) -> str:
        """A digest of the rules' code, the engine's and the experiment's."""
        functions = [*machine_functions(self.machine).values(), loop_of(self.machine), play_batch, self.trial]
        parts = [call_tree(function).digest for function in functions]
        shapes = [self.machine.state._shape.digest, self.row._shape.digest]
        return hashlib.sha256(repr(parts + shapes).encode()).hexdigest()[:20]

    def packed(self) -> bytes:
        try:
            return f"{VERSION}\n{self.code}\n".encode() + cloudpickle.dumps(self)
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
        vars(job).pop("code", None)
        if job.code != code.decode():
            raise RunError(f"A worker has another version of the code of {job.title}. {advice}")
        return job


def strategy_code(strategy: Strategy) -> str:
    """A digest that changes with the strategy's code and all that it reads."""
    if strategy.compiled:
        return call_tree(strategy).digest + strategy.memory._shape.digest
    try:
        # Plain Python may use any object, such as a model: only its pickle shows all of that.
        return hashlib.sha256(cloudpickle.dumps(strategy.function)).hexdigest()[:20]
    except Exception:
        return f"unknown-{uuid.uuid4().hex}"  # so its games are never taken for an earlier run's
