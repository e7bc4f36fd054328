"""A better table of traits: the fewest changes that meet the designer's goals, confirmed on a fresh seed."""

import math
from dataclasses import replace

import polars as pl

from simcore.asking.advice import Advice
from simcore.asking.answer import Answer, Figure
from simcore.asking.setup import Setup
from simcore.asking.versions import spelled
from simcore.asking.withholding import are_broken
from simcore.games.contract import RuleSet
from simcore.questions.evolution.traits import BAND, FORK_CHANCE, Traits
from simcore.questions.evolution.traits.measure import DEFAULT_GAMES
from simcore.questions.evolution.tune import TuneTraits
from simcore.questions.evolution.tune.advising import advice_of, cells_of, total_miss
from simcore.questions.evolution.tune.goals import Reading, Target, read_goals, read_targets
from simcore.questions.evolution.tune.knobs import read_knobs
from simcore.questions.evolution.tune.search import Search
from simcore.questions.tune.files import check_cells, check_destination, write_tuned
from simcore.questions.tune.sheet import sheet_of
from simcore.runs.pace import Portion
from simcore.stats.tables import table_of

QUICK_GAMES = 4_000
EXPERT_SEARCH = 5_000  # what stands for the games in a search by experts, who are slower


def measure(setup: Setup, options: TuneTraits) -> Answer:
    targets = read_targets(setup, options.band, options.seats, options.turns)
    knobs = read_knobs(setup.rules, options.search, options.keep, setup.players * bool(options.seats))
    written = [] if options.quick else knobs.tables
    check_destination(setup, written, rule_file=bool(written) and knobs.rule_keys)
    if setup.execution.out and written:
        check_cells(setup, written, knobs.keys)
    usual = QUICK_GAMES if options.quick else DEFAULT_GAMES
    games = setup.games if setup.games and setup.precision is None else usual
    searched = min(games, EXPERT_SEARCH) if setup.has_expert and not setup.games else games
    search = Search(setup, targets, knobs, searched, options)
    changes, versions = search.run(), tuple[RuleSet, ...]()

    traits = Traits(band=BAND if options.band == "none" else options.band).answer
    given = tuned = replace(setup, games=games) if setup.precision is None else setup
    with Portion(0.4 if changes else 1):
        before = after = traits(given)
    was = now = _readings(before, targets)
    if are_broken(setup.rules):  # no change may rest on games that reached a limit
        changes, written = {}, []
    if changes:  # the setup's own seed is the one that the search never used
        search.stages.begin_check(rules := setup.with_rules(changes).rules, afresh=not options.quick)
        tried = search.stages.checker(rules, setup.seed)
        answer = traits(replace(tried, games=before.games, precision=None))
        if are_broken(rules):
            versions = (rules,)
        elif total_miss(readings := _readings(answer, targets)) < total_miss(was):
            tuned, after, now = tried, answer, readings
    goals, cells = _goals(targets, was, now), cells_of(setup.rules, tuned.rules)
    advice = Advice() if are_broken(setup.rules) else advice_of(cells, was, now)
    sheet = sheet_of(setup.rules, advice)
    files = write_tuned(setup, tuned.rules, written, sheet)

    changed = [(cell.key, spelled(cell.old), spelled(cell.new)) for cell in cells]
    tables = {"after": after.tables["traits"], "before": before.tables["traits"], "goals": goals}
    tables |= {"changes": table_of(changed, key=str, before=str, after=str)}
    tables |= {"strategies": after.tables["strategies"], "sheet": sheet}
    summary = {**after.summary, "trials": search.tried, "search_seeds": search.stages.seeds}
    summary |= {"most_changes": options.changes, "withdrawn": bool(changes) and not cells}
    summary |= {"files": [str(path) for path in files], "goals_met": bool((goals["status"] == "met").all())}
    figures = tuple(
        Figure(f"tuned_{goal}", *row)
        for goal, *row in goals["goal", "name", "after", "low", "high", "status"].rows()
    )
    figures = before.figures if options.quick else figures
    turns = next((f"{each.low:g}:{each.high:g}" for each in targets if each.goal == "turns"), None)
    return Answer(
        replace(options, turns=turns),
        setup,
        after.games,
        tables,
        summary,
        figures,
        advice=advice,
        versions=versions,
    )


def _readings(answer: Answer, targets: list[Target]) -> dict[Target, Reading]:
    effects = answer.tables["traits"]["effect", "low", "high"].rows()
    readings = read_goals(
        answer.setup, [each for each in targets if each.goal != "band"], answer.games, FORK_CHANCE
    )
    return readings | {each: Reading(*effects[each.row]) for each in targets if each.goal == "band"}


def _goals(
    targets: list[Target], before: dict[Target, Reading], after: dict[Target, Reading]
) -> pl.DataFrame:
    rows = [
        (
            *(each.goal, each.subject, each.low if math.isfinite(each.low) else None, each.high),
            *(before[each].value, *after[each], each.status(before[each]), each.status(after[each])),
        )
        for each in targets
    ]
    numbers = dict.fromkeys(["wanted_low", "wanted_high", "before", "after", "low", "high"], pl.Float64)
    return table_of(rows, goal=str, name=str, **numbers, status_before=str, status=str)
