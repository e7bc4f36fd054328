"""How near the exact optimum strategies get in solo Why Humans Why?, with no cards or events.

python -m benchmarks.solo_optimum [STRATEGY,STRATEGY] [HOW MANY RANDOM RULE SETS]
"""

import random
import sys
from collections.abc import Sequence

from benchmarks.solo_search import best_solo_score
from simcore.asking.setup import make_setup
from simcore.runs.arena import Arena
from simcore.runs.job import Job

VARIANTS = (
    "",
    *(f"rounds={rounds}" for rounds in (1, 2, 3, 4, 5, 6, 8, 10)),
    *(f"income={income}" for income in (1, 2, 3, 4, 6, 7, 8)),
    *(f"points.first={points}" for points in (0, 2, 3)),
    *(f"points.second={points}" for points in (0, 1, 3, 5)),
    *(f"points.third={points}" for points in (0, 4, 5, 6, 10)),
    "points.producer=1",
    "rounds=10 income=3 points.third=5",
    "rounds=5 income=9 points.first=2 points.third=7",
)


def random_variants(count: int, seed: int = 0) -> list[str]:
    pick = random.Random(seed).randint
    return [
        f"rounds={pick(2, 9)} income={pick(2, 7)} points.first={pick(0, 3)} "
        f"points.second={pick(1, 6)} points.third={pick(0, 10)}"
        for _ in range(count)
    ]


def solo_scores(variant: str, strategies: Sequence[str]) -> tuple[int, list[int]]:
    """The optimum under these changes of the rules, and what each strategy scores."""
    changes, scores = ["abilities=none", "events=none", *variant.split()], []
    for strategy in strategies:
        setup = make_setup("why-humans-why", {"strategies": strategy, "players": 1, "set": changes})
        arena = Arena(Job.of(setup.plan()))
        arena.begin(0)
        scores.append(arena.play_out().scores[0])
    return best_solo_score(setup.rules.settings), scores


def main(names: str = "balanced,planner", count: str = "100") -> None:
    strategies = names.split(",")
    shares: dict[str, list[float]] = {name: [] for name in strategies}
    print("optimum", *(f"{name:>12}" for name in strategies), " rules")
    for variant in (*VARIANTS, *random_variants(int(count))):
        best, scores = solo_scores(variant, strategies)
        for name, score in zip(strategies, scores, strict=True):
            shares[name].append(score / best if best else 1)
        print(
            f"{best:7}", *(f"{shares[name][-1]:12.1%}" for name in strategies), "", variant or "as published"
        )
    for name, reached in shares.items():
        mean = sum(reached) / len(reached)
        print(f"{name}: {mean:.1%} on average and {min(reached):.1%} at worst, over {len(reached)} rule sets")


if __name__ == "__main__":
    main(*sys.argv[1:])
