from simcore.asking.answer import Answer
from simcore.reporting.presentation import Column, Finding, Parts, Table, presents
from simcore.reporting.text import counted


@presents("The games themselves")
def present(answer: Answer) -> Parts:
    folder, first = answer.summary["folder"], answer.tables["frames"]["name"][0]
    if folder:
        text = f"Each frame is a folder of Parquet files in `{folder}`, which polars, pandas and DuckDB read."
    else:
        text = f"Each frame is an attribute, as in `.{first}`."
    yield Finding(f"Recorded {counted(answer.games, 'game')}. {text}")
    yield Table(
        "Frames",
        answer.tables["frames"],
        [Column("name", "Frame"), Column("count", "Rows"), Column("columns", code=True)],
    )
    columns = [Column("name", "Kind"), Column("count", "Rows"), Column("per_game", "In a game", ".2f")]
    yield Table("Kinds of event", answer.tables["kinds"], columns, detail=True)
    yield "docs/records.md explains every column and every kind of event."
