"""Does tuning mend a badly priced table? `python -m benchmarks.repricing [TRIALS] [JOBS]`.

Each trial spoils another third of the example table, tunes it, and judges the written file by a separate
run on seeds of its own. It exits with 1 if a card is off by more than 1 point and 5%, or if tuning takes
more than two cores could do in two minutes.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

import simcore
from simcore.asking.setup import make_setup
from simcore.inputs.write_back import edited_table
from simcore.questions.tune import Tune

GAME = "why-humans-why"
MOST_CPU_SECONDS = 2 * 120
JUDGING_SEED = 10**12


def spoiled(seed: int) -> bytes:
    rules, dice = simcore.load_rules(GAME), random.Random(seed)
    cards = rules.cards("abilities")
    wrong = {
        (card.name, "cost"): 0 if card.cost > 5 and dice.random() < 0.5 else 3 * card.cost + 10
        for card in dice.sample(cards, len(cards) // 3)
    }
    return edited_table(rules, "abilities", wrong)[1]


def trial(seed: int, jobs: int, folder: Path) -> bool:
    (folder / "draft.csv").write_bytes(spoiled(seed))
    changes = {"abilities": str(folder / "draft.csv")}
    setup = make_setup(GAME, {"set": changes, "seed": seed, "jobs": jobs, "out": folder / "tuned"})
    began, cpu_began = time.perf_counter(), time.process_time()
    answer = Tune(setup.game.name).answer(setup)
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu_began
    tuned = {"abilities": answer.summary["files"][0]}
    judged = simcore.costs(
        set=tuned,
        strategies=setup.lineup[0].strategy,
        seed=JUDGING_SEED + seed,
        precision=0.25,
        jobs=jobs,
        progress=None,
    ).cards
    print(f"trial {seed}: {seconds:.0f} s, {cpu:.0f} s of CPU, {answer.tables['passes'].height} passes")
    misses = 0
    for label, table in (
        ("before", answer.tables["before"]),
        ("after", answer.tables["after"]),
        ("judged", judged),
    ):
        priced = table.filter(pl.col("fair_cost").is_not_null() & (pl.col("verdict") != "dead"))
        errors = (priced["cost"] - priced["fair_cost"]).abs() / (0.05 * priced["fair_cost"]).clip(1)
        outside = int((errors > 1).sum())
        misses += outside * (label != "before")
        print(f"  {label}: {outside} of {priced.height} outside; the worst is {max(errors):.2f} tolerances")
    return not misses and cpu < MOST_CPU_SECONDS


def main(trials: str = "3", jobs: str = "2") -> int:
    simcore.costs(games=1, jobs=1, progress=None)  # so that compiling isn't timed
    passed = []
    for seed in range(int(trials)):
        with tempfile.TemporaryDirectory() as folder:
            passed.append(trial(seed, int(jobs), Path(folder)))
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
