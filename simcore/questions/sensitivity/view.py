"""Which findings depend on an assumed rule, or on who plays."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Bars, Dots
from simcore.reporting.measure_words import capital, heading, level, phrase, spec_of
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents
from simcore.reporting.provenance import who
from simcore.reporting.text import BOUNDS, counted, listing, text_of
from simcore.reporting.verdict_words import WORDS
from simcore.stats.estimate import Estimate
from simcore.stats.measures import Measure
from simcore.stats.movement import least_that_matters
from simcore.stats.verdicts import UNSURE, WITHHELD

Rows = dict[tuple[str, str], dict[str, Any]]
MOST_SAID = 4
STATUSES = {"holds": "holds throughout", "depends": "depends", "unsettled": "not settled"}


@presents("What depends on our assumptions")
def present(answer: Answer) -> Parts:
    game, found, trials = answer.setup.game, answer.tables["conclusions"], answer.tables["trials"]
    yield from _findings(answer)
    for (measure,), rows in found.group_by("measure", maintain_order=True):
        title, spec = capital(heading(game, measure)), spec_of(measure)
        rows = rows.with_columns(pl.col("status").replace(STATUSES))
        columns = [
            Column("subject", "Of"),
            Column("verdict"),
            Column("value", "Base", spec),
            Column("least", format=spec),
            Column("most", format=spec),
            Column("agreeing", f"Agree, of {rows['conditions'][0]}"),
            Column("status"),
            Column("depends_on"),
        ]
        yield Table(title, rows, columns)
        columns = [Column("subject", "Of"), Column("condition"), Column("value", "Value", spec, BOUNDS)]
        columns += [Column("verdict"), Column("stance", "Against the first verdict"), Column("games")]
        yield Table(f"{title}, under each condition", trials.filter(measure=measure), columns, True)
        dots = Dots(
            rows.sort("status", "value", descending=[False, True], nulls_last=True, maintain_order=True),
            "subject",
            "value",
            interval=("least", "most"),
            axis=title,
            format=spec,
            series="status",
            reference=1 / answer.setup.players if measure.endswith("win_rate") else 0,
        )
        caption = "Marks are the base. Bars span the estimates under every rule and script."
        yield Plot(measure, f"{title} under other assumptions", dots, caption)
    if found.height:
        stances = trials.filter(pl.col("kind") != "base").group_by("condition", maintain_order=True)
        counts = stances.agg(
            (pl.col("stance") == each).sum().alias(each) for each in ("agrees", "contradicts", UNSURE)
        )
        counts = counts.unpivot(index="condition", variable_name="stance")
        bars = Bars(counts, "condition", "value", series="stance", axis="Findings")
        yield Plot("conditions", "What each condition says of the findings", bars)
    yield Table("The conditions", answer.tables["conditions"], detail=True)
    yield (
        "One rule or strategy is changed at a time. A finding holds when every condition gives the same "
        "verdict. It depends on a condition that gives another definite verdict, with a figure that differs "
        "by more than chance. Anything else is not settled by this many "
        "games. Strong players get fewer games: they can overturn a finding, but need not confirm it."
    )


def _name(answer: Answer, row: dict[str, Any]) -> str:
    return row["subject"] or phrase(answer.setup.game, row["measure"], "")


def _findings(answer: Answer) -> Parts:
    found, trials = answer.tables["conclusions"], answer.tables["trials"]
    if found.is_empty():
        yield Finding("These questions give no verdicts to test.", "Name others with --questions.")
        return
    base = {(row["measure"], row["subject"]): row for row in found.iter_rows(named=True)}
    against = trials.filter(pl.col("kind") != "strong", stance="contradicts")
    for (assumption, kind), rows in against.group_by("assumption", "kind", maintain_order=True):
        rows = rows.unique(["measure", "subject"], maintain_order=True)
        cause = f"the rule {assumption}" if kind == "rule" else f"who plays ({assumption})"
        verb = "depends" if rows.height == 1 else "depend"
        text = f"{counted(rows.height, 'finding')} {verb} on {cause}: {_reversals(answer, rows, base)}."
        advice = (
            "Check this rule against the real game" if kind == "rule" else "See how your own players play"
        )
        yield Finding(text, f"{advice} before acting on these.", "warning")
    for (name,), rows in trials.filter(kind="strong").group_by("assumption", maintain_order=True):
        yield _strong(answer, name, rows, base)
    yield from _sizes(answer, trials.filter("differs", pl.col("kind") != "strong"), base)
    holding = found.filter(status="holds")
    if holding.height:
        groups = [
            f"{verdict}: {listing(_name(answer, row) for row in rows.iter_rows(named=True))}"
            for (verdict,), rows in holding.group_by("verdict", maintain_order=True)
        ]
        text = (
            f"{holding.height} of {counted(found.height, 'finding')} hold throughout ({'; '.join(groups)})."
        )
        yield Finding(text, "", "good")
    broken = set(trials.filter(pl.col("kind") != "strong", verdict=WITHHELD)["measure", "subject"].rows())
    unsettled, blocked = list[str](), list[str]()
    for row in found.filter(status="unsettled").to_dicts():
        (blocked if (row["measure"], row["subject"]) in broken else unsettled).append(_name(answer, row))
    text = f"Games that reach a limit leave {counted(len(blocked), 'finding')} unsettled"
    yield from Finding.naming(text, blocked, "Leave out the conditions that reach it, or mend them.")
    text = f"{counted(answer.games, 'game')} for each condition do not settle {len(unsettled)}"
    advice = "Play more games. A figure on the edge of its verdict may never settle."
    yield from Finding.naming(text, unsettled, advice)


def _sizes(answer: Answer, rows: pl.DataFrame, base: Rows) -> Parts:
    """Figures that move a long way need a word, even where no verdict turns."""
    furthest: dict[tuple[str, str], tuple[float, str]] = {}
    for row in rows.filter(pl.col("stance") != "contradicts").iter_rows(named=True):
        measure = row["measure"]
        was = base[measure, row["subject"]]["value"]
        size = abs(row["value"] - was) / (least_that_matters(Measure(measure), Estimate(was)) or 1)
        what = phrase(answer.setup.game, measure, row["subject"])
        said = f"{what} from {level(measure, was)} to {level(measure, row['value'])}"
        key = measure, row["subject"]
        furthest[key] = max(furthest.get(key, (0, "")), (size, f"{said} with {row['condition']}"))
    if moves := [said for _, said in sorted(furthest.values(), reverse=True)]:
        text = f"The size of {counted(len(moves), 'figure')} changes with the conditions, at most: "
        yield Finding(text + "; ".join(moves[:MOST_SAID]) + ".", "Don't fine-tune to these figures.")


def _reversals(answer: Answer, rows: pl.DataFrame, base: Rows) -> str:
    said = []
    for row in rows.head(MOST_SAID).iter_rows(named=True):
        was = base[row["measure"], row["subject"]]
        before, after = (WORDS.get(each["verdict"], each["verdict"]) for each in (was, row))
        where = f" with {row['condition']}" if row["kind"] == "rule" else ""
        said.append(f"{_name(answer, row)} goes from {before} to {after}{where}")
    said += [f"and {rows.height - MOST_SAID} more"] * (rows.height > MOST_SAID)
    return "; ".join(said)


def _strong(answer: Answer, name: str, rows: pl.DataFrame, base: Rows) -> Finding:
    scripts = who(answer.setup)
    games = counted(rows.select(pl.col("games").max()).item(), "game")
    against, agreeing = rows.filter(stance="contradicts"), rows.filter(stance="agrees").height
    shifted = [
        f"{_name(answer, row)} at {text_of(row, 'value', spec_of(row['measure']))} "
        f"against {level(row['measure'], base[row['measure'], row['subject']]['value'])}"
        for row in rows.filter("differs", pl.col("stance") != "contradicts").iter_rows(named=True)
    ]
    unsettled = rows.height - agreeing - against.height
    rest = f"; so few games can't settle {unsettled} more" if unsettled else ""
    words = [
        f"Over {games}, {name} agrees with {scripts} on {counted(agreeing, 'verdict')} "
        f"and contradicts {against.height or 'none'}{rest}."
    ]
    words += [f"It disagrees: {_reversals(answer, against, base)}."] * bool(against.height)
    words += [f"It values some differently: {listing(shifted, MOST_SAID)}."] * bool(shifted)
    if len(words) > 1:
        return Finding(
            " ".join(words), "Expect skilled players to see these as the stronger one does.", "warning"
        )
    advice = (
        f"To settle the others, give it more games: `--pool {name}=GAMES`." if agreeing < rows.height else ""
    )
    return Finding(words[0], advice)
