"""The plan of a stored run, made again from its manifest, and what has changed since it was played."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from simcore.engine.call_tree import call_tree
from simcore.engine.experiment import GAMES
from simcore.engine.strategy import Strategy, Weight
from simcore.errors import InputError
from simcore.games.contract import Game
from simcore.inputs.rules import rules_from_json
from simcore.inputs.strategies import bundled_strategies, load_strategy
from simcore.room import mark_used
from simcore.runs.job import Job, playing_code, strategy_code
from simcore.runs.manifest import MANIFEST
from simcore.runs.plan import Entrant, Plan
from simcore.runs.run import read_frames
from simcore.runs.store import FolderStore
from simcore.runs.stored import StoredRun


@dataclass(frozen=True)
class Recalled:
    stored: StoredRun
    plan: Plan
    changed: tuple[str, ...]  # what has other code today: "the rules", "the strategy 'mine'"

    @property
    def plain(self) -> bool:
        """Whether its rows are whole games, not forks."""
        return bool(self.stored.manifest["experiment"] == GAMES.name)

    def row(self, index: int) -> dict[str, Any] | None:
        """None if the run forked its games, or stopped before this one."""
        frames = read_frames(FolderStore.open(self.stored.folder), index, index + 1) if self.plain else ()
        return next((frame.row(0, named=True) for frame in frames), None)


def recall(stored: StoredRun, game: Game, at_hand: Sequence[Strategy] = ()) -> Recalled:
    """`at_hand` stands in for strategies whose files have moved, or that were made in Python."""
    mark_used(stored.folder)
    manifest, rules = stored.manifest, rules_from_json(stored.manifest.get("rules", {}), game)
    entrants: dict[str, Entrant] = {}  # the seatings depend on which entrants are the same
    lineup, changed = [], []
    comparable = "engine" in manifest  # without it, the digests are of bytecode
    try:
        for entry in manifest["strategies"]:
            key = json.dumps(entry, sort_keys=True)
            if key not in entrants:
                strategy = _find(stored, rules.game, entry, at_hand)
                entrants[key] = Entrant(strategy, entry["barred_item"], entry["barred_kinds"], entry["name"])
                if comparable and strategy_code(strategy) != entry["code"]:
                    changed.append(f"the strategy '{entry['name']}'")
            lineup.append(entrants[key])
        plan = Plan(rules, tuple(lineup), int(manifest["seed"]))
        job = Job.of(plan)
        today = job.code, hashlib.sha256(job.design + job.rules).hexdigest()[:20]
        # A fork's digests cover its experiment too, so they say nothing of the rules alone.
        plain = manifest["experiment"] == GAMES.name
        if comparable and plain and today != (manifest["code"], manifest["design"]):
            changed.insert(0, "the rules")
        if manifest.get("engine") != playing_code():
            changed.insert(0, "simcore")
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"{stored.folder / MANIFEST} is damaged. Run the command that made it again."
        ) from error
    return Recalled(stored, plan, tuple(dict.fromkeys(changed)))


def _find(stored: StoredRun, game: Game, entry: dict[str, Any], at_hand: Sequence[Strategy]) -> Strategy:
    """One with the same code, or failing that, today's version of it. Either gets the run's weights."""
    successor = None
    for strategy in _candidates(game, entry["source"], at_hand):
        bytecode = call_tree(strategy).digest + strategy.memory._shape.digest if strategy.compiled else ""
        if entry["code"] in (strategy_code(strategy), bytecode):
            return _weighted(strategy, entry["weights"])
        if strategy.name == entry["name"] or strategy.source == entry["source"] != "":
            successor = successor or strategy
    if successor is None:
        origin = f"can't be loaded from {entry['source']}" if entry["source"] else "was made in Python"
        raise InputError(
            f"{stored.folder}: its strategy '{entry['name']}' {origin}. "
            "Say where it is now with --strategies FILE.py:NAME."
        )
    return _weighted(successor, entry["weights"])


def _candidates(game: Game, source: str, at_hand: Sequence[Strategy]) -> Iterator[Strategy]:
    yield from at_hand
    for each in filter(None, [source, *bundled_strategies(game)]):
        with suppress(InputError):
            yield load_strategy(game, each)


def _weighted(strategy: Strategy, stored: dict[str, float]) -> Strategy:
    weights = dict(strategy.weights) | {name: Weight(float(value)) for name, value in stored.items()}
    return replace(strategy, weights=weights)
