"""Whether `expert` values cards rightly: `python -m benchmarks.expert_appraisal [PART...]`."""

import csv
import random
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import simcore
from benchmarks.expert import SEED, WHY, report, run_parts
from simcore.asking.comparison import Paired
from simcore.asking.experts import LEARNINGS, learnings
from simcore.asking.setup import make_setup
from simcore.asking.versions import read_versions
from simcore.stats.measures import Measure
from simcore.stats.movement import across_learnings

Row = dict[str, Any]
EXPERT: dict[str, Any] = {"strategies": "expert", "seed": SEED, "progress": None}
COLUMNS = (
    "name",
    "cost",
    "copies",
    "effect",
    "order",
    "amount",
    "rounds",
    "target",
    "if",
    "effect_2",
    "order_2",
    "amount_2",
)
# Each pays only if its owner plans for it.
PLANS = {
    "Apex": "points,,12,,,third>=1",
    "Pride": "points,,14,,,third>=3",
    "Pack": "points,,14,,,second>=6",
    "Herd": "points,,10,,,first>=10",
    "Forest": "points,,12,,,producer>=6",
    "Grazers Only": "points,,14,,,second=0",
    "Last Census": "score,third,8,,,round=7",
    "Last Harvest": "score,producer,4,,,round=7",
}
# One pays for the third order but forbids breeding it. The other brings it, but it scores nothing.
PAIR = {"Shrine": "score,third,12,,,,no_breeding,third", "Strays": "income,third,1,,,,score,third,-3"}
HURTING = ("Upstream Dam", "Exported Waste", "Lobbying")
MIXED = (*HURTING, "Monoculture", "Trophy Hunting", "Climate Treaty", "Empty Promises")  # the rest only help


def table(folder: str, rows: list[str], with_examples: bool = False) -> dict[str, Any]:
    path = Path(folder, "abilities.csv")
    examples = Path(simcore.load_rules(WHY).game.tables[0].bundled).read_text(encoding="utf-8").splitlines()
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, examples[0].split(","))
        writer.writeheader()
        writer.writerows(csv.DictReader(examples if with_examples else []))
        writer.writerows(csv.DictReader(rows, COLUMNS))
    return {"abilities": str(path)}


def named(result: simcore.Result) -> dict[str, Row]:
    return {row["name"]: row for row in result.cards.to_dicts()}


def worth(row: Row, key: str = "value") -> str:
    return f"{row[key]:+.2f} ({row[f'{key}_low']:+.2f} to {row[f'{key}_high']:+.2f})"


def planted() -> None:
    """With slots to spare and points to spend, so many points a round are worth just that."""
    rows = ["Two,7,30,points,,2", "Spite,4,30,points,,-1,,others", "Blank,1,30,none"]
    with tempfile.TemporaryDirectory() as folder:
        changes = table(folder, rows) | {"cards.active": 30, "start.score": 100}
        found = named(simcore.costs(WHY, set=changes, games=400, **EXPERT))
    for name, each_round in (("Two", 2), ("Spite", 1), ("Blank", 0)):
        rounds = [(row, each_round * (8 - row["round"])) for row in found[name]["by_round"]]
        held = sum(row["value_low"] <= truth <= row["value_high"] for row, truth in rounds)
        worst = max(abs(row["value"] - truth) for row, truth in rounds)
        report(
            name, f"{held} of 7 rounds' intervals hold it, and it is off by {worst:.2f} at most", held >= 6
        )


def examples() -> None:
    simcore.costs(WHY, games=1, **EXPERT)  # compiles
    began = time.perf_counter()
    result = simcore.costs(WHY, precision=1, **EXPERT)
    seconds, found = time.perf_counter() - began, named(result)
    report("costs --precision 1", f"{seconds:.0f} s, {result.games:,} games", seconds < 60)
    blank = found["Empty Promises"]
    report("a blank", worth(blank), max(-blank["value_low"], blank["value_high"]) <= 0.5)
    least = min((row for name, row in found.items() if name not in MIXED), key=lambda row: row["value_high"])
    report(
        f"the least of the cards that only help, {least['name']}",
        worth(least),
        least["value_high"] > blank["value"],
    )
    for name in HURTING:
        report(name, worth(found[name]), found[name]["value_low"] > 0)


def plans() -> None:
    """Each in turn joins the example cards, at a cost of 1. The pair joins them together."""
    for cards in (*({name: effect} for name, effect in PLANS.items()), PAIR):
        with tempfile.TemporaryDirectory() as folder:
            changes = table(
                folder, [f"{name},1,6,{effect}" for name, effect in cards.items()], with_examples=True
            )
            options: dict[str, Any] = {"set": changes, "games": 100, **EXPERT}
            expert = named(simcore.costs(WHY, **options))
            options["strategies"] = "balanced"
            balanced = named(simcore.costs(WHY, **options))
        for name in cards:
            ours, theirs = expert[name], balanced[name]
            price = "none" if ours["fair_cost"] is None else f"{ours['fair_cost']:.1f}"
            figure = (
                f"fair cost {price}, {ours['verdict']}, worth {worth(ours)}, acts in {ours['acting']:.0%}; "
            )
            figure += f"balanced: {theirs['verdict']}, {theirs['value']:+.1f}, acts in {theirs['acting']:.0%}"
            report(name, figure, ours["value_low"] > 0 and ours["verdict"] != "dead")


def coverage(pool: int = 30, studies: int = 2000) -> None:
    """Studies drawn from a pool of real learnings of both versions. The truth is the mean of the pool."""
    setup = make_setup(WHY, {"strategies": "expert"})
    versions = read_versions(setup, ["abilities.Nesting Sites.cost=12;income=6"])
    setups = [each for seed in range(pool // LEARNINGS) for each in learnings(replace(setup, seed=seed), [])]
    parts = []
    for each in setups:
        paired = Paired(each, versions, (), held=False)
        paired.play(4000)
        parts.append(paired.shifts())
    draw = random.Random(SEED)
    drawn = [across_learnings(draw.choices(parts, k=LEARNINGS)) for _ in range(studies)]
    for measure in (Measure("mean_score"), Measure("seat_win_rate", "seat 0"), Measure("margin")):
        alone, pooled = (
            [next(shift.difference.bounded for shift in each if shift.measure == measure) for each in sets]
            for sets in (parts, drawn)
        )
        truth = statistics.fmean(value for value, _, _ in alone)
        naive, covered = (
            statistics.fmean(low <= truth <= high for _, low, high in sets) for sets in (alone, pooled)
        )
        report(
            " ".join(measure),
            f"covered {covered:.1%}; by one learning's paired interval, {naive:.0%}",
            0.93 <= covered <= 0.97,
        )


if __name__ == "__main__":
    run_parts(planted, examples, plans, coverage)
