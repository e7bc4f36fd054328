"""Figures before and after a change, as a table."""

import polars as pl

from simcore.games.contract import Game
from simcore.reporting.measure_words import capital, phrase, spec_of, unit_of
from simcore.reporting.presentation import Column, Table
from simcore.reporting.text import BOUNDS


def shift_table(game: Game, caption: str, rows: pl.DataFrame, detail: bool = False) -> Table:
    """From `stats.movement.judged`. Only a table of details names the versions."""
    cells = [
        (
            capital(phrase(game, measure, subject).removeprefix("the ")),
            spec_of(measure),
            signed := spec_of(measure, signed=True),
            unit_of(signed),
            verdict + " (observed)" * observed,
        )
        for measure, subject, verdict, observed in rows.select(
            "measure", "subject", "verdict", "observed"
        ).rows()
    ]
    words = pl.DataFrame(
        cells, dict.fromkeys(("what", "spec", "signed", "unit", "verdict"), pl.String), orient="row"
    )
    columns = [
        *[Column("version")] * detail,
        Column("what", "Measure"),
        Column("verdict"),
        Column("base", "Before", formats="spec"),
        Column("value", "After", formats="spec"),
        Column("difference", interval=BOUNDS, formats="signed"),
        Column("unit", "In"),
    ]
    return Table(caption, rows.with_columns(words), columns, detail)
