"""A better table of cards: costs that make each card a real choice."""

from dataclasses import asdict, replace

import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.setup import Setup
from simcore.engine.random import derive
from simcore.errors import InputError
from simcore.inputs.changes import find_rows
from simcore.inputs.rules import differences
from simcore.inputs.write_back import edited_table
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.measure import card_table, cost_figures, thresholds
from simcore.questions.tune import Tune
from simcore.questions.tune.files import check_destination, write_tuned
from simcore.questions.tune.mends import Mend, find_mends
from simcore.questions.tune.repricing import FINE, ROUGH, Repricing, read_bounds
from simcore.stats.tables import columns
from simcore.stats.verdicts import UNSURE

MENDING_PASSES = 3  # taming one first pick can make the next best one too strong
CHANGE = {"name": str, "column": str, "old": int, "new": int}
MEND = {"name": str, "problem": str, **CHANGE, **columns("result"), "offers": int, "applied": bool}
PASS = {"pass": int, "moved": int, "worst_error": float}


def measure(setup: Setup, options: Tune) -> Answer:
    cards, key, limits, mend = setup.cards, setup.market.table, options, options.mend
    if not cards:
        raise InputError(f"There are no {key} to tune. Name a table with --set {key}=FILE.")
    kept = {row for name in options.keep for row in find_rows(key, cards, name)}
    search = Repricing(read_bounds(setup, options.bounds), kept, limits)
    check_destination(setup, [key])
    # A table that can't be written back is refused now, and not after the search.
    edited_table(setup.rules, key, {(cards[0].name, "cost"): int(not cards[0].cost)})

    before = card_table(search.survey(setup, ROUGH), limits)
    tuned, table = search.settle(replace(setup, execution=replace(setup.execution, out=None)), before)
    mends: list[Mend] = []
    for _ in range(MENDING_PASSES if mend else 1):
        hopeless = {each.name for each in mends if not each.column}
        found = find_mends(tuned, table, limits, hopeless | {cards[row].name for row in kept})
        mends += found
        changes = {f"{key}.{each.name}.{each.column}": each.new for each in found if each.column}
        if not (mend and changes):
            break
        tuned, table = search.settle(tuned.with_rules(changes))

    fresh_seed = (setup.seed + 1 + derive(setup.seed, 0) % 10**9) % 2**63
    check = search.survey(replace(setup, rules=tuned.rules, seed=fresh_seed), FINE)
    after = card_table(check, limits)
    files = write_tuned(setup, tuned.rules, [key])
    tables = {
        "after": after,
        "before": before,
        "changes": _changes(setup, tuned),
        "mends": pl.DataFrame(
            [asdict(each) | {"applied": mend and bool(each.column)} for each in mends], schema=MEND
        ),
        "passes": pl.DataFrame(search.passes, schema=PASS),
    }
    summary = thresholds(check, limits) | _standing(setup, search, after)
    summary |= {"files": [str(path) for path in files], "fresh_seed": fresh_seed, "settled": search.settled}
    return Answer(options, setup, search.games, tables, summary, cost_figures(after))


def _changes(setup: Setup, tuned: Setup) -> pl.DataFrame:
    rows = [
        (*change.key.removeprefix(f"{setup.market.table}.").rsplit(".", 1), change.old, change.new)
        for change in differences(setup.rules, tuned.rules)
    ]
    return pl.DataFrame(rows, schema=CHANGE, orient="row")


def _standing(setup: Setup, search: Repricing, after: pl.DataFrame) -> dict[str, list[str]]:
    """The priced cards, on the fresh seeds: within the tolerance by their estimates, or else why not."""
    groups: dict[str, list[str]] = {"within": [], "outside": [], "kept": [], "at_bound": []}
    for row, (name, cost, fair, verdict) in enumerate(
        after.select("name", "cost", "fair_cost", "verdict").rows()
    ):
        unjudged = verdict == UNSURE and is_unproven(after.row(row, named=True), setup)
        if fair is None or verdict == "dead" or unjudged:
            continue
        (least, most), (low, high) = search.limits.fair_costs(cost), search.bounds[row]
        if least <= fair <= most:
            groups["within"].append(name)
        elif row in search.kept:
            groups["kept"].append(name)
        else:
            groups["at_bound" if cost == (low if fair < cost else high) else "outside"].append(name)
    return groups
