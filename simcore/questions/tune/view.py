"""A table of cards, before and after repricing."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.games.parts import Market
from simcore.inputs.write_back import edited_table
from simcore.questions.costs import view as costs
from simcore.questions.costs.panel import cost_table
from simcore.questions.tune.shared_view import expert_notes, sheet_parts
from simcore.reporting.charts import Dots
from simcore.reporting.presentation import Column, Finding, Parts, Plot, SideFile, Table, presents
from simcore.reporting.profiles import in_words
from simcore.reporting.provenance import who
from simcore.reporting.text import BARS, BOUNDS, counted, text_of


@presents("Tuned costs")
def present(answer: Answer) -> Parts:
    before, after, mends = (answer.tables[name] for name in ("before", "after", "mends"))
    market, summary = answer.setup.market, answer.summary
    yield from _price_findings(answer)
    delayed = pl.col("column").eq_missing(market.earliest)
    yield from _delay_findings(mends.filter(delayed))
    yield from (_mend_finding(row, market, after) for row in mends.filter(~delayed).to_dicts())
    yield from sheet_parts(answer)
    yield from costs.unpriced_findings(after, answer)
    yield from costs.warning_findings(after, answer)
    prices = [Column("old", "Was"), Column("cost", "Now"), Column("fair_cost", "Fair cost", ".1f", BOUNDS)]
    columns = [
        Column("name", "Card"),
        *prices,
        Column("verdict", "Verdict now"),
        Column("warnings"),
        Column("games"),
    ]
    yield Table(
        "The new costs, checked on fresh seeds", in_words(after).with_columns(old=before["cost"]), columns
    )
    yield cost_table("Before", before, market, detail=True)
    errors = pl.concat(
        table.select(
            "name",
            error=pl.col("cost") - pl.col("fair_cost"),
            low=pl.col("cost") - pl.col("high"),
            high=pl.col("cost") - pl.col("low"),
            when=pl.lit(when),
        ).with_columns(order=before["cost"] - before["fair_cost"])
        for when, table in (("before", before), ("after", after))
    ).sort("order", nulls_last=True, maintain_order=True)
    dots = Dots(errors, "name", "error", axis="Cost less fair cost", reference=0, series="when")
    caption = f"{BARS} Cheap cards lie left of the line, and dear ones right of it."
    yield Plot("before_after", "Costs before and after", dots, caption)
    passes = counted(answer.tables["passes"].height, "pass", "passes")
    yield from [
        f"The costs were moved to the fair costs in {passes}. The figures after that come from seed "
        f"{summary['fresh_seed']}, which the search never played. Dead cards get their lowest allowed cost, "
        "and unpriceable ones their highest, if they have one.",
        *expert_notes(answer),
        *costs.method_notes(answer),
    ]
    if answer.question == "tune":
        yield _file(answer)


def _file(answer: Answer) -> SideFile:
    label = "The tuned table"
    if answer.summary["files"]:
        return SideFile(label, answer.summary["files"][0])
    rules, key = answer.setup.rules, answer.setup.market.table
    cells = {(name, "cost"): cost for name, cost in answer.tables["after"].select("name", "cost").rows()}
    cells |= {(name, column): new for name, column, _, new in answer.tables["changes"].rows()}
    path = rules.tables[key].path
    # Side files go wherever the caller says, perhaps beside the designer's own: hence another name.
    name = f"tuned-{path.name if path else key + '.csv'}"
    return SideFile(label, name, lambda: edited_table(rules, key, cells)[1])


def _price_findings(answer: Answer) -> Parts:
    summary, changed = answer.summary, answer.tables["changes"].filter(pl.col("column") == "cost").height
    within = len(summary["within"])
    priced = within + sum(len(summary[key]) for key in ("outside", "kept", "at_bound"))
    yield Finding(
        f"{counted(changed, 'cost')} changed. On fresh seeds, {within} of the {counted(priced, 'card')} "
        f"with a price came within {costs.tolerance_words(answer)} of their fair cost for "
        f"{who(answer.setup)}.",
        "",
        "good" if priced and within == priced else "note",
    )
    off = answer.tables["after"].filter(pl.col("verdict").is_in(["cheap", "dear"]))["name"]
    disputed = [name for name in summary["outside"] if name in off and answer.setup.has_expert]
    opening = "The expert that checked the table puts these at another price than the one that tuned it"
    yield from Finding.naming(
        opening, disputed, "Their worth depends on the player. Playtest them.", "warning"
    )
    summary = {**summary, "outside": [name for name in summary["outside"] if name not in disputed]}
    for key, why, advice in (
        ("outside", "Still outside the tolerance", "That may be luck. For sharper costs, add --games 3000."),
        ("at_bound", "Held outside the tolerance by the bounds", "Widen the bounds, or change the effects."),
        ("kept", "Left alone as asked, but outside the tolerance", ""),
    ):
        yield from Finding.naming(why, summary[key], advice, "warning")
    if not summary["settled"] and summary["outside"] and answer.question == "tune":
        yield Finding(
            "Some costs were still moving in the last pass.",
            "Fix one of the strongest cards' costs with --keep, or play more games.",
            "warning",
        )


def _delay_findings(mends: pl.DataFrame) -> Parts:
    if mends["applied"].any():
        opening = "These were too strong as the free pick, so they are now kept out of the first deal"
        yield from Finding.naming(opening, mends["name"], most=mends.height)
    else:
        opening = "These are too strong as the free pick, or would be once the others were gone"
        advice = "Add --mend to keep them out of the first deal."
        yield from Finding.naming(opening, mends["name"], advice, "warning", mends.height)


def _mend_finding(mend: dict[str, Any], market: Market, after: pl.DataFrame) -> Finding:
    dead = mend["problem"] == "dead"
    trouble = "dead" if dead else "too strong as the free pick"
    if dead and not mend["applied"] and after.filter(name=mend["name"])["verdict"].item() != "dead":
        trouble = "dead in a closer look than the table's"
    if not mend["column"]:
        cells = f"one amount or of its {market.lasting}" if market.lasting else "one number"
        text = f"{mend['name']} is {trouble}, and no small change of {cells} was found to mend it."
        return Finding(text, "Give it another effect, drop it, or allow more with --stretch.", "warning")
    empty = "no end" if mend["column"] == market.lasting else "empty"
    old = empty if mend["old"] is None else mend["old"]
    change = f"the {mend['label'] or mend['column']} from {old} to {mend['new']}"
    figure = text_of(mend, "result", ".1f" if dead else ".0%")
    result = f"it is worth {figure} points for free" if dead else f"it wins {figure} as that pick"
    if mend["applied"]:
        return Finding(
            f"{mend['name']} was {trouble}, so the table changes {change}. In the search, {result}."
        )
    return Finding(
        f"{mend['name']} is {trouble}. The smallest change that mends it takes {change}: then {result}.",
        "Add --mend to apply it and price the table again.",
        "warning",
    )
