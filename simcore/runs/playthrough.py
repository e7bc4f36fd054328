"""One game of a plan, played alone and told step by step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simcore.engine.contract import Outcome
from simcore.engine.native.build import compiled
from simcore.engine.table import prepare
from simcore.errors import RunError
from simcore.games.narration import NO_SEAT, Happened, Narrator, Step, joined, narrator_of
from simcore.runs.arena import Arena
from simcore.runs.job import Job
from simcore.runs.plan import Plan
from simcore.runs.watchdog import attended

MOST_ACTIONS = 200_000  # nobody reads more, and a game that never ends must stop somewhere


@dataclass(frozen=True)
class Bar:
    """An item that one seat may not use in this game."""

    seat: int
    item: int


@dataclass
class Playthrough:
    plan: Plan
    index: int
    bar: Bar | None
    names: list[str]  # by seat, as the log calls them
    players: list[int]  # by seat: which of the lineup sat there
    steps: list[Step]
    used: dict[tuple[int, int], int]  # by seat and item: the step at which it was first played
    legend: dict[str, Any] = field(default_factory=dict)
    drawing: Path | None = None
    turns: int = 0
    decisions: int = 0
    scores: list[int] | None = None  # None after a fault
    shares: list[int] | None = None
    fault: RunError | None = None
    astray: int | None = None  # the first step after which the narrator's table was not the game's

    @property
    def strategies(self) -> list[str]:
        return [self.plan.lineup[player].name for player in self.players]

    @property
    def winners(self) -> list[int]:
        return [seat for seat, share in enumerate(self.shares or ()) if share]

    @property
    def row(self) -> dict[str, int]:
        """The columns that a run stores for this game."""
        by_seat = {"score": self.scores or [], "share": self.shares or [], "player": self.players}
        return {"turns": self.turns, "decisions": self.decisions} | {
            f"{name}_{seat}": value for name, values in by_seat.items() for seat, value in enumerate(values)
        }


def play_through(
    plan: Plan, index: int, bar: Bar | None = None, actions: Sequence[int] | None = None
) -> Playthrough:
    """A fault ends the steps early and is kept in `fault`, not raised.

    Given `actions`, it tells those and stops, and the lineup sits in its order.
    """
    arena = Arena(Job.of(plan), logging=True)
    return attended(arena, lambda: _told(arena, plan, index, bar, actions))


def _told(
    arena: Arena, plan: Plan, index: int, bar: Bar | None, actions: Sequence[int] | None
) -> Playthrough:
    table, line, state = arena.table, arena.table.lines[0], arena.state()
    compiled(prepare)(table, line, index)
    if bar:
        state.view.barred[bar.seat] = bar.item
    with arena.watching():
        arena.code.rules["start"](state, table.rules)
    narrator = narrator_of(plan.rules.game)(plan.rules, state.view)
    players = [seat.player for seat in line.seats[: table.players]]
    players = players if actions is None else list(range(table.players))
    game = Playthrough(plan, index, bar, narrator.names, players, narrator.steps, narrator.used)
    try:
        for taken in range(MOST_ACTIONS):
            narrator.hear(_read_log(line.log))
            if game.astray is None and not narrator.agrees():
                game.astray = len(narrator.steps) - 1
            game.turns, game.decisions = state.view.turn, line.decisions
            if state.view.over or (actions is not None and taken == len(actions)):
                break
            action = arena.choose() if actions is None else actions[taken]
            narrator.forced = line.decisions == game.decisions if actions is None else len(arena.legal()) == 1
            narrator.expect(action)
            arena.apply(action)
        else:
            raise RunError(
                f"Game {index} of seed {plan.seed} had not ended after {MOST_ACTIONS:,} actions, "
                "which is the most that a replay shows."
            )
        if state.view.over:
            outcome = Outcome()
            arena.code.rules["finish"](state, outcome)
            game.scores = list(outcome.scores[: table.players])
            game.shares = list(outcome.shares[: table.players])
            _conclude(narrator, game.scores, game.winners)
            if outcome.capped:
                narrator.add(f"This game reached {plan.rules.game.limit(plan.rules).name}.")
    except RunError as error:
        error.args = (str(error).partition(" `simcore replay")[0],)  # the reader is there already
        game.fault = error
    narrator.close()
    game.legend, game.drawing = narrator.legend(), narrator.drawing
    return game


def _read_log(log: Any) -> list[Happened]:
    lines = log.happenings[: log.count]
    happenings = [Happened(*(getattr(line, name) for name in Happened._fields)) for line in lines]
    log.count = 0
    return happenings


def _conclude(narrator: Narrator, scores: list[int], winners: list[int]) -> None:
    names = narrator.names
    narrator.phase = "The end"
    listed = joined(f"{name} {score:,}" for name, score in zip(names, scores, strict=True))
    narrator.open(winners[0] if len(winners) == 1 else NO_SEAT, f"Final score: {listed}.")
    tied = [seat for seat, score in enumerate(scores) if score == scores[winners[0]]]
    if len(tied) > 1 and (reason := narrator.tie_break(tied)):
        narrator.add(reason)
    if len(names) > 1:
        verb = "wins" if len(winners) == 1 else "share the win"
        narrator.add(f"{joined(names[seat] for seat in winners)} {verb}.")
