"""Speed and memory against their targets, as ratios measured in one run. Run nothing beside it.

    python -m benchmarks.speed [decisions] [workers] [recording] [events] [agents] [memory] [chunks]

It exits with status 1 if a ratio misses what it must reach.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from statistics import mean, median, quantiles
from typing import Any
from unittest.mock import patch

import simcore
from simcore.asking.sampling import open_run
from simcore.asking.setup import make_setup
from simcore.engine.experiment import GAMES
from simcore.runs.worker import Worker

ROUNDS = 15  # each ratio is the median of this many, the two sides taking turns
EVOLUTION, HUMANS = "evolution", "why-humans-why"


@dataclass(frozen=True)
class Ratio:
    name: str
    value: float
    must: float
    aim: float
    detail: str

    @property
    def met(self) -> bool:
        return self.value >= self.must if self.aim > self.must else self.value <= self.must


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def hearts(seconds: float = 1) -> tuple[float, float]:
    """OpenSpiel's C++ Hearts with its C++ random bots: moves a second, and the share that players make.

    The others are the deal's. Ours are never counted, so a ratio over all of Hearts' moves is the harder one.
    """
    import pyspiel

    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]

    def play(seed: int) -> Any:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    moves, games, began = 0, 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < seconds:
        moves += play(games).move_number()
        games += 1
    return moves / spent, mean(move.player >= 0 for seed in range(200) for move in play(seed).full_history())


def decisions() -> Iterator[Ratio]:
    cases = [(EVOLUTION, 4, "random", 5, 8), (EVOLUTION, 4, "balanced", 2.5, 5), (HUMANS, 3, "random", 5, 12)]
    for game, players, strategy, must, aim in cases:
        pairs = []
        for seed in range(ROUNDS):
            result = simcore.run(
                game, games=200_000, players=players, strategies=strategy, seed=seed, jobs=1, progress=None
            )
            moves, by_players = hearts()
            pairs.append((result.decisions / result.seconds, moves))
        ours, theirs = (median(side) / 1e6 for side in zip(*pairs, strict=True))
        low, ratio, high = quantiles((ours / theirs for ours, theirs in pairs), n=4)
        detail = (
            f"quartiles {low:.2f} and {high:.2f}; "
            f"{ours:.1f} million decisions a second against {theirs:.2f} million moves; "
            f"{ratio / by_players:.2f}x against the {theirs * by_players:.2f} million that its players make"
        )
        yield Ratio(f"{game}, {players} {strategy}, over Hearts", ratio, must, aim, detail)


def workers() -> Iterator[Ratio]:
    def seconds(games: int, jobs: int) -> float:
        return timed(lambda: simcore.run(EVOLUTION, games=games, jobs=jobs, progress=None))

    seconds(100, 1)
    games = int(100_000 * 22 / seconds(100_000, 1))  # so that even two workers need over 10 seconds
    pairs = [(seconds(games, 1), seconds(games, 2)) for _ in range(3)]
    detail = f"{games:,} games in {', '.join(f'{one:.1f} s and {two:.1f} s' for one, two in pairs)}"
    yield Ratio("two workers over one", median(one / two for one, two in pairs), 1.8, 1.95, detail)


def recording(games: int = 1_000_000) -> Iterator[Ratio]:
    # The quickest games first: recording weighs most on them.
    for game, strategy in ((HUMANS, "random"), (HUMANS, "balanced"), (EVOLUTION, "balanced")):
        simcore.run(game, games=100, strategies=strategy, progress=None)  # so that nothing is compiled
        whole, bare = _whole_and_bare(game, strategy, games)
        name = f"{game}, {strategy}: recorded and analysed over bare"
        yield Ratio(name, whole / bare, 1.25, 1.1, f"{whole:.1f} s over {bare:.1f} s")


def _whole_and_bare(game: str, strategy: str, games: int) -> tuple[float, float]:
    """The seconds that a stored run takes, and those of them in the compiled loop.

    A machine's speed can wander by more between two runs than recording costs, so both come from one.
    """
    slices, bare = Worker.slices, []

    def timed_slices(worker: Worker, *arguments: Any) -> Iterator[tuple[Any, Any]]:
        began = time.perf_counter()
        for played in slices(worker, *arguments):
            bare.append(time.perf_counter() - began)
            yield played
            began = time.perf_counter()

    with tempfile.TemporaryDirectory() as out, patch.object(Worker, "slices", timed_slices):
        options: dict[str, Any] = {
            "games": games,
            "strategies": strategy,
            "jobs": 1,
            "out": out,
            "progress": None,
        }
        return timed(lambda: simcore.run(game, **options)), sum(bare)


def events(games: int = 20_000, rounds: int = 5) -> Iterator[Ratio]:
    """`record` with every event, as far as its four frames in memory."""

    def record(game: str, **options: Any) -> list[Any]:
        result = simcore.record(game, **options)
        return [result.games, result.players, result.turns, result.events]

    for game, jobs in product((EVOLUTION, HUMANS, "examples/deckbuilder"), (1, 2)):
        record(game, games=100, progress=None)
        simcore.run(game, games=100, progress=None)
        options: dict[str, Any] = {"games": games, "jobs": jobs, "progress": None}
        pairs = [
            [timed(partial(ask, game, seed=seed, **options)) for ask in (simcore.run, record)]
            for seed in range(rounds)
        ]
        played, recorded = (games / median(side) for side in zip(*pairs, strict=True))
        detail = f"{recorded:,.0f} games a second against {played:,.0f}"
        ratio = median(run / whole for run, whole in pairs)
        yield Ratio(f"{game}, jobs={jobs}: record over run", ratio, 0.25, 0.5, detail)


def agents(seconds: float = 0.4, rounds: int = 5) -> Iterator[Ratio]:
    """Random agents, by PettingZoo's usual loop. Connect Four is timed without its checking wrappers."""
    from pettingzoo.classic.connect_four.connect_four import raw_env

    def pace(env: Any) -> float:
        steps, began = 0, time.perf_counter()
        while (spent := time.perf_counter() - began) < seconds:
            env.reset(seed=steps)
            for agent in env.agent_iter():
                seen, _, ended, _, _ = env.last()
                env.step(None if ended else env.action_space(agent).sample(seen["action_mask"]))
                steps += 1
        return steps / spent

    for game in (EVOLUTION, HUMANS, "examples/deckbuilder"):
        envs = simcore.environment(game), raw_env()
        pairs = [list(map(pace, envs)) for _ in range(rounds)]
        detail = "{:,.0f} steps a second against {:,.0f}".format(*map(median, zip(*pairs, strict=True)))
        ratio = median(ours / theirs for ours, theirs in pairs)
        yield Ratio(f"{game}: the environment over Connect Four", ratio, 1, 2, detail)


