"""The steps of a tuning: each has its own seed and its own expert, and says how much is left."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace

from simcore.asking.experts import following, unadapting
from simcore.asking.setup import Setup
from simcore.engine.random import derive
from simcore.games.contract import RuleSet

_LOG = logging.getLogger("simcore")


class Stages:
    """`work` is about how long each pass takes, in any unit, and last the check."""

    def __init__(self, setup: Setup, work: Sequence[float], quiet: bool) -> None:
        self.seeds: list[int] = []
        self._level = logging.DEBUG if quiet else logging.INFO
        self._given, self._work, self._began = setup, work, 0.0
        self._latest = replace(setup, execution=replace(setup.execution, out=None))

    def next_pass(self, rules: RuleSet, doing: str) -> Setup:
        done, most = len(self.seeds), len(self._work) - 1
        self._say(f"pass {done + 1} of at most {most}: {doing}", sum(self._work[done:]))
        self.seeds.append(derive(self._given.seed, done + 1) % 2**53)  # JSON readers hold this exactly
        self._latest = replace(following(self._latest, rules), seed=self.seeds[-1])
        if not done:  # learning the draft says nothing of how long the rest will take
            self._latest.plan()
            self._began = time.monotonic()
        return self._latest

    def holding(self, rules: RuleSet) -> Setup:
        """For trials between passes: the latest expert and seed, with other rules."""
        return replace(unadapting(self._latest), rules=rules)

    def begin_check(self, rules: RuleSet, afresh: bool) -> None:
        self._say("checking the result on fresh games", self._work[-1])
        self._latest = following(self._latest, rules, afresh=afresh)

    def checker(self, rules: RuleSet, seed: int) -> Setup:
        return replace(following(self._latest, rules), seed=seed, execution=self._given.execution)

    def _say(self, doing: str, work_left: float) -> None:
        left = ""
        if self.seeds:
            pace = (time.monotonic() - self._began) / sum(self._work[: len(self.seeds)])
            minutes = round(pace * work_left / 60)
            left = f" About {minutes} minutes are left in all." if minutes > 1 else " A minute or so is left."
        _LOG.log(self._level, "Tuning, %s.%s", doing, left)
