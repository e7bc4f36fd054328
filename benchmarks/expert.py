"""How well and how fast `expert` plays: `python -m benchmarks.expert [PART...]`."""

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import simcore
from benchmarks.networks import NETWORKS
from benchmarks.solo_search import best_solo_score
from simcore.asking.sampling import open_run
from simcore.asking.setup import make_setup
from simcore.games.expert import expert_of
from simcore.learning import shelf
from simcore.learning.school import School, method_of
from simcore.runs.plan import Entrant, Execution

EVOLUTION, WHY = "evolution", "why-humans-why"
SEARCH = {EVOLUTION: "lookahead", WHY: "planner"}
PIG = Path(__file__).parents[1] / "examples" / "pig"
SEED = 2027
Rate = tuple[float, ...]
MISSED: list[str] = []


def report(name: str, figure: str, met: bool = True) -> None:
    print(f"{name}: {figure}{'' if met else '  MISSED'}", flush=True)
    MISSED.extend([] if met else [name])


def duel(game: Any, player: Any, rival: Any, players: int, games: int, changes: Sequence[str] = ()) -> Rate:
    """The player's win rate against a table of rivals, with its interval."""
    lineup = [player, *[rival] * (players - 1)]
    found = simcore.run(game, strategies=lineup, games=games, seed=SEED, set=changes, progress=None)
    return tuple(found.strategies["win_rate", "low", "high"].row(0))


def shown(rate: Rate) -> str:
    return "{:.1%} ({:.1%} to {:.1%})".format(*rate)


def strength() -> None:
    for game, games, target in ((EVOLUTION, 2400, 0.60), (WHY, 4500, 0.40)):
        rate = duel(game, "expert", SEARCH[game], 3, games)
        report(f"{game}, against two {SEARCH[game]}", shown(rate), rate[0] >= target)
        report(f"{game}, against two balanced", shown(duel(game, "expert", "balanced", 3, 30_000)))


def others() -> None:
    tables: list[tuple[str, int, list[str], int]] = [
        (WHY, 2, [], 2400),
        (EVOLUTION, 2, [], 600),
        (EVOLUTION, 4, [], 400),
    ]
    tables += [(EVOLUTION, each.players, each.changes, 300) for each in NETWORKS[EVOLUTION] if each.changes]
    for game, players, changes, games in tables:
        rate = duel(game, "expert", SEARCH[game], players, games, changes)
        report(f"{game}, {players} players {' '.join(changes)}", shown(rate), rate[1] > 1 / players)


def learning() -> None:
    """From nothing, on all cores, with the code compiled. The time doubles until it surely wins."""
    for game in SEARCH:
        rules, spent = simcore.load_rules(game), 0.0
        with School(rules, 3, 1, None) as school:
            for seconds in (2, 4, 8, 15, 30, 60, 120):
                while spent < seconds:
                    began = time.perf_counter()
                    school.give_lesson()
                    spent += time.perf_counter() - began
                rate = duel(game, expert_of(rules.game, school.learned()), SEARCH[game], 3, 900)
                if rate[1] > 1 / 3:
                    break
        report(
            f"{game}, from nothing",
            f"{shown(rate)} after {seconds} s, {school.counts.games:,} games",
            rate[1] > 1 / 3,
        )


def speed() -> None:
    for game in SEARCH:
        workers = [open_run(make_setup(game, {"strategies": name})).worker for name in ("expert", "balanced")]
        rounds = []
        for turn in range(9):
            rates = []
            for worker, games in zip(workers, (1500, 9000), strict=True):
                began = time.process_time()
                worker.play(turn * games, (turn + 1) * games)
                rates.append(games / (time.process_time() - began))
            rounds.append((rates[0] / rates[1], *rates))
        ratio, expert, balanced = map(statistics.median, zip(*rounds, strict=True))
        report(
            f"{game}, games a second",
            f"{expert:,.0f}, which is 1/{1 / ratio:.1f} of {balanced:,.0f}",
            ratio >= 0.1,
        )


def solo() -> None:
    changes = ["abilities=none", "events=none"]
    best = best_solo_score(simcore.load_rules(WHY, changes=changes).settings)
    score = simcore.run(WHY, strategies="expert", players=1, set=changes, games=1, progress=None).mean_score
    report("solo with no cards", f"{score:.0f} of {best}, {score / best:.1%}", score >= 0.97 * best)


def pig() -> None:
    from benchmarks.pig_optimum import FIRST_PLAYER_WINS, optimal

    report("Pig, the first of two optimal players", f"{FIRST_PLAYER_WINS:.2%}")
    rate = duel(PIG, "expert", optimal, 2, 1_000_000)
    report("Pig, against optimal play", shown(rate), rate[0] >= 0.48)


def exploiters() -> None:
    """One player learns only to beat two experts: from nothing, and from the expert's own network."""
    for game in SEARCH:
        rules = simcore.load_rules(game)
        learned = shelf.network_for(rules, 3, Execution())
        rival = expert_of(rules.game, learned)
        for start in (None, learned):
            with School(rules, 3, 2, None, start, Entrant(rival)) as school:
                for _ in range(method_of(rules.game).long // (2 if start else 1)):
                    school.give_lesson()
            rate = duel(game, expert_of(rules.game, school.learned(), "exploiter"), rival, 3, 30_000)
            origin = "the expert" if start else "nothing"
            report(
                f"{game}, an exploiter from {origin}", f"{shown(rate)} after {school.counts.games:,} games"
            )


def run_parts(*parts: Callable[[], None]) -> None:
    known = {part.__name__: part for part in parts}
    for name in sys.argv[1:] or known:
        known[name]()
    sys.exit(f"Missed: {'; '.join(MISSED)}" if MISSED else 0)


if __name__ == "__main__":
    run_parts(strength, others, learning, speed, solo, pig, exploiters)
