"""What a change does: versions of the rules against the base, on the same seeds."""

import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.comparison import Comparison, main_shifts
from simcore.asking.duels import source_of
from simcore.asking.setup import Setup
from simcore.asking.versions import Version, plays_alike, read_versions, spelled
from simcore.errors import InputError
from simcore.inputs.rules import differences
from simcore.questions.compare import Compare
from simcore.questions.compare.figures import asked_shifts, find_questions
from simcore.questions.measure.definitions import read_definitions
from simcore.questions.measure.estimates import RECORD_EFFORT, own_shifts
from simcore.runs.pace import Steps
from simcore.stats.measures import Measure
from simcore.stats.movement import MOVED, Shift, judged
from simcore.stats.tables import table_of

DEFAULT_GAMES = 20_000
MOST_VERSIONS = 50
SKILL_EFFORT = 50  # what a game with a search in it costs, in plain games


def measure(setup: Setup, options: Compare) -> Answer:
    others = read_versions(setup, options.versions)
    if not 1 <= len(others) <= MOST_VERSIONS:
        raise InputError(
            f"compare needs 1 to {MOST_VERSIONS} versions to set against the base, not {len(others)}. "
            "Each is a rule file, a table file, or [NAME:]KEY=VALUE[;KEY=VALUE]."
        )
    asked = find_questions(setup.game, options.questions)
    defined = read_definitions(setup, options.define, others)
    challenged = None if options.skill is None else _with_challenger(setup, options.skill)
    # First, since a question whose options don't suit the rules says so before it plays.
    games = setup.games or DEFAULT_GAMES
    work = [
        games,
        SKILL_EFFORT * options.skill_games * bool(challenged),
        RECORD_EFFORT * games * bool(defined),
    ]
    further = asked_shifts(setup, others, asked.values(), options.question_games, options.batches, sum(work))
    shares = Steps(work)
    shares.begin(0)
    comparison = Comparison(setup, others)
    sampled = comparison.sample(DEFAULT_GAMES)
    shifts = comparison.shifts()
    shares.begin(1)
    if challenged:
        shifts += _skill(challenged, others, options.skill_games)
    shares.begin(2)
    own = own_shifts(setup, others, defined, sampled.games)
    table = judged(without_repeats([*own, *shifts, *chain(*further)], others))

    tables = {
        "differences": table,
        "versions": pl.DataFrame(
            [_overview(setup, each, shifts, table, sampled.games) for each in others],
            schema_overrides={"pairing": pl.Float64, "games_saved": pl.Int64},
        ),
        "changes": _changes(setup, others),
    }
    figures = tuple(
        Figure(f"{measure}_difference", f"{version}: {subject}" if subject else version, *rest)
        for version, measure, subject, *rest in table.filter(~pl.col("observed"))
        .select("version", "measure", "subject", "difference", "low", "high", "verdict")
        .iter_rows()
    )
    skill = challenged and source_of(challenged.lineup[0].strategy)
    options = replace(options, versions=[each.argument for each in others], skill=skill or None)
    options = replace(options, define=[each.text for each in defined])
    summary = {"defined": [each.name for each in defined], **sampled.summary}
    return Answer(
        options,
        setup,
        sampled.games,
        tables,
        summary,
        figures,
        versions=tuple(each.rules for each in others),
    )


def without_repeats(shifts: Sequence[Shift], versions: Sequence[Version]) -> list[Shift]:
    """By version. Where a question repeats a plain measure, the one paired game by game stays."""
    kept: dict[str, dict[Measure, Shift]] = {version.name: {} for version in versions}
    for shift in shifts:
        kept[shift.version].setdefault(shift.measure, shift)
    return [shift for own in kept.values() for shift in own.values()]


def _with_challenger(setup: Setup, strategy: str) -> Setup:
    """The lineup with the stronger strategy in place of its first player."""
    challenger = setup.with_strategies([strategy]).lineup[0]
    if setup.players == 1:
        raise InputError("Skill is measured against rivals. Use --players 2 or more.")
    if challenger.name in setup.strategy_names[1:]:
        raise InputError(
            f"'{challenger.name}' is in the lineup already. For skill, name a stronger strategy."
        )
    return replace(setup, lineup=(challenger, *setup.lineup[1:]))


def _skill(setup: Setup, versions: list[Version], games: int) -> list[Shift]:
    name = setup.strategy_names[0]
    return [
        replace(shift, measure=Measure("skill", name))
        for shift in Comparison(setup, versions, held=False).play(games).shifts()
        if shift.measure == Measure("strategy_win_rate", name)
    ]


def _overview(
    setup: Setup, version: Version, shifts: list[Shift], table: pl.DataFrame, games: int
) -> dict[str, Any]:
    main = main_shifts([each for each in shifts if each.version == version.name])
    factors = [each.pairing for each in main if each.pairing is not None]
    pairing = statistics.median(factors) if factors else None
    verdicts = table.filter(version=version.name)["verdict"].to_list()
    return {
        "name": version.name,
        "changes": version.text,
        "identical": plays_alike(setup, version.rules),
        "moved": sum(each in MOVED for each in verdicts),
        "steady": sum(each in ("same", "slight") for each in verdicts),
        "unsure": verdicts.count("unsure"),
        "pairing": pairing,
        "games_saved": None if pairing is None else round(2 * games * (pairing - 1)),
    }


def _changes(setup: Setup, versions: list[Version]) -> pl.DataFrame:
    def cell(value: Any) -> str:
        return "in the table" if isinstance(value, dict) else spelled(value)

    rows = [
        (version.name, key, cell(old), cell(new))
        for version in versions
        for key, old, new in differences(setup.rules, version.rules)
    ]
    return table_of(rows, version=str, key=str, base=str, value=str)
