"""The deck of 42 against the example deck, and what `expert` makes of its kinds of card.

    python -m benchmarks.second_deck [speed] [expert]

Run nothing beside `speed`. It exits with status 1 if a target is missed.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import simcore
from tests.why_humans_why.test_clauses import PLANTED, planted_rules, worth_in_round_3

GAME, DECK = "why-humans-why", Path(__file__).parents[1] / "examples/deck/why-humans-why.toml"
LEAST = 0.5
ROUNDS = 7


def speed() -> bool:
    ratios = {}
    for strategy, games in {"random": 10_000, "balanced": 4_000, "expert": 400}.items():
        asked: dict[str, Any] = {
            "strategies": strategy,
            "games": games,
            "chunk_size": games,
            "jobs": 1,
            "progress": None,
        }
        ratios[strategy] = median(
            simcore.run(GAME, seed=seed, **asked).seconds
            / simcore.run(GAME, seed=seed, rules=DECK, **asked).seconds
            for seed in range(ROUNDS)
        )
        print(f"{strategy}: {ratios[strategy]:.2f} of its speed with the example deck")
    return min(ratios.values()) >= LEAST


def expert() -> bool:
    for rival, games in {"balanced": 6_000, "planner": 1_500}.items():
        duel = simcore.run(GAME, rules=DECK, strategies=["expert", rival, rival], games=games, progress=None)
        row = duel.to_dict()["strategies"][0]
        print(f"against two {rival}: {row['win_rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})")
    with tempfile.TemporaryDirectory() as folder:
        rules = planted_rules(Path(folder), {name: cells for name, (cells, _) in PLANTED.items()})
        found = worth_in_round_3(rules, 1, "expert", 400)
    for name, row in found.items():
        print(f"{name}: {row['value']:.1f}, and {PLANTED[name][1]} on paper")
    return all(row["value_low"] <= PLANTED[name][1] <= row["value_high"] for name, row in found.items())


if __name__ == "__main__":
    parts = {"speed": speed, "expert": expert}
    sys.exit(sum(not parts[name]() for name in sys.argv[1:] or parts) > 0)
