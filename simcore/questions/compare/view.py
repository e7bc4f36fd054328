"""What a change does: versions of the rules against the base."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.asking.versions import BASE
from simcore.games.contract import Game
from simcore.reporting.charts import Dots
from simcore.reporting.measure_words import capital, heading, level, phrase, spec_of
from simcore.reporting.presentation import Finding, Parts, Plot, Table, presents
from simcore.reporting.shifts import shift_table
from simcore.reporting.text import BARS, FALSE_ALARMS, bare, counted, listing
from simcore.stats.measures import WIN_RATES
from simcore.stats.movement import MOVED
from simcore.stats.verdicts import WITHHELD

MOST_SAID = 4  # moves in one finding
MOST_LISTED = 12  # rows of items in the terminal, for each version
SEAT_GAP_MATTERS = 0.02
_ECHOES = ("cost_error",)  # it only mirrors the fair cost, so it is left to the full table
_ALWAYS = (*WIN_RATES, "mean_score", "mean_turns", "margin", "ties", "wiped_out", "skill")


@presents("What the change does")
def present(answer: Answer) -> Parts:
    game, table = answer.setup.game, answer.tables["differences"]
    for version in answer.tables["versions"].iter_rows(named=True):
        own = table.filter(~_is(*_ECHOES), version=version["name"])
        if WITHHELD not in own["verdict"]:
            yield from _findings(answer, version, own)
        always = _is(*_ALWAYS, *answer.summary["defined"])
        moved = _largest(own.filter(~always)).head(MOST_LISTED)
        shown = pl.concat([own.filter(always), _new(own.filter(~always)).head(MOST_LISTED), moved])
        yield shift_table(game, f"{version['name']} against the base", shown)
    yield Table("What was changed", answer.tables["changes"], detail=True)
    yield shift_table(game, "Every measure", table, detail=True)
    yield (
        "Every version plays the same deals from the same seats, and each interval is of the difference. For "
        "a rate it is in percentage points. A measure is up or down when chance is ruled out and the change "
        "is large enough to matter; slight when it is real but smaller; same when its whole interval is too "
        f"small to matter. {FALSE_ALARMS}"
    )
    if table["observed"].any():
        yield (
            "Who ends with a card, and how often they win, is observed: winners collect cards, so it is "
            "not what the card causes. To see that, add --questions costs or traits."
        )
    yield from _plots(answer)


def _is(*measures: str) -> pl.Expr:
    return pl.col("measure").is_in(measures)


def _largest(rows: pl.DataFrame) -> pl.DataFrame:
    """What moved, the largest first, with caused figures before observed ones."""
    size = pl.col("difference").abs() / pl.col("matters").clip(1e-9)
    return rows.filter(pl.col("verdict").is_in(MOVED)).sort("observed", -size, maintain_order=True)


def _new(rows: pl.DataFrame) -> pl.DataFrame:
    """The forked figures of cards that only the version has, the highest first."""
    return rows.filter(~pl.col("observed"), verdict="new").sort("value", descending=True, maintain_order=True)


def _moves(game: Game, rows: pl.DataFrame) -> str:
    said = [
        f"{phrase(game, row['measure'], row['subject'])} {'rises' if row['verdict'] == 'up' else 'falls'} "
        f"from {bare(row['base'], spec_of(row['measure']))} to {level(row['measure'], row['value'])}"
        for row in rows.head(MOST_SAID).iter_rows(named=True)
    ]
    return "; ".join(said) + (f"; and {rows.height - MOST_SAID} more" if rows.height > MOST_SAID else "")


def _findings(answer: Answer, version: dict[str, Any], rows: pl.DataFrame) -> Parts:
    game, name = answer.setup.game, version["name"]
    if version["identical"]:
        text = f"{name} plays exactly as the base does with {counted(answer.setup.players, 'player')}."
        yield Finding(text, "If it should differ, check that the rule is in play with these settings.")
        return
    yield from _seats(answer, name, rows.filter(_is("seat_win_rate")))
    main, rest = rows.filter(_is(*_ALWAYS)), rows.filter(~_is(*_ALWAYS))
    groups = [(main.filter(~_is("skill")), ""), (main.filter(_is("skill")), "")]
    groups += [(rest.filter(~pl.col("observed")), ""), (rest.filter("observed"), ", as observed")]
    for group, label in groups:
        if (moved := _largest(group)).height:
            yield Finding(f"With {name}{label}, {_moves(game, moved)}.")
    for (measure,), new in _new(rest).group_by("measure", maintain_order=True):
        said = (f"{subject} {level(measure, value)}" for subject, value in new["subject", "value"].rows())
        yield from Finding.naming(f"New with {name}, by {heading(game, measure)}", said)
    if not version["moved"]:
        yield Finding(f"With {name}, nothing is seen to move by enough to matter.")
    steady, unsure = (
        list(dict.fromkeys(heading(game, measure) for measure in measures))
        for measures in (
            main.filter(pl.col("verdict").is_in(["same", "slight"]).all().over("measure"))["measure"],
            main.filter(~pl.col("verdict").is_in(MOVED).any().over("measure"), verdict="unsure")["measure"],
        )
    )
    words = [f"With {name}, these stay as they were, or nearly: {listing(steady, 8)}."] * bool(steady)
    words += [f"{'Not' if steady else f'With {name}, not'} settled: {listing(unsure, 8)}."] * bool(unsure)
    if words:
        yield Finding(" ".join(words), "Play more games to settle them." if unsure else "")
    if (version["pairing"] or 0) >= 1.2:
        yield Finding(
            f"For {name}, separate seeds would need {version['pairing']:.1f} times the games for "
            f"intervals this narrow: the pairing saved {version['games_saved']:,} games."
        )
    elif version["pairing"] is not None:
        yield Finding(f"For {name} the pairing saved little: its games soon part from the base.")


def _seats(answer: Answer, name: str, seats: pl.DataFrame) -> Parts:
    if not seats["verdict"].is_in(MOVED).any():
        return
    even = 1 / answer.setup.players
    before, after = (seats.select((pl.col(key) - even).abs().max()).item() for key in ("base", "value"))
    noise = seats.select(((pl.col("high") - pl.col("low")) / 2).max()).item()
    if abs(after - before) < max(SEAT_GAP_MATTERS, noise):
        return
    text = (
        f"With {name} the seats are {'less fair' if after > before else 'fairer'}: the furthest from an even "
        f"share is {100 * after:.1f} percentage points off, against {100 * before:.1f} in the base."
    )
    if after > before:
        yield Finding(text, "", "warning")
    else:
        yield Finding(text, "", "good")


def _plots(answer: Answer) -> Parts:
    game, table = answer.setup.game, answer.tables["differences"].drop_nulls("difference")
    groups = {
        "rates": ("Change in rates", (*WIN_RATES, "skill", "ties", "wiped_out")),
        "scores": ("Change in scores and length", ("mean_score", "margin", "mean_turns")),
    }
    for measure in table.filter(~_is(*_ALWAYS, *_ECHOES))["measure"].unique(maintain_order=True):
        groups[measure] = (f"Change in {heading(game, measure)}", (measure,))
    for name, (title, measures) in groups.items():
        rows = table.filter(_is(*measures))
        if rows.is_empty():
            continue
        labels = [
            subject if len(measures) == 1 and subject else phrase(game, measure, subject).removeprefix("the ")
            for measure, subject in rows.select("measure", "subject").iter_rows()
        ]
        spec = spec_of(measures[0], signed=True)
        axis = "Version less base"
        rows = rows.with_columns(label=pl.Series(labels))
        if len(measures) == 1:
            rows = rows.sort(-pl.col("difference").mean().over("label"), "label", maintain_order=True)
        dots = Dots(rows, "label", "difference", axis=axis, format=spec, reference=0, series="version")
        yield Plot(name, title, dots, f"{BARS} The dashed line is no change.")
    forked = answer.tables["differences"].filter(~pl.col("observed"), ~_is(*_ALWAYS, *_ECHOES))
    for (measure,), rows in forked.filter(pl.col("subject") != "").group_by("measure", maintain_order=True):
        yield _levels(game, measure, rows)


def _levels(game: Game, measure: str, rows: pl.DataFrame) -> Plot:
    """The figures themselves, since a new card has no difference."""
    base = rows.unique("subject", maintain_order=True).select(
        "subject", version=pl.lit(BASE), value="base", low="base_low", high="base_high"
    )
    others = rows.select("subject", "version", "value", low="value_low", high="value_high")
    levels = pl.concat([base, others]).drop_nulls("value")
    levels = levels.sort(-pl.col("value").mean().over("subject"), "subject", maintain_order=True)
    title = capital(heading(game, measure))
    dots = Dots(
        levels, "subject", "value", axis=title, format=spec_of(measure), reference=0, series="version"
    )
    return Plot(f"{measure}_levels", f"{title} in each version", dots, BARS)
