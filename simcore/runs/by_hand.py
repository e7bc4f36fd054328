"""One game that waits for its caller's actions, while strategies play the other seats."""

import copy
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, Self

from simcore.engine.contract import Outcome
from simcore.engine.native.build import compiled
from simcore.engine.primitives import read_only
from simcore.engine.records import Row, size_of
from simcore.engine.shapes import U8
from simcore.engine.table import MOST_STEPS, Line, begin, choose, copy_line
from simcore.games.expert import EXPERT
from simcore.inputs.strategies import bundled_strategies
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from simcore.runs.plan import Plan
from simcore.runs.watchdog import attended


class Sitting:
    """The plan's lineup sits in its order. Copies share one arena, so they are for one thread."""

    def __init__(self, plan: Plan, by_hand: Collection[int]) -> None:
        self.plan, self.by_hand = plan, by_hand
        self.arena = Arena(Job.of(plan))
        self.table, self.index = self.arena.table, 0
        self.table.seating_count = 1
        for seat in range(self.table.players):
            self.table.seatings[0][seat] = seat
        self._begin, self._choose, self._copy_line = map(compiled, (begin, choose, copy_line))
        # A watchdog takes longer than a step, so it is only for code that is the user's.
        game, bots = plan.rules.game, [each for seat, each in enumerate(plan.lineup) if seat not in by_hand]
        ours = () if game.folder else (EXPERT, *bundled_strategies(game))
        self._may_loop = any(each.strategy.compiled and each.strategy.source not in ours for each in bots)
        self.history: list[int] = []
        self.seat: int | None = None  # who decides, until the game is over
        self._lay_line()

    def _lay_line(self) -> None:
        self.line, self.state = Line(), self.arena.job.machine.state()
        self.state._kept.update(self.table._kept)  # a view points to the rules, and may outlast us
        self.line.state, self.line.log = self.state, self.table.lines[0].log  # type: ignore[assignment]
        for seat, entrant in zip(self.line.seats, self.plan.lineup, strict=False):
            seat.memory = Row(U8, size_of(entrant.strategy.memory))  # type: ignore[assignment]
        self.view: Any = read_only(self.state.view)  # type: ignore[attr-defined]

    def reseed(self, seed: int) -> None:
        self.plan, self.arena.job = replace(self.plan, seed=seed), replace(self.arena.job, seed=seed)
        self.table.seed = seed

    def begin(self, index: int) -> None:
        self.index, self.history = index, []
        self._play(self._begin, self.table, self.line, index)

    def legal(self) -> list[int]:
        count = 0 if self.view.over else self.arena.code.rules["legal"](self.view, self.table.actions)
        return list(self.table.actions[:count])

    def take(self, action: int) -> None:
        """A legal action. The strategies then play until it is a caller's go again."""
        self._play(self._apply, action)

    def _play(self, first: Callable[..., None], *arguments: Any) -> None:
        def play() -> None:
            with self.arena.watching():
                first(*arguments)
                self._play_others()

        attended(self.arena, play) if self._may_loop else play()

    def _apply(self, action: int) -> None:
        self.arena.code.rules["apply"](self.state, action)
        self.history.append(action)

    def _play_others(self) -> None:
        while True:
            self.seat = None if self.view.over else self.view.seat
            if self.seat is None or self.seat in self.by_hand:
                return
            self._apply(self._choose(self.table, self.line))
            if len(self.history) > MOST_STEPS:
                raise RuntimeError("the game did not end")

    def outcome(self) -> Outcome:
        """Of a finished game."""
        outcome = Outcome()
        self.arena.code.rules["finish"](self.state, outcome)
        return outcome

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.history = list(self.history)
        twin._lay_line()
        self._copy_line(self.table, twin.line, self.line)
        return twin
