"""Which findings hold whatever we assumed, and whoever plays."""

from dataclasses import replace

import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.ranges import read_ranges
from simcore.asking.setup import Setup
from simcore.asking.versions import BASE
from simcore.asking.withholding import NOT_FROM_GAMES
from simcore.errors import InputError
from simcore.questions.compare.figures import (
    by_measure,
    default_games,
    effort_of,
    estimate_of,
    find_questions,
    headline_questions,
)
from simcore.questions.sensitivity import Sensitivity
from simcore.questions.sensitivity.assumptions import (
    Variant,
    pool_entries,
    rule_variants,
    strategy_variants,
)
from simcore.questions.sensitivity.robustness import Condition, Reading, conclusions, seat_verdict, trials
from simcore.runs.pace import Portion, steps
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure
from simcore.stats.verdicts import WITHHELD

DEFAULT_SHARE = 5  # each condition gets a fifth of the games that the question plays by default
PLAIN_FACTOR = 5  # beside a forked question `run` plays so many times --games, as its games cost less
MOST_CONDITIONS = 200


def measure(setup: Setup, options: Sensitivity) -> Answer:
    asked = find_questions(setup.game, options.questions or ["run", *headline_questions(setup.game)])
    variants = rule_variants(setup, options.assumptions, options.vary)
    variants += strategy_variants(setup, options.pool, options.strong)
    if not 1 <= len(variants) <= MOST_CONDITIONS:
        raise InputError(
            f"sensitivity needs 1 to {MOST_CONDITIONS} rules or strategies that change the game, and has "
            f"{len(variants)}. Choose them with --assumptions, --vary KEY=a,b and --pool NAME."
        )
    names = sorted(asked, key=lambda name: name == "run")
    given, summary = setup.games, {}
    if setup.precision is not None:
        # The first question's main figure, under the base, sets the games for all.
        with Portion(1 / (1 + len(variants))):
            first = asked[names[0]].answer(setup)
        given = max(first.games, 1)
        summary = {key: first.summary.get(key) for key in ("precision", "half_width", "precision_reached")}
    games = {name: given or max(default_games(asked[name]) // DEFAULT_SHARE, 1) for name in names}
    if given and len(names) > 1 and "run" in names:
        games["run"] *= PLAIN_FACTOR

    variants.insert(0, Variant(Condition(BASE, "", "base"), setup))
    found: list[dict[Measure, Reading]] = [{} for _ in variants]
    for name in steps(names, lambda name: games[name] * effort_of(asked[name])):
        for variant, readings in steps(zip(variants, found, strict=True)):
            count = variant.games_of(games[name])
            answer = asked[name].answer(replace(variant.setup, games=count, precision=None))
            if answer.withheld and readings is not found[0]:  # it neither confirms nor contradicts
                readings |= dict.fromkeys(_readings(answer), Reading(Estimate(), WITHHELD))
            else:
                readings |= _readings(answer)
    missing = Reading(Estimate())
    table = trials(
        [each.condition for each in variants],
        {measure: [readings.get(measure, missing) for readings in found] for measure in found[0]},
    )
    conditions = pl.DataFrame([each.condition._asdict() for each in variants]).with_columns(
        games=pl.Series([each.games_of(games[names[0]]) for each in variants])
    )
    tables = {"conclusions": conclusions(table), "trials": table, "conditions": conditions}
    options = replace(
        options,
        vary=[each.argument for each in read_ranges(setup.game, options.vary)],
        pool=[f"{name}={count}" if count else name for name, count in pool_entries(options.pool).items()],
    )
    return Answer(options, setup, games[names[0]], tables, {"questions": list(asked)} | summary)


def _readings(answer: Answer) -> dict[Measure, Reading]:
    """The figures that carry a verdict, and the seats."""
    readings = {}
    for measure, figure in by_measure(answer).items():
        estimate = estimate_of(figure, answer.games)
        if measure.name == "seat_win_rate" and answer.setup.players > 1:
            readings[measure] = Reading(estimate, seat_verdict(estimate, answer.setup.players))
        elif figure.verdict not in NOT_FROM_GAMES:
            readings[measure] = Reading(estimate, figure.verdict)
    return readings