def memory() -> Iterator[Ratio]:
    def peak_megabytes(games: int) -> float:
        with tempfile.TemporaryDirectory() as out:
            command = ["-m", "simcore", "run", HUMANS, "--strategies=random", f"--games={games}", "--json"]
            process = subprocess.Popen([sys.executable, *command, f"--out={out}"], stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"the run of {games:,} games failed")
        return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)

    peak_megabytes(100)  # so that neither side pays for compilation
    few, many = peak_megabytes(5_000_000), peak_megabytes(50_000_000)
    yield Ratio(
        "peak memory at 50 over 5 million games", many / few, 1.2, 1.0, f"{many:.0f} and {few:.0f} MB"
    )


def chunks() -> Iterator[Ratio]:
    """What a full chunk costs a worker and the client: the basis for sizing a cluster. It has no target."""
    size = GAMES.largest_chunk
    for game in (EVOLUTION, HUMANS):
        worker = open_run(make_setup(game, {})).worker
        playing = median(timed(lambda: worker.play(0, size)) for _ in range(3))  # noqa: B023 - called at once
        with tempfile.TemporaryDirectory() as out:
            options: dict[str, Any] = {"games": 20 * size, "chunk_size": size, "out": out, "progress": None}
            simcore.run(game, **options)
            began = time.process_time()
            simcore.run(game, **options)
            reading = (time.process_time() - began) / 20
            stored = simcore.list_runs(out)[0].describe()["bytes"] / 20e3
        print(f"{game}: {size:,} games: {playing:.2f} s to play, {stored:.0f} kB, {reading:.3f} s to analyse")
    yield from ()


def main(names: list[str]) -> int:
    parts = {part.__name__: part for part in (decisions, workers, recording, events, agents, memory, chunks)}
    missed = False
    for name in names or parts:
        for ratio in parts[name]():
            verdict = "ok" if ratio.met else "MISSED"
            print(
                f"{ratio.name}: {ratio.value:.2f}x (must {ratio.must}, aim {ratio.aim}) {verdict}\n"
                f"    {ratio.detail}"
            )
            missed |= not ratio.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
