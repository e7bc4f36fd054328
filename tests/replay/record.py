"""The stored playthroughs. `python -m tests.replay.record` writes them afresh."""

from pathlib import Path

import simcore
from simcore.files import write_whole
from tests.replay.players import eager, farmer

FOLDER = Path(__file__).parent / "playthroughs"
EXPANSIONS = ["expansions=plantarium,variation", "divergence=true"]
SECOND_DECK = [f"{key}={FOLDER.parents[2] / 'examples/deck' / key}.csv" for key in ("abilities", "events")]
OWN_TRAITS = f"traits={FOLDER.parents[2] / 'examples/traits/traits.csv'}"
# By file: the game, the players, the changes to the rules, and the index.
PLAYTHROUGHS = {
    "evolution-base-two": ("evolution", [eager, "random"], [], 6),
    "evolution-base-three": ("evolution", [eager, eager, "random"], [], 24),
    "evolution-expansions-two": ("evolution", [eager, eager], EXPANSIONS, 14),
    "evolution-expansions-three": ("evolution", [eager, eager, "random"], EXPANSIONS, 17),
    "evolution-example-traits": ("evolution", ["balanced", "random"], [OWN_TRAITS], 0),
    "why-humans-why-solo-no-cards": ("why-humans-why", ["random"], ["abilities=none", "events=none"], 14),
    "why-humans-why-solo": ("why-humans-why", [farmer], [], 5),
    "why-humans-why-three": ("why-humans-why", [farmer, farmer, "random"], [], 14),
    "why-humans-why-second-deck": ("why-humans-why", ["random"] * 3, SECOND_DECK, 3),
}


def played(name):
    game, strategies, changes, index = PLAYTHROUGHS[name]
    return simcore.replay(game, index=index, strategies=strategies, players=len(strategies), set=changes)


if __name__ == "__main__":
    for name in PLAYTHROUGHS:
        write_whole(FOLDER / f"{name}.txt", played(name).log)
