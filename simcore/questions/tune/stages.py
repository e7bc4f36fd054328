"""The steps of a tuning: each has its own seed and its own expert, and says how much is left."""

import logging
import time
from dataclasses import replace

from simcore.asking.experts import following, unadapting
from simcore.asking.setup import Setup
from simcore.engine.random import derive
from simcore.games.contract import RuleSet

_LOG = logging.getLogger("simcore")


class Stages:
    """`passes` is the most that the search takes. `quick` confirms with the expert that the search taught."""

    def __init__(self, setup: Setup, passes: int, quick: bool) -> None:
        self.seeds: list[int] = []
        self._given, self._passes, self._quick = setup, passes, quick
        self._latest = replace(setup, execution=replace(setup.execution, out=None))
        self._began: list[float] = []

    def next_pass(self, rules: RuleSet, doing: str) -> Setup:
        number = len(self.seeds) + 1
        self._say(
            f"pass {number} of at most {self._passes}: {doing}" if self._passes > 1 else doing,
            self._passes - number + 1,
        )
        self.seeds.append(derive(self._given.seed, number) % 2**53)  # JSON readers hold this exactly
        self._latest = replace(following(self._latest, rules), seed=self.seeds[-1])
        return self._latest

    def holding(self, rules: RuleSet) -> Setup:
        """For trials between passes: the latest pass's expert and seed, with other rules."""
        return replace(unadapting(self._latest), rules=rules)

    def check(self, rules: RuleSet, seed: int) -> tuple[Setup, Setup]:
        """The given rules and the tuned ones, on a seed that the search never played."""
        self._say("checking the result on fresh games", 0)
        tuned = following(self._latest, rules, afresh=not self._quick)
        return replace(self._given, seed=seed), replace(tuned, seed=seed, execution=self._given.execution)

    def _say(self, doing: str, passes_left: int) -> None:
        """The first pass also compiles and learns, so it counts as two. The check takes about so many."""
        self._began.append(time.monotonic())
        left = ""
        if done := len(self._began) - 1:
            pace = (self._began[-1] - self._began[0]) / (done + 1)
            minutes = round(pace * (passes_left + (3 if self._quick else 6)) / 60)
            left = f" About {minutes} minutes are left in all." if minutes > 1 else " A minute or so is left."
        _LOG.info("Tuning, %s.%s", doing, left)
