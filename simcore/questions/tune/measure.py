"""A better table of cards: costs that make each card a real choice."""

from collections.abc import Iterator
from dataclasses import asdict, replace

import polars as pl

from simcore.asking.advice import Advice
from simcore.asking.answer import Answer
from simcore.asking.setup import Setup
from simcore.asking.withholding import are_broken
from simcore.engine.random import derive
from simcore.errors import InputError
from simcore.games.contract import RuleSet
from simcore.inputs.changes import find_rows
from simcore.inputs.rules import differences
from simcore.questions.costs.acting import is_unproven
from simcore.questions.costs.measure import card_table, cost_figures, thresholds
from simcore.questions.costs.survey import modelled_cards
from simcore.questions.tune import Tune
from simcore.questions.tune.advising import advice_of
from simcore.questions.tune.files import check_cells, check_destination, write_tuned
from simcore.questions.tune.mends import Mend, Mending
from simcore.questions.tune.repricing import (
    Effort,
    Repricing,
    effort_of,
    read_bounds,
    usual_effort,
    with_costs,
)
from simcore.questions.tune.sheet import sheet_of
from simcore.questions.tune.stages import Stages
from simcore.runs.pace import Portion
from simcore.stats.tables import columns
from simcore.stats.verdicts import UNSURE

MENDING_PASS = 2
CHANGE = {"name": str, "column": str, "old": int, "new": int}
MEND = {
    "name": str,
    "problem": str,
    **CHANGE,
    **columns("result"),
    "offers": int,
    "label": str,
    "applied": bool,
}
PASS = {"pass": int, "moved": int, "worst_error": float}


def measure(setup: Setup, options: Tune) -> Answer:
    cards, key, mend = setup.cards, setup.market.table, options.mend or options.quick
    if not cards:
        raise InputError(f"There are no {key} to tune. Name a table with --set {key}=FILE.")
    kept = {row for name in options.keep for row in find_rows(key, cards, name)}
    search = Repricing([card.cost for card in cards], read_bounds(setup, options.bounds), kept, options)
    tables = [] if options.quick else [key]
    check_destination(setup, tables)
    if tables:
        check_cells(setup, tables, _movable(setup, kept, mend))
    effort = effort_of(setup, options.quick)
    usual = usual_effort(setup, effort)
    stages = Stages(setup, _work(usual), options.quick)
    mending = Mending(options, kept, effort.mends)
    searched = _searched(setup, search, stages, mending, effort, usual, options)

    fresh_seed = (setup.seed + 1 + derive(setup.seed, 0) % 10**9) % 2**63
    given, games = replace(setup, seed=fresh_seed), effort.before if searched else effort.passes[0]
    with Portion(usual.before / (usual.before + usual.after * bool(searched))):
        before = card_table(first := search.survey(given, games, search.first, True), options)
    # Nothing is changed on the word of games that reached a limit.
    tuned, check, after, advice = setup, first, before, Advice()
    mends, versions = list[Mend](), tuple[RuleSet, ...]()
    if searched and not are_broken(setup.rules):
        tried = stages.checker(searched.rules, fresh_seed)
        survey = search.survey(tried, effort.after, search.aims, True)
        if are_broken(tried.rules):
            versions = (tried.rules,)
        else:
            tuned, check, after, mends = tried, survey, card_table(survey, options), [*mending.mends.values()]
            advice = advice_of(setup, before, after, mends * mend)
    sheet = sheet_of(setup.rules, advice)
    files = write_tuned(setup, tuned.rules, [] if tuned is setup else tables, sheet)
    frames = {
        "after": after,
        "before": before,
        "changes": _changes(setup, tuned),
        "mends": pl.DataFrame(
            [asdict(each) | {"applied": mend and bool(each.column)} for each in mends], schema=MEND
        ),
        "passes": pl.DataFrame(search.passes, schema=PASS),
        "sheet": sheet,
    }
    summary = thresholds(first if options.quick else check, options) | _standing(setup, search, after)
    summary |= {"files": [str(path) for path in files], "fresh_seed": fresh_seed}
    summary |= {"settled": search.passes[-1]["worst_error"] <= 1, "search_seeds": stages.seeds}
    figures = cost_figures(before if options.quick else after)
    return Answer(options, setup, search.games, frames, summary, figures, advice=advice, versions=versions)


def _searched(
    setup: Setup,
    search: Repricing,
    stages: Stages,
    mending: Mending,
    effort: Effort,
    usual: Effort,
    options: Tune,
) -> Setup | None:
    """None if the designer's own games reach a limit, as there is then nothing to go by."""
    tuned, mend = setup, options.mend or options.quick
    pricing = [games / work for games, work in zip(usual.passes, _work(usual), strict=False)]
    for number, (games, share) in enumerate(zip(effort.passes, pricing, strict=True), 1):
        played = stages.next_pass(tuned.rules, "pricing the cards")
        with Portion(share):
            tuned, table = search.reprice(played, games)
        if are_broken(setup.rules):
            return None
        is_last = number == len(effort.passes) or (number > MENDING_PASS and not search.passes[-1]["moved"])
        if mend and number == MENDING_PASS:  # by now the prices are roughly right
            tuned = mending.tame(mending.revive(stages.holding(tuned.rules), table))
            for (row, _), each in mending.mends.items():
                if each.column not in (None, setup.market.earliest):
                    search.start_over(row)
        if is_last:
            break
    last = stages.holding(tuned.rules)
    mended = mending.tame(last if mend else mending.revive(last, table))
    if mend:
        tuned = with_costs(mended, search.in_order(mended, [card.cost for card in mended.cards]))
    stages.end_search()
    stages.begin_check(tuned.rules, afresh=not options.quick)
    if mend and setup.has_expert and not options.quick:  # the new expert may have found another opening
        tuned = mending.tame(stages.holding(tuned.rules))
    return tuned


def _work(effort: Effort) -> list[float]:
    """Of each pass, and last of the check, in games."""
    passes = [
        games + effort.mends * (place == MENDING_PASS) // 4 for place, games in enumerate(effort.passes, 1)
    ]
    return [*passes, effort.before + effort.after * 1.5]


def _movable(setup: Setup, kept: set[int], mend: bool) -> Iterator[str]:
    """The key of each cell that the search may change."""
    market = setup.market
    for row in sorted(set(modelled_cards(setup)) - kept):
        card, movable = setup.cards[row], ["cost"]
        if mend:
            dials = (dial for stronger in (True, False) for dial in market.dials(setup.rules, card, stronger))
            movable += [market.earliest, *(dial.column for dial in dials)]
        yield from (f"{market.table}.{card.name}.{column}" for column in movable if column)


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
