"""Giving each `expert` of a lineup its network, and allowing for the luck of learning."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from simcore.engine.strategy import Strategy
from simcore.games.contract import Game
from simcore.games.expert import EXPERT, Expert, expert_of
from simcore.runs.plan import Entrant
from simcore.runs.stored import StoredRun

if TYPE_CHECKING:
    from collections.abc import Sequence

    from simcore.asking.setup import Setup
    from simcore.games.contract import RuleSet

LEARNINGS = 5  # of each version in a comparison


def is_unlearned(entrant: Entrant) -> bool:
    return isinstance(entrant.strategy, Expert) and entrant.strategy.learned is None


def taught(setup: "Setup") -> tuple[Entrant, ...]:
    """The lineup, ready to play the setup's rules."""
    if not any(map(is_unlearned, setup.lineup)):
        return setup.lineup
    from simcore.learning import shelf  # numba is slow to import, and a stored run needs none

    learned = shelf.network_for(setup.rules, setup.players, setup.execution, setup.course)
    return tuple(
        replace(each, strategy=replace(each.strategy, learned=learned)) if is_unlearned(each) else each  # type: ignore[call-arg]
        for each in setup.lineup
    )


def experts_of(stored: StoredRun, game: Game) -> list[Strategy]:
    """The experts of a stored run, with the networks that they had."""
    from simcore.learning import shelf

    entries = stored.manifest.get("strategies") if game.sight else None
    codes = {
        str(each.get("code"))
        for each in entries or ()
        if isinstance(each, dict) and each.get("source") == EXPERT
    }
    found = (shelf.with_digest(game, code) for code in codes)
    return [replace(expert_of(game, learned), source=EXPERT) for learned in found if learned]


def stale_warnings(setup: "Setup") -> list[str]:
    """A network that was named by its file never adapts."""
    from simcore.learning import shelf

    stale = [
        each.strategy.source or each.name
        for each in setup.lineup
        if isinstance(each.strategy, Expert)
        and each.strategy.learned
        and shelf.gap(each.strategy.learned, setup.rules, setup.players)
    ]
    return [
        f"{name} learned other rules, or another number of players, so it may play these badly. "
        "Use --strategies expert, which learns the rules that it plays."
        for name in dict.fromkeys(stale)
    ]


def learnings(setup: "Setup", versions: "Sequence[RuleSet]") -> list["Setup"]:
    """The setup with each of several learnings, on seeds of their own. Without `expert`, just itself.

    The base and every version are learned alike, from one network, so that only their rules set them apart.
    """
    if not any(map(is_unlearned, setup.lineup)) or (setup.course and not setup.course.learns):
        return [setup]
    from simcore.learning import shelf

    players = setup.players
    far = max((shelf.distance(each, players, setup.rules, players) for each in versions), default=0)
    start = shelf.network_for(setup.rules, players, setup.execution) if far < math.inf else None
    long = far > shelf.SMALL_EDIT
    seeds = [(setup.seed * LEARNINGS + number) % (1 << 62) for number in range(LEARNINGS)]
    return [replace(setup, seed=seed, course=shelf.Course(start, long, seed + 1)) for seed in seeds]


def following(setup: "Setup", rules: "RuleSet", *, afresh: bool = False) -> "Setup":
    """The setup with other rules, which `expert` learns from where it is now, or else from nothing."""
    if not any(map(is_unlearned, setup.lineup)) or (rules is setup.rules and not afresh):
        return replace(setup, rules=rules)
    from simcore.learning import shelf

    if afresh:
        return replace(setup, rules=rules, course=shelf.Course(None, True, 1))
    start = shelf.network_for(setup.rules, setup.players, setup.execution, setup.course)
    is_new = shelf.distance(rules, setup.players, start.rules, setup.players) > 0
    return replace(setup, rules=rules, course=shelf.Course(start, False, 1, is_new))


def unadapting(setup: "Setup") -> "Setup":
    """For screening many small edits: `expert` plays them all as it plays the setup's rules."""
    if not any(map(is_unlearned, setup.lineup)):
        return setup
    from simcore.learning import shelf

    start = shelf.network_for(setup.rules, setup.players, setup.execution, setup.course)
    return replace(setup, course=shelf.Course(start, False, learns=False))
