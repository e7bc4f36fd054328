"""One or two rules over a range of values, on the same seeds."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.comparison import Comparison
from simcore.asking.ranges import MOST_POINTS, Range, Ranges, read_ranges
from simcore.asking.setup import Setup
from simcore.asking.tally import MOST_WATCHED
from simcore.asking.versions import Version, make_version, spelled
from simcore.errors import InputError, nearest
from simcore.inputs.changes import EVERY_ROW, Cell, find_key, find_rows
from simcore.inputs.rules import value_of
from simcore.inputs.values import fold, shown
from simcore.questions.compare.figures import asked_shifts, find_questions
from simcore.questions.compare.measure import without_repeats
from simcore.questions.measure.definitions import read_definitions
from simcore.questions.measure.estimates import RECORD_EFFORT, own_shifts
from simcore.questions.sweep import Sweep
from simcore.runs.pace import Portion
from simcore.stats.estimate import Estimate
from simcore.stats.measures import OF_GAME, OF_ITEMS, WIN_RATES
from simcore.stats.movement import Shift, judged
from simcore.stats.tables import as_main

DEFAULT_GAMES = 5_000
PLAYED = ("played_rate", "played_win_rate")


def measure(setup: Setup, options: Sweep) -> Answer:
    ranges = _ranges(setup, options.vary)
    points = list(product(*(each.values for each in ranges)))
    versions = [_version(setup, ranges, point) for point in points]
    items = _items(setup, versions, ranges, options.item)
    defined = read_definitions(setup, options.define, versions)
    names = [each.name for each in defined]
    measures = _measures(setup, [name for name in options.measure if name not in names], items)
    asked = find_questions(setup.game, options.questions)
    further, recording = [], RECORD_EFFORT * bool(defined)
    plain = (setup.games or DEFAULT_GAMES) * (1 + recording)
    for shifts in asked_shifts(setup, versions, asked.values(), options.question_games, 1, plain):
        further += [each for each in shifts if each.measure.subject in items] or shifts
    comparing = Portion(1 / (1 + recording))
    comparison = Comparison(setup, versions, watched=items, held=any("held" in name for name in measures))

    def chosen(shifts: list[Shift]) -> list[Shift]:
        wanted = [each for each in shifts if each.measure.name in measures]
        wanted = [
            each for each in wanted if each.measure.name not in OF_ITEMS or each.measure.subject in items
        ]
        return sorted(wanted, key=lambda each: measures.index(each.measure.name))

    def main(shifts: list[Shift]) -> list[Estimate]:
        return [each.value for each in chosen(shifts) if each.measure.name == measures[0]]

    sampled = comparison.sample(DEFAULT_GAMES, main)
    comparing.close()
    own = own_shifts(setup, versions, defined, sampled.games)
    table = judged(without_repeats([*own, *chosen(comparison.shifts()), *further], versions))
    axes = {
        axis: _column(list(values)) for axis, values in zip("xy", zip(*points, strict=True), strict=False)
    }
    places = pl.DataFrame({"version": [each.name for each in versions], **axes})
    table = places.join(table, on="version", maintain_order="right").select(
        *axes,
        "measure",
        "subject",
        *as_main("value"),
        "base",
        "difference",
        pl.col("low").alias("difference_low"),
        pl.col("high").alias("difference_high"),
        "verdict",
        "games",
        "observed",
        pl.col("version").alias("point"),
    )
    figures = tuple(
        Figure(f"swept_{name}", f"{point}: {subject}" if subject else point, *bounded)
        for point, name, subject, *bounded in table.select(
            "point", "measure", "subject", "value", "low", "high"
        ).iter_rows()
    )
    summary = {
        "keys": [each.key for each in ranges],
        "current": [spelled(value_of(setup.rules, each.key)) for each in ranges],
        "defined": names,
    }
    options = replace(options, vary=[each.argument for each in ranges], item=options.item and items)
    options = replace(options, define=[each.text for each in defined])
    return Answer(
        options,
        setup,
        sampled.games,
        {"points": table},
        summary | sampled.summary,
        figures,
        versions=tuple(each.rules for each in versions),
    )


def _ranges(setup: Setup, vary: Ranges) -> list[Range]:
    ranges = read_ranges(setup.game, vary)
    if len(ranges) not in (1, 2) or len({fold(each.key) for each in ranges}) < len(ranges):
        raise InputError(
            "sweep needs one rule, or two different ones, each as KEY=LOW:HIGH[:STEP] or KEY=a,b,c."
        )
    count = math.prod(len(each.values) for each in ranges)
    if count > MOST_POINTS:
        raise InputError(
            f"This sweep has {count:,} points, and the limit is {MOST_POINTS}. Use a larger STEP."
        )
    return ranges


def _version(setup: Setup, ranges: list[Range], point: tuple[Any, ...]) -> Version:
    changes = {each.key: value for each, value in zip(ranges, point, strict=True)}
    return make_version(
        setup, ", ".join(f"{key}={spelled(value)}" for key, value in changes.items()), changes
    )


def _items(setup: Setup, versions: list[Version], ranges: list[Range], named: Sequence[str]) -> list[str]:
    """The items to follow: those named, or else those whose cells are swept."""
    every = [setup.rules, *(each.rules for each in versions)]
    known = {fold(name): name for rules in reversed(every) for name in setup.game.items(rules)}
    for name in named:
        if fold(name) not in known:
            raise InputError(f"Nothing called {shown(name)} is in play. {nearest(name, known.values())}")
    if len(named) > MOST_WATCHED:
        raise InputError(f"A sweep follows at most {MOST_WATCHED} items, not {len(named)}. Name fewer.")
    swept = []
    for each in ranges:
        cell = find_key(setup.game, each.key)
        if isinstance(cell, Cell) and cell.name.strip() != EVERY_ROW:
            cards = setup.rules.cards(cell.spec.key)
            swept += [cards[row].name for row in find_rows(cell.spec.key, cards, cell.name)]
    return list(dict.fromkeys(known[fold(name)] for name in named or swept if fold(name) in known))


def _measures(setup: Setup, names: Sequence[str], items: list[str]) -> list[str]:
    lacking = {} if items else dict.fromkeys(OF_ITEMS, "an item to follow: add --item NAME")
    if len(set(setup.strategy_names)) == 1:
        lacking["strategy_win_rate"] = "different strategies: add --strategies A,B"
    if setup.players == 1:
        contested = (*WIN_RATES, "margin", "ties", "held_win_rate", "played_win_rate")
        lacking |= dict.fromkeys(contested, "rivals: use --players 2 or more")
    known = (*WIN_RATES, *OF_GAME, *OF_ITEMS)
    for name in names:
        if name not in known:
            raise InputError(
                f"There is no measure {shown(name)}. {nearest(name, known)} See also --questions."
            )
        if name in lacking:
            raise InputError(f"The measure {name} needs {lacking[name]}.")
    return list(names) or [
        name for name in (PLAYED if items else (*WIN_RATES, *OF_GAME)) if name not in lacking
    ]


def _column(values: list[Any]) -> pl.Series:
    if all(isinstance(each, int | float) and not isinstance(each, bool) for each in values):
        return pl.Series(
            values, dtype=pl.Int64 if all(isinstance(each, int) for each in values) else pl.Float64
        )
    return pl.Series([spelled(each) for each in values], dtype=pl.String)
