import math

import polars as pl

from simcore.asking.answer import Answer
from simcore.reporting.charts import Dots
from simcore.reporting.measure_words import capital, heading, spec_of
from simcore.reporting.presentation import Column, Finding, Parts, Plot, Table, presents
from simcore.reporting.text import BARS, BOUNDS, text_of

MOST_SHOWN = 40  # groups


@presents("Your own measures")
def present(answer: Answer) -> Parts:
    for name in answer.summary["defined"]:
        rows, title = (
            answer.tables["measures"].filter(measure=name),
            capital(heading(answer.setup.game, name)),
        )
        known, spec = rows.drop_nulls("value"), _spec(name, rows)
        if known.is_empty():
            yield Finding(f"{title} has no value: no row of any game fits it.", "Check its WHERE.", "warning")
        elif not any(rows["subject"]):
            yield Finding(f"{title}: {text_of(known.row(0, named=True), 'value', spec)}.")
        else:
            sure = known.drop_nulls("low").sort("value").to_dicts()
            ends = [f"{text_of(row, 'value', spec)} for {row['subject']}" for row in sure[:1] + sure[1:][-1:]]
            if ends:
                yield Finding(f"{title} {'runs from' if ends[1:] else 'is'} {' to '.join(ends)}.")
            columns = [Column("subject", "Of"), Column("value", "Value", spec, BOUNDS), Column("games")]
            yield Table(title, rows, columns, detail=rows.height > MOST_SHOWN)
            if sure and rows.height <= MOST_SHOWN:
                dots = Dots(rows.drop_nulls("low"), "subject", "value", axis=title, format=spec)
                yield Plot(name, title, dots, BARS)
    yield (
        "These are counted, not caused: winners may have a thing because they are winning. Each interval "
        "takes the game as its unit. A group that came up in under 20 games gets none, and isn't drawn."
    )


def _spec(name: str, rows: pl.DataFrame) -> str:
    """Enough decimals to show the narrowest interval."""
    narrowest = rows.select((pl.col("high") - pl.col("low")).replace(0, None).min()).item()
    if not narrowest or spec_of(name).endswith("%"):
        return spec_of(name)
    return f",.{min(max(math.ceil(-math.log10(narrowest)), 1), 6)}f"
