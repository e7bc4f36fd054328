"""One player against a table of rivals, through every seat: what the questions about strategies share."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from simcore.asking.habits import HABITS, PERIODS
from simcore.asking.readers import words
from simcore.asking.sampling import Sampled, half_width, open_run, sample
from simcore.asking.setup import Setup
from simcore.engine.records import size_of
from simcore.engine.strategy import Strategy
from simcore.games.contract import Game
from simcore.games.expert import Expert
from simcore.inputs.strategies import load_strategies
from simcore.runs.pace import steps
from simcore.runs.plan import Entrant
from simcore.runs.run import Run
from simcore.stats.duels import Showing, results
from simcore.stats.estimate import Bounded
from simcore.stats.tables import bounded, columns, table_of

Strategies = str | Sequence[str | Strategy]

Counts = np.ndarray[Any, Any]  # by game, period and kind. The last period is each game's last turn
BLOCK = 1 << 15  # games read at once
SLOWNESS, EXPERT_SLOWNESS = 200, 6  # beside a script
SEARCHERS = ("lookahead", "planner")  # the names that games give their strong, slow players


class Duel:
    """The challenger takes the lineup's first place. A baseline is another challenger of the same rivals."""

    def __init__(
        self,
        setup: Setup,
        challenger: Entrant,
        rival: Strategy | None = None,
        baseline: "Duel | None" = None,
    ) -> None:
        rivals = (Entrant(rival),) * (setup.players - 1) if rival else setup.lineup[1:]
        if challenger.name in (each.name for each in rivals):  # it must keep a seat of its own
            challenger = replace(challenger, label=f"{challenger.name} (challenger)")
        self.setup = replace(setup, lineup=(challenger, *rivals))
        self.run = open_run(self.setup)
        self._baseline = baseline
        self._showing = Showing(setup.players, paired=baseline is not None)

    def play(self, start: int, stop: int) -> "Duel":
        """A baseline must have played these games already."""
        players = self.setup.players
        play_run(self.run, stop, self.setup.lineup[0].name)
        for span in blocks(start, stop):
            base = results(read(self._baseline.run, *span), players) if self._baseline else None
            self._showing.add(results(read(self.run, *span), players), base)
        return self

    def row(self, games: int) -> dict[str, Any]:
        return self._showing.row(games, len(self.run.job.seatings))

    def habits(self, games: int) -> Counts:
        """The challenger's actions in the first few games."""
        rows = open_run(self.setup, HABITS).play(games, f"{self.setup.lineup[0].name}: actions").frame()
        counts = np.zeros((games, PERIODS, len(self.setup.game.machine.action_kinds)), np.int64)
        counts[tuple(rows[key].to_numpy() for key in ("game", "period", "kind"))] = rows["count"].to_numpy()
        return counts


def sample_duels(
    setup: Setup, default: int, duels: Sequence[Duel], main: Sequence[Duel], key: str
) -> Sampled:
    """Play them in this order. The stop rests on the estimate `key` of the `main` ones."""

    def play(start: int, stop: int) -> None:
        for duel in steps(duels, lambda duel: effort_of(duel.setup)):
            duel.play(start, stop)

    return sample(setup, default, play, lambda games: widest(bounded(duel.row(games), key) for duel in main))


def widest(estimates: Iterable[Bounded]) -> float:
    return half_width(table_of(estimates, **columns("value")))


def play_run(run: Run, games: int, label: str) -> None:
    run.play(games, label)
    run.release()  # it holds megabytes, and a question may have hundreds of runs


def blocks(start: int, stop: int) -> Iterator[tuple[int, int]]:
    return ((first, min(first + BLOCK, stop)) for first in range(start, stop, BLOCK))


def read(run: Run, start: int, stop: int) -> pl.DataFrame:
    return pl.concat(run.frames(start, stop))


def is_slow(game: Game, strategy: Strategy) -> bool:
    """Whether it is plain Python or a search. Never timed, so that a command always plays the same games."""
    keeps_a_state = size_of(strategy.memory) >= size_of(game.machine.state)
    return not strategy.compiled or keeps_a_state or strategy.function.__name__ in SEARCHERS


def effort_of(setup: Setup) -> float:
    """Roughly how long a game of this lineup takes, in the time of one script's part in it."""
    return sum(
        SLOWNESS
        if is_slow(setup.game, each.strategy)
        else EXPERT_SLOWNESS
        if isinstance(each.strategy, Expert)
        else 1
        for each in setup.lineup
    )


def load_all(game: Game, given: Strategies) -> list[Strategy]:
    """Each strategy once, in the order given."""
    return list({each.name: each for each in load_strategies(game, words(given))}.values())


def source_of(strategy: Strategy) -> str:
    return strategy.source or strategy.name
