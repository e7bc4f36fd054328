"""An arena is one thread's table, laid for a job. Runs play chunks on it; replays and tests play by steps."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from simcore.engine import table as loop
from simcore.engine.contract import Log, Outcome
from simcore.engine.native.build import Compiled, compiled
from simcore.engine.records import Row, from_bytes, size_of, window
from simcore.engine.shapes import U8
from simcore.engine.table import NOBODY, Table
from simcore.errors import RunError
from simcore.runs.faults import strategy_fault, tracing
from simcore.runs.job import Job, machine_functions
from simcore.runs.players import PythonPlayer, compile_rule, compile_strategy


@dataclass(frozen=True)
class Code:
    """A job's machine code, which threads share."""

    rules: dict[str, Compiled]
    strategies: list[Compiled | None]  # None for plain Python

    @classmethod
    def of(cls, job: Job, checked: bool = False) -> "Code":
        lean = job.lean and not checked  # so that one checked build serves every table
        # Strategies first: a user's slip shouldn't wait for the rules to compile.
        strategies: list[Compiled | None] = []
        for place, entrant in enumerate(job.lineup):
            if (first := job.lineup.index(entrant)) < place:
                strategies.append(strategies[first])
            else:
                wanted = entrant.strategy.compiled
                strategies.append(
                    compile_strategy(entrant.strategy, job.machine, checked, lean) if wanted else None
                )
        functions = machine_functions(job.machine).items()
        rules = {name: compile_rule(function, job.title, checked, lean) for name, function in functions}
        rules["loop"] = compile_rule(loop.loop_of(job.machine), job.title, checked, lean, quiet=True)
        return cls(rules, strategies)


class Arena:
    def __init__(self, job: Job, code: Code | None = None, *, logging: bool = False) -> None:
        self.job = job
        self.code = code or Code.of(job)
        self.table = table = Table()
        self._in_python: dict[int, PythonPlayer] = {}
        table.seed, table.players, table.asking = job.seed, len(job.lineup), NOBODY
        table.rules = from_bytes(job.machine.rules, job.rules)
        table.state_size = size_of(job.machine.state)
        for name, function in self.code.rules.items():
            setattr(table, name, function)
        table.seating_count = len(job.seatings)
        for row, seating in zip(table.seatings, job.seatings, strict=False):
            for seat, player in enumerate(seating):
                row[seat] = player
        for player in range(table.players):
            self._seat(player)
        memory_size = max(size_of(entrant.strategy.memory) for entrant in job.lineup)
        for line in table.lines:
            line.state = job.machine.state()  # type: ignore[assignment]
            line.log = Log()
            for place in line.seats[: table.players]:
                place.memory = Row(U8, memory_size)  # type: ignore[assignment]
        table.lines[0].logging = logging

    def _seat(self, index: int) -> None:
        entrant, player = self.job.lineup[index], self.table.lineup[index]
        player.weights = entrant.strategy.weights_record()
        player.memory_size = size_of(entrant.strategy.memory)
        player.barred_item, player.barred_kinds = entrant.barred_item, entrant.barred_kinds
        if function := self.code.strategies[index]:
            player.choose, player.picks = function, function.picks
        else:
            self._ask_in_python(index, entrant.strategy.function)

    def _ask_in_python(self, index: int, choose: Any) -> None:
        strategy = self.job.lineup[index].strategy
        self.table.lineup[index].picks = False
        self._in_python[index] = PythonPlayer(strategy, self.job.machine, choose, self.table._kept)
        self.table.lineup[index].choose = self._in_python[index]  # type: ignore[assignment]

    @contextmanager
    def watching(self, again: Any = None) -> Iterator[None]:
        """Turn a fault in compiled code into one clear error. `again(game)` replays it, to find the line."""
        table = self.table
        try:
            yield
        except loop.Halted:
            raise
        except Exception as error:
            player, game = table.asking, table.game
            if player == NOBODY:
                where = f"game {game} of seed {self.job.seed}"
                raise RunError(f"{self.job.title} could not finish {where}: {error!r}") from error
            function = self.code.strategies[player]
            if function and again and not isinstance(error, loop.IllegalAction):
                self._ask_in_python(player, tracing(function, self.job.lineup[player].strategy))
                with suppress(Exception):
                    again(game)
            table.asking = NOBODY
            cause = (self._in_python[player].error if player in self._in_python else None) or error
            if not isinstance(cause, Exception | SystemExit):
                raise cause from None
            raise strategy_fault(self.job, player, game, cause, table.answer) from cause

    def state(self, line: int = 0) -> Any:
        """The line's state, as the game's own record."""
        state = self.table.lines[line].state
        return window(self.job.machine.state._shape, state._address, True, state._kept)

    def begin(self, game: int, line: int = 0) -> None:
        with self.watching():
            _verb("begin")(self.table, self.table.lines[line], game)

    def legal(self, line: int = 0) -> list[int]:
        count = self.code.rules["legal"](self.state(line).view, self.table.actions)
        return list(self.table.actions[:count])

    def choose(self, line: int = 0) -> int:
        with self.watching(self._play):
            return int(_verb("choose")(self.table, self.table.lines[line]))

    def apply(self, action: int, line: int = 0) -> None:
        """Take an action that `choose` or `legal` gave."""
        with self.watching():
            self.code.rules["apply"](self.state(line), action)

    def play_out(self, line: int = 0) -> Outcome:
        outcome = Outcome()
        with self.watching(self._play):
            _verb("play_out")(self.table, self.table.lines[line], outcome)
        return outcome

    def copy_line(self, copy: int, line: int) -> None:
        _verb("copy_line")(self.table, self.table.lines[copy], self.table.lines[line])

    def _play(self, game: int) -> None:
        self.table.lines[0].logging = False
        self.begin(game)
        _verb("play_out")(self.table, self.table.lines[0], Outcome())


@cache
def _verb(name: str) -> Compiled:
    return compiled(getattr(loop, name))
