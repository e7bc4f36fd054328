"""A better table of traits: the fewest changes that meet the designer's goals, confirmed on a fresh seed."""

import math
from dataclasses import replace

import polars as pl

from simcore.asking.answer import Answer, Figure
from simcore.asking.optuna_extra import quiet_optuna
from simcore.asking.setup import Setup
from simcore.asking.versions import spelled
from simcore.games.evolution.cards import points_of, traits_in_play
from simcore.inputs.rules import differences
from simcore.inputs.write_back import edited_table
from simcore.questions.evolution.traits import BAND, FORK_CHANCE, Traits
from simcore.questions.evolution.traits.measure import DEFAULT_GAMES
from simcore.questions.evolution.tune import TuneTraits
from simcore.questions.evolution.tune.goals import Reading, Target, read_goals, read_targets
from simcore.questions.evolution.tune.knobs import read_knobs
from simcore.questions.tune.files import check_destination, write_tuned
from simcore.stats.tables import table_of


def measure(setup: Setup, options: TuneTraits) -> Answer:
    targets = read_targets(setup, options.band, options.seats, options.turns)
    knobs = read_knobs(setup.rules, options.search, options.keep)
    check_destination(setup, knobs.tables, rule_file=knobs.rule_keys)
    if setup.execution.out:  # a table that can't be written back is refused now, not after the search
        for card in setup.rules.cards("traits")[:1]:
            edited_table(setup.rules, "traits", {(card.name, "copies"): int(not card.copies)})
    games = setup.games if setup.games and setup.precision is None else DEFAULT_GAMES
    with quiet_optuna("tune evolution"):
        from simcore.questions.evolution.tune.search import Search  # it imports optuna

        search = Search(setup, targets, knobs, games, options.trials)
        changes = search.run()

    # The setup's own seed is the one that the search never used.
    tuned = setup.with_rules(changes)
    traits = Traits(band=BAND if options.band == "none" else options.band).answer
    after = traits(tuned)
    before = traits(replace(setup, games=after.games, precision=None)) if changes else after
    now = _readings(after, targets)
    goals = _goals(targets, _readings(before, targets) if changes else now, now)
    files = write_tuned(setup, tuned.rules, knobs.tables)

    tables = {"after": after.tables["traits"], "before": before.tables["traits"], "goals": goals}
    tables |= {"changes": _changes(setup, tuned), "strategies": after.tables["strategies"]}
    summary = {**after.summary, "trials": search.tried, "search_seeds": search.seeds}
    summary |= {"files": [str(path) for path in files], "goals_met": bool((goals["status"] == "met").all())}
    figures = tuple(
        Figure(f"tuned_{goal}", *row)
        for goal, *row in goals["goal", "name", "after", "low", "high", "status"].rows()
    )
    turns = next((f"{each.low:g}:{each.high:g}" for each in targets if each.goal == "turns"), None)
    return Answer(replace(options, turns=turns), setup, after.games, tables, summary, figures)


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


def _changes(setup: Setup, tuned: Setup) -> pl.DataFrame:
    """An empty `points` cell is shown as what it scored."""
    scored = {
        f"traits.{card.name}.points": points_of(setup.rules, card) for card in traits_in_play(setup.rules)
    }
    rows = [
        (key, spelled(scored.get(key, old)), spelled(new))
        for key, old, new in differences(setup.rules, tuned.rules)
    ]
    return table_of(rows, key=str, before=str, after=str)
