"""Make the networks that come with the bundled games: `python -m benchmarks.networks [GAME [NAME...]]`.

Run it after a change to a game's rules, its example cards or its sight.
"""

import sys
import time
from dataclasses import replace
from typing import NamedTuple

import simcore
from simcore.inputs.networks import SUFFIX, read_network, write_network
from simcore.learning.school import School

EXPANSIONS = {
    "base": [],
    "plantarium": ["expansions=plantarium"],
    "variation": ["expansions=variation"],
    "divergence": ["divergence=true"],
}
ALL = ["expansions=plantarium,variation", "divergence=true"]


class Recipe(NamedTuple):
    name: str
    changes: list[str]
    players: int
    lessons: int
    start: str = ""  # the name of an earlier one
    seed: int = 0


NETWORKS = {
    "evolution": [
        Recipe("base-3", [], 3, 2500),
        *(Recipe(f"{name}-3", changes, 3, 600, "base-3") for name, changes in EXPANSIONS.items() if changes),
        *(
            Recipe(f"{name}-{players}", changes, players, 400 if changes else 800, f"{name}-3")
            for players in (2, 4)
            for name, changes in EXPANSIONS.items()
            if (name, players) != ("divergence", 4)
        ),
        # With Divergence, some learnings settle into a poor habit. `make expert` tells.
        Recipe("divergence-4", EXPANSIONS["divergence"], 4, 600, seed=1),
        Recipe("all-3", ALL, 3, 500, seed=1),
    ],
    "why-humans-why": [
        Recipe("base-3", [], 3, 10_000),
        Recipe("base-2", [], 2, 2500, "base-3"),
        Recipe("base-1", [], 1, 1500, "base-3"),
    ],
}


def make(game: str, recipe: Recipe) -> None:
    began, rules = time.perf_counter(), simcore.load_rules(game, changes=recipe.changes)
    folder = rules.game.sight and rules.game.sight.networks
    assert folder
    start = read_network(folder / (recipe.start + SUFFIX), rules.game) if recipe.start else None
    with School(rules, recipe.players, recipe.seed, None, start) as school:
        for _ in range(recipe.lessons):
            school.give_lesson()
    write_network(folder / (recipe.name + SUFFIX), replace(school.learned(), code=""))
    print(
        f"{game} {recipe.name}: {school.counts.games:,} games in {time.perf_counter() - began:.0f} s",
        flush=True,
    )


if __name__ == "__main__":
    for game in sys.argv[1:2] or NETWORKS:
        for recipe in NETWORKS[game]:
            if recipe.name in (sys.argv[2:] or [recipe.name]):
                make(game, recipe)
