"""The steps of a tuning: each has its own seed and its own expert."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from simcore.asking.experts import following, unadapting
from simcore.asking.setup import Setup
from simcore.engine.random import derive
from simcore.games.contract import RuleSet
from simcore.runs.pace import Steps

_LOG = logging.getLogger("simcore")


class Stages:
    """`work` is about how long each pass takes, in any unit, and last the check."""

    def __init__(self, setup: Setup, work: Sequence[float], quiet: bool) -> None:
        self.seeds: list[int] = []
        self._level = logging.DEBUG if quiet else logging.INFO
        self._given, self._passes, self._shares = setup, len(work) - 1, Steps(work)
        self._latest = replace(setup, execution=replace(setup.execution, out=None))

    def next_pass(self, rules: RuleSet, doing: str) -> Setup:
        done = len(self.seeds)
        _LOG.log(self._level, "Tuning, pass %s of at most %s: %s.", done + 1, self._passes, doing)
        self._shares.begin(done)
        self.seeds.append(derive(self._given.seed, done + 1) % 2**53)  # JSON readers hold this exactly
        self._latest = replace(following(self._latest, rules), seed=self.seeds[-1])
        return self._latest

    def holding(self, rules: RuleSet) -> Setup:
        """For trials between passes: the latest expert and seed, with other rules."""
        return replace(unadapting(self._latest), rules=rules)

    def end_search(self) -> None:
        self._shares.begin(self._passes)

    def begin_check(self, rules: RuleSet, afresh: bool) -> None:
        _LOG.log(self._level, "Tuning, checking the result on fresh games.")
        self._latest = following(self._latest, rules, afresh=afresh)

    def checker(self, rules: RuleSet, seed: int) -> Setup:
        return replace(following(self._latest, rules), seed=seed, execution=self._given.execution)
