"""Do fair costs' intervals cover? `python -m benchmarks.fair_cost_coverage [STUDIES] [JOBS]`.

The truth is one very large run on the example table. Each study of it gives an interval for every card.
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import polars as pl

import simcore

TRUTH_SEED = 10**9
KINDS: dict[str, dict[str, Any]] = {
    "--games 100": {"games": 100},
    "--games 500": {"games": 500},
    "--precision 0.7": {"precision": 0.7},
}


def main(studies: str = "40", jobs: str = "2") -> None:
    def cards(**options: Any) -> pl.DataFrame:
        found = simcore.costs(jobs=int(jobs), progress=None, **options).cards
        return found.select("name", "fair_cost", "low", "high")

    truth = cards(precision=0.1, games=100_000, seed=TRUTH_SEED).select("name", truth="fair_cost")
    # An interval can't miss a fair cost of 0 from below, so those cards would flatter the figure.
    truth = truth.filter(pl.col("truth") > 0.2)
    for kind, options in KINDS.items():
        found = pl.concat(cards(seed=seed, **options) for seed in range(int(studies))).join(truth, on="name")
        above = (pl.col("low") > pl.col("truth")).fill_null(True)
        below = (pl.col("high") < pl.col("truth")).fill_null(False)
        too_high, too_low = found.select(above.mean(), below.mean()).row(0)
        print(
            f"{kind}: {1 - too_high - too_low:.1%} of {found.height:,} intervals cover "
            f"({too_high:.1%} lie above the truth, {too_low:.1%} below)",
            flush=True,
        )
    print(f"Identical, fairly priced cards: {false_alarms(5 * int(studies), int(jobs))}")


def false_alarms(studies: int, jobs: int) -> str:
    """Twelve cards of 3 points a round, at the whole cost nearest to their fair one."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "twins.csv")
        rows = "".join(f"Twin {number},0,6,points,3\n" for number in range(12))
        table.write_text("name,cost,copies,effect,amount\n" + rows, encoding="utf-8")

        def cards(cost: int, **options: Any) -> pl.DataFrame:
            # With few slots they would all be dead: a player's are soon full of their twins.
            changes = {"abilities": str(table), "abilities.*.cost": cost, "cards.active": 21}
            return simcore.costs(set=changes, jobs=jobs, progress=None, **options).cards

        cost, fair = 0, 1.0
        for _ in range(6):
            cost = round(fair)
            fair = sum(cards(cost, games=1_000, seed=TRUTH_SEED)["fair_cost"]) / 12
        flagged = ~pl.col("verdict").is_in(["fair", "unsure"]) | (pl.col("warnings").list.len() > 0)
        alarms = sum(cards(cost, games=60, seed=seed).select(flagged.any()).item() for seed in range(studies))
    return f"{alarms} of {studies} studies flag any (cost {cost}, fair cost {fair:.2f})"


if __name__ == "__main__":
    main(*sys.argv[1:])
