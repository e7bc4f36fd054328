"""Estimates in tables. NAME has the interval NAME_low to NAME_high; a table's main figure, low to high."""

from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from simcore.stats.estimate import Bounded, Estimate

Cell = Mapping[str, Any]  # a row, as of `Means.estimates`
ENDS = ("", "_low", "_high")


def table_of(rows: Iterable[Any], **schema: Any) -> pl.DataFrame:
    return pl.DataFrame(list(rows), schema=schema, orient="row")


def intervals(*names: str) -> dict[str, Any]:
    """A schema for these estimates."""
    return {name + end: float for name in names for end in ENDS}


def columns(main: str, *others: str) -> dict[str, Any]:
    return dict.fromkeys((main, "low", "high"), float) | intervals(*others)


def bounded(row: Cell, key: str) -> Bounded:
    prefix = f"{key}_" if f"{key}_low" in row else ""
    return row[key], row[f"{prefix}low"], row[f"{prefix}high"]


def estimate_in(row: Cell, key: str, error: str = "", games: str = "games") -> Estimate:
    value, low, high = bounded(row, key)
    return Estimate(value, row[error or f"{key}_se"], low, high, row[games] or 0)


def named(cell: Cell | None, **names: str) -> dict[str, float | None]:
    """A cell's estimates under other names: `value="lead"` gives value, value_low and value_high."""
    return {new + end: cell[old + end] if cell else None for new, old in names.items() for end in ENDS}


def with_ends(name: str, source: str = "") -> list[pl.Expr]:
    """The columns of an estimate, perhaps renamed."""
    return [pl.col((source or name) + end).alias(name + end) for end in ENDS]


def as_main(name: str, source: str = "") -> list[pl.Expr]:
    """The same as a table's main figure."""
    return [pl.col((source or name) + end).alias(key) for key, end in zip(columns(name), ENDS, strict=True)]


def highest_first(table: pl.DataFrame, *by: str | pl.Expr) -> pl.DataFrame:
    """Ties keep their order, and rows without a figure come last."""
    return table.sort(by, descending=True, nulls_last=True, maintain_order=True)


def pair_grid(pairs: pl.DataFrame, key: str, names: list[str]) -> pl.DataFrame:
    """Each of these names with each other, from a table that has a pair only one way round."""
    known = {frozenset(pair): value for *pair, value in pairs["name", "other", key].rows()}
    cells = ((name, other, known.get(frozenset((name, other)))) for name in names for other in names)
    return table_of(cells, name=str, other=str, **{key: float})
