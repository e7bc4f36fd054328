"""What each trick gains, alone: `python -m benchmarks.tricks [NAME...]`. Run nothing beside it.

A gain is the time without the trick over the time with it, less one: the median of rounds in which both take
turns. It exits with status 1 if a trick gains under 3% everywhere.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import median, quantiles
from unittest.mock import patch

from simcore.engine.tricks import OF_CODE, SWITCH, TRICKS
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import load_strategy
from simcore.runs.job import Job
from simcore.runs.plan import Entrant, Plan
from simcore.runs.watchdog import Watchdog
from simcore.runs.worker import Worker

WORTH_KEEPING = 0.03
TABLES = [  # the game, its players, their strategy, and the games of one round
    ("evolution", 4, "random", 1600),
    ("evolution", 4, "balanced", 600),
    ("why-humans-why", 3, "random", 2000),
    ("why-humans-why", 3, "balanced", 400),
]
COMMANDS = ["run evolution --games 10000", "costs why-humans-why --games 200"]

Work = Callable[[int], object]  # does the work of a round, by its number


def playing(game: str, players: int, strategy: str, games: int, off: str) -> Work:
    lineup = (Entrant(load_strategy(game, strategy)),) * players
    with patch.dict(os.environ, {SWITCH: off}):
        worker = Worker(Job.of(Plan(load_rules(game), lineup)))
    return lambda number: list(worker.slices(number * games, (number + 1) * games, Watchdog()))


def commanding(command: str, off: str) -> Work:
    environment = os.environ | {SWITCH: off}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode

    def run(number: int) -> None:
        with tempfile.TemporaryDirectory() as out:  # a new one, so that no game is found stored
            words = [sys.executable, "-m", "simcore", *command.split(), "--out", out]
            subprocess.run(words, env=environment, capture_output=True, check=True)

    return run


def gains(
    make: Callable[[str], Work], names: Sequence[str], rounds: int
) -> Iterator[tuple[str, list[float]]]:
    works = {off: make(off) for off in ("", *names)} if names else {}
    seconds: dict[str, list[float]] = {off: [] for off in works}
    for number in range(rounds + 1):  # the first only warms up
        for off in Random(number).sample(list(works), len(works)):
            began = time.perf_counter()
            works[off](number)
            seconds[off].append(time.perf_counter() - began)
    for name in names:
        yield (
            name,
            [without / whole - 1 for without, whole in zip(seconds[name], seconds[""], strict=True)][1:],
        )


def main(names: Sequence[str]) -> int:
    of_games = [name for name in names if name in (*OF_CODE, "all")]
    of_commands = [name for name in names if name not in of_games]
    cases = [("{}, {} {}".format(*table), partial(playing, *table), of_games, 100) for table in TABLES]
    cases += [(f"simcore {each}", partial(commanding, each), of_commands, 9) for each in COMMANDS]
    best = dict.fromkeys(names, -1.0)
    for title, make, tried, rounds in cases:
        for name, each in gains(make, tried, rounds):
            low, _, high = quantiles(each)
            print(
                f"{title}: {name} gains {median(each):.1%} (quartiles {low:.1%} and {high:.1%})", flush=True
            )
            best[name] = max(best[name], median(each))
    idle = [name for name in names if best[name] < WORTH_KEEPING]
    print(f"Under {WORTH_KEEPING:.0%} everywhere: {', '.join(idle) or 'none'}")
    return int(bool(idle))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or (*TRICKS, "all")))
