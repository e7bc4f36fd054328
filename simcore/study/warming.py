"""Compiling a study's later players in a second process, while the first compiles the rules.

Compiling uses one core, and a search takes half a minute. With a warm cache the process ends at once.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from simcore.cache import BOUND
from simcore.games.expert import EXPERT, Expert, Learned
from simcore.inputs.rules import load_rules
from simcore.inputs.strategies import bundled_strategies, load_strategy
from simcore.study.plan import ReportPlan


def later_players(plan: ReportPlan) -> list[str]:
    """As GAME:NAME, the bundled strategies that a section's own options name, and the experts."""
    named = (
        f"{part.setup.game.address}:{word}"
        for part in plan.parts
        for word in re.findall(r"\w+", str(list(part.section.options.values())))
        if word in bundled_strategies(part.setup.game)
    )
    experts = (f"{part.setup.game.address}:{EXPERT}" for part in plan.parts if part.setup.has_expert)
    return list(dict.fromkeys([*named, *experts]))


@contextmanager
def warming(plan: ReportPlan) -> Iterator[None]:
    players = later_players(plan)
    if not players or plan.parts[0].setup.execution.jobs == 1:
        yield
        return
    # It only fills the cache. Whatever it fails at, the report will meet, and explain, itself.
    command = [sys.executable, "-P", "-m", __name__, *players]
    environment = os.environ | {BOUND.variable: "inf"}  # nobody would hear of what it deleted
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield
        finally:
            process.kill()


if __name__ == "__main__":
    from simcore.games.contract import find_game
    from simcore.runs.players import compile_strategy

    # The last first: the first process starts from the other end, so they don't do the same work.
    for game, name in (player.rsplit(":", 1) for player in reversed(sys.argv[1:])):
        strategy = load_strategy(game, name)
        if isinstance(strategy, Expert):  # any network will do
            strategy = replace(strategy, learned=Learned(b"", load_rules(game), 0, "", 0, 0))
        found = find_game(game)
        bundled = found.pack(load_rules(found), found.players[0])
        compile_strategy(strategy, found.machine, is_lean=not found.needs_extras(bundled))
