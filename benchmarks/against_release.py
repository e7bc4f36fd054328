"""This checkout's speed over a release's, measured in turns in one run. Run nothing beside it.

    python -m benchmarks.against_release [--ref cf4a970] [--rounds 30] [WORD ...]

Words choose the cases whose names have one of them. It exits with status 1 if a case has lost more than 5%,
or if the two versions played different games.
"""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import quantiles
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
LEAST = 0.95
ROUND_SECONDS = 0.2  # short, so that both versions meet the machine at the same speed
EVOLUTION = {"game": "evolution", "players": 4}
EXPANSIONS = EVOLUTION | {"set": {"expansions": "plantarium,variation", "divergence": True}}
HUMANS = {"game": "why-humans-why", "players": 3}
CASES = {
    "evolution, random": EVOLUTION | {"strategies": "random"},
    "evolution, balanced": EVOLUTION | {"strategies": "balanced"},
    "evolution, lookahead": EVOLUTION | {"strategies": "lookahead"},
    "expansions, random": EXPANSIONS | {"strategies": "random"},
    "expansions, balanced": EXPANSIONS | {"strategies": "balanced"},
    "why-humans-why, random": HUMANS | {"strategies": "random"},
    "why-humans-why, balanced": HUMANS | {"strategies": "balanced"},
    "why-humans-why, planner": HUMANS | {"strategies": "planner"},
}


def enter(folder: Path) -> None:
    """Make this process one version's worker."""
    sys.path.insert(0, str(folder))
    if hasattr(os, "sched_setaffinity"):  # two cores can differ in speed, so both workers use the same
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    import simcore

    if not Path(simcore.__file__).is_relative_to(folder):
        raise ImportError(f"simcore came from {simcore.__file__}, and not from {folder}")


def play(case: dict[str, Any], games: int, seed: int) -> tuple[float, str]:
    import simcore

    result = simcore.run(**case, games=games, chunk_size=games, seed=seed, jobs=1, progress=None)
    return result.seconds, result.digest


def measure(
    workers: list[ProcessPoolExecutor], case: dict[str, Any], rounds: int
) -> tuple[list[float], bool]:
    """The second worker's speed over the first's in each round, and whether all their digests agree."""
    games = 16
    for worker in workers:  # so that both have compiled
        worker.submit(play, case, games, 0).result()
    while (seconds := workers[0].submit(play, case, games, 0).result()[0]) < ROUND_SECONDS / 4:
        games *= 4
    games = max(1, int(games * ROUND_SECONDS / seconds))
    ratios, agree = [], True
    for seed in range(rounds):
        order = workers[::-1] if seed % 2 else workers
        played = {worker: worker.submit(play, case, games, seed).result() for worker in order}
        (then, old_digest), (now, new_digest) = (played[worker] for worker in workers)
        ratios.append(then / now)
        agree &= old_digest == new_digest
    return ratios, agree


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--ref", default="cf4a970", help="the commit, tag or branch to measure against")
    parser.add_argument("--rounds", type=int, default=30)
    asked = parser.parse_args()
    names = [name for name in CASES if any(word in name for word in asked.words or [name])]
    if not names:
        parser.error(f"no case has those words. The cases are: {'; '.join(CASES)}")
    if asked.rounds < 2:
        parser.error("quartiles need --rounds of 2 or more")
    missed = False
    with tempfile.TemporaryDirectory() as temporary:
        archive, release = Path(temporary, "release.zip"), Path(temporary, "release")
        if subprocess.run(["git", "archive", f"--output={archive}", asked.ref], cwd=ROOT).returncode:
            parser.error(f"git can't find {asked.ref}. In a shallow clone, run: git fetch --unshallow")
        shutil.unpack_archive(archive, release)
        fresh = multiprocessing.get_context("spawn")
        with (
            ProcessPoolExecutor(1, fresh, enter, (release,)) as old,
            ProcessPoolExecutor(1, fresh, enter, (ROOT,)) as new,
        ):
            for name in names:
                ratios, agree = measure([old, new], CASES[name], asked.rounds)
                low, ratio, high = quantiles(ratios, n=4)
                print(
                    f"{name:25} {ratio:.3f}x the speed of {asked.ref} (quartiles {low:.3f} and {high:.3f}) "
                    f"{'ok' if ratio >= LEAST else 'MISSED'}; digests {'agree' if agree else 'DIFFER'}",
                    flush=True,
                )
                missed |= ratio < LEAST or not agree
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
