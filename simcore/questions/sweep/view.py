"""One or two rules over a range."""

from typing import Any

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Curves, HeatMap
from simcore.reporting.measure_words import capital, heading, phrase, spec_of
from simcore.reporting.presentation import Column, Finding, Plot, Presentation, Table
from simcore.reporting.text import BANDS, BOUNDS, FALSE_ALARMS, exists, listing, number, slug, text_of
from simcore.stats.movement import MOVED
from simcore.stats.verdicts import WITHHELD

MOST_SUBJECTS = 8  # of one measure, each with a finding and a heat map of its own
MOST_SHOWN_ROWS = 40
FAR_FROM_EVEN = 0.1  # a win rate gets the strongest colour no nearer than this


def present(answer: Answer) -> Presentation:
    points, keys = answer.tables["points"], answer.summary["keys"]
    findings, tables, plots, flat, unsure = [], [], [], [], []
    sound = pl.col("verdict") != WITHHELD
    for (measure,), rows in points.group_by("measure", maintain_order=True):
        parts = rows.partition_by("subject", maintain_order=True)
        for part in parts:
            what = phrase(answer.setup.game, measure, part["subject"][0])
            known = part.drop_nulls("value").filter(sound)
            if known["verdict"].is_in([*MOVED, "new"]).any():
                findings += [_span(what, measure, known)] if len(parts) <= MOST_SUBJECTS else []
            elif WITHHELD in part["verdict"]:
                continue  # nothing can be said of the range as a whole
            elif known.height and known["verdict"].is_in(["same", "slight"]).all():
                flat.append(what)
            else:
                unsure.append(what)
        tables.append(_table(answer, measure, rows))
        plots += [_curves(answer, measure, rows)] if len(keys) == 1 else _maps(answer, measure, parts)
    findings += _fairest(answer, points.filter(sound, measure="seat_win_rate"))
    findings += Finding.naming("Over this range these stay as they are now, or nearly", flat)
    if unsure:
        text = f"No change is clear, and none is ruled out, in {listing(unsure)}."
        findings.append(Finding(text, "Play more games, or sweep a wider range."))
    now = listing(f"{key}={value}" for key, value in zip(keys, answer.summary["current"], strict=True))
    notes = [
        f"Every point plays the same seeds. Each verdict sets its point against the rules as they are "
        f"({now}). {FALSE_ALARMS}"
    ]
    if points["observed"].any():
        notes.append(
            "Who plays or holds a card, and how often they win, is observed: players who can afford a dear "
            "card are often ahead already. Add --questions to see what the card causes."
        )
    return Presentation(f"Sweep of {listing(keys)}", findings, tables, plots, notes)


def _at(measure: str, row: dict[str, Any]) -> str:
    return f"{text_of(row, 'value', spec_of(measure))} at {row['point']}"


def _span(what: str, measure: str, rows: pl.DataFrame) -> Finding:
    bounded = rows.drop_nulls("low")  # a figure from a handful of games is no end of a range
    rows = bounded if bounded.height else rows
    ends = sorted({rows["value"].arg_min() or 0, rows["value"].arg_max() or 0})
    said = [_at(measure, rows.row(end, named=True)) for end in ends]
    text = f"is {said[0]}" if len(said) == 1 else f"runs from {said[0]} to {said[1]}"
    return Finding(f"{capital(what)} {text}{', as observed' if rows['observed'][0] else ''}.")


def _fairest(answer: Answer, seats: pl.DataFrame) -> list[Finding]:
    if not seats["verdict"].is_in(MOVED).any():
        return []
    gap = (pl.col("value") - 1 / answer.setup.players).abs().max()
    gaps = seats.group_by("point", maintain_order=True).agg(gap=gap).sort("gap", maintain_order=True)
    (best, least), (worst, most) = gaps.row(0), gaps.row(-1)
    text = (
        f"The seats look fairest at {best}, each within {100 * least:.1f} percentage points of an even "
        f"share, and least fair at {worst} ({100 * most:.1f})."
    )
    return [Finding(text, "Luck flatters the best of many points: confirm it with compare and a new --seed.")]


def _table(answer: Answer, measure: str, rows: pl.DataFrame) -> Table:
    columns = [Column(axis, key) for axis, key in zip("xy", answer.summary["keys"], strict=False)]
    columns += [Column("subject", "Of")] * rows["subject"].str.len_chars().gt(0).any()
    columns += [
        Column("value", "Value", spec_of(measure), BOUNDS),
        Column("difference", "Against now", spec_of(measure, signed=True)),
        Column("verdict"),
    ]
    quiet = not rows["verdict"].is_in(MOVED).any() and answer.tables["points"]["measure"].n_unique() > 2
    return Table(
        capital(heading(answer.setup.game, measure)), rows, columns, quiet or rows.height > MOST_SHOWN_ROWS
    )


def _reference(answer: Answer, measure: str) -> float | None:
    if measure.endswith("win_rate"):
        return 1 / answer.setup.players
    return 0 if measure.endswith("effect") else None


def _curves(answer: Answer, measure: str, rows: pl.DataFrame) -> Plot:
    game, (key,), (current,) = answer.setup.game, answer.summary["keys"], answer.summary["current"]
    several, reference = rows["subject"].n_unique() > 1, _reference(answer, measure)
    what = (
        heading(game, measure) if several else phrase(game, measure, rows["subject"][0]).removeprefix("the ")
    )
    curves = Curves(
        rows,
        "x",
        "value",
        across_axis=f"{key} (now {current})" if 0 < len(current) < 16 else key,
        axis=capital(heading(game, measure)),
        format=spec_of(measure),
        reference=reference,
        series="subject" if several else None,
    )
    caption = BANDS + " The dashed line is an even share." * bool(reference)
    return Plot(measure, capital(what), curves, caption)


def _maps(answer: Answer, measure: str, parts: list[pl.DataFrame]) -> list[Plot]:
    across, down = answer.summary["keys"]
    plots, reference = {}, _reference(answer, measure)
    values = [value for rows in parts[:MOST_SUBJECTS] for value in rows["value"] if exists(value)]
    if reference:  # an even share
        values += [reference - FAR_FROM_EVEN, reference + FAR_FROM_EVEN]
    for place, rows in enumerate(parts[:MOST_SUBJECTS]):
        subject, spec = rows["subject"][0], spec_of(measure)
        chart = HeatMap(
            rows,
            "y",
            "x",
            "value",
            row_axis=down,
            column_axis=across,
            axis=capital(heading(answer.setup.game, measure)),
            format=spec,
            reference=reference,
            spanning=tuple(values),
        )
        reach = rows.select(((pl.col("high") - pl.col("low")) / 2).max()).item()
        name = f"{measure}_{slug(subject)}" if len(parts) > 1 else measure
        name += f"_{place}" * (name in plots)
        title = capital(phrase(answer.setup.game, measure, subject).removeprefix("the "))
        caption = f"Each figure is good to within {number(reach, spec_of(measure, signed=True)).lstrip('+')}."
        plots[name] = Plot(name, title, chart, caption)
    return list(plots.values())
