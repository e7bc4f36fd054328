"""Strength against budget: how much more a player wins by thinking harder."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Any

from simcore.asking.answer import Answer, figures_of
from simcore.asking.duels import Duel, is_slow, load_all, sample_duels, source_of
from simcore.asking.readers import words
from simcore.asking.setup import Setup
from simcore.engine.strategy import Strategy
from simcore.errors import InputError, nearest
from simcore.inputs.strategies import bundled_strategies, load_strategy
from simcore.questions.skill import Skill
from simcore.runs.plan import Entrant
from simcore.stats.estimate import Bounded
from simcore.stats.tables import bounded, columns, table_of
from simcore.stats.verdicts import UNSURE, Words, off_centre, verdicts

DEFAULT_GAMES, SLOW_GAMES = 4_000, 240  # for each rung
SEARCHER, BUDGET, BUDGETS = "lookahead", "rollouts", (0, 1, 4, 16)
LADDER = ("random", "balanced", "planner")
MATTERS, LEVEL = 0.02, 0.05  # of a win: what a step must gain, and what one that gains nothing lies within
SOLO_MATTERS, SOLO_LEVEL = 0.5, 1.0  # the same in points


def measure(setup: Setup, options: Skill) -> Answer:
    ladder, budgeted = options.ladder, (options.strategy, options.weight, options.values) != (None,) * 3
    if ladder is not None and budgeted:
        raise InputError(
            "Give either a ladder of strategies, or a strategy with a weight and values; not both."
        )
    if ladder is None and (budgeted or SEARCHER in bundled_strategies(setup.game)):
        rungs, budgets, options = _by_budget(setup, options)
    else:
        standard = [name for name in LADDER if name in bundled_strategies(setup.game)]
        rungs = load_all(setup.game, standard if ladder is None else ladder)
        budgets, options = [None] * len(rungs), replace(options, ladder=list(map(source_of, rungs)))
    if len(rungs) < 2:
        raise InputError("A curve needs at least two different values, or two strategies in its ladder.")

    solo = setup.players == 1
    duels: list[Duel] = []
    for rung in rungs:
        duels.append(Duel(setup, Entrant(rung), baseline=duels[-1] if solo and duels else None))
    # Against a fixed rival the win rate soon nears 100%, so each rung also meets the one below.
    steps = [] if solo else [Duel(setup, Entrant(upper), lower) for lower, upper in pairwise(rungs)]
    default = SLOW_GAMES if any(is_slow(setup.game, each) for each in rungs) else DEFAULT_GAMES
    sampled = sample_duels(setup, default, duels + steps, duels, "lead" if solo else "win_rate")

    games = sampled.games
    rows = [duel.row(games) for duel in duels]
    climbs = [bounded(row, "lead_gain") for row in rows[1:] if solo]
    climbs += [bounded(step.row(games), "win_rate") for step in steps]
    parts = zip(rungs, budgets, rows, [(None,) * 3, *climbs], ["", *_verdicts(setup, climbs)], strict=True)
    cells = [
        (rung.name, budget, *bounded(row, "win_rate"), *bounded(row, "lead"), *climb, verdict, games)
        for rung, budget, row, climb, verdict in parts
    ]
    curve = table_of(
        cells, name=str, value=float, **columns("win_rate", "lead", "step"), verdict=str, games=int
    )
    figures = () if solo else figures_of("skill_win_rate", curve.drop("verdict"), "win_rate")
    figures += figures_of("skill_step", curve.tail(-1), "step")
    summary = {"weight": options.weight, "steps_up": (curve["verdict"] == "stronger").sum()}
    return Answer(options, setup, games, {"rungs": curve}, summary | sampled.summary, figures)


def _by_budget(setup: Setup, options: Skill) -> tuple[list[Strategy], list[Any], Skill]:
    strategy, weight, values = options.strategy, options.weight, options.values
    if strategy is None and SEARCHER not in bundled_strategies(setup.game):
        raise InputError(f"{setup.game.title} has no '{SEARCHER}'. Say whose weight it is with --strategy.")
    player, weight = load_strategy(setup.game, strategy or SEARCHER), weight or BUDGET
    if weight not in player.weights:
        raise InputError(
            f"The strategy '{player.name}' has no weight '{weight}'. Name one with --weight. "
            + nearest(weight, player.weights)
        )
    if values is None and weight != BUDGET:
        raise InputError(f"Say which values of '{weight}' to try, the weakest first, as in --values 1,2,4.")
    budgets = list(dict.fromkeys(map(_number, words(BUDGETS if values is None else values))))
    texts = [f"{budget:.12g}" for budget in budgets]
    rungs = [
        player.with_weights(f"{player.name} ({weight}={text})", **{weight: budget})
        for budget, text in zip(budgets, texts, strict=True)
    ]
    return rungs, budgets, replace(options, strategy=source_of(player), weight=weight, values=",".join(texts))


def _number(given: Any) -> float:
    try:
        if math.isfinite(float(given)):
            return float(given)
    except (TypeError, ValueError):
        pass
    raise InputError(f"values must be numbers, as in 1,2,4. {given!r} is not one.")


def _verdicts(setup: Setup, climbs: list[Bounded]) -> list[str]:
    centre, matters, level = 1 / setup.players, MATTERS, LEVEL
    if setup.players == 1:
        centre, matters, level = 0, SOLO_MATTERS, SOLO_LEVEL
    cases = (off_centre(climb, centre, matters, level) for climb in climbs)
    return verdicts(cases, Words("stronger", "weaker", "level", UNSURE))
