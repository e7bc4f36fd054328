"""What every result can do with its tables and plots."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from simcore.errors import InputError, nearest
from simcore.files import path_of, write_whole
from simcore.reporting import export
from simcore.reporting.presentation import Plot
from simcore.reporting.text import file_slug

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure

Item = TypeVar("Item")


class Exportable(ABC):
    question: str

    @property
    @abstractmethod
    def tables(self) -> Mapping[str, "pl.DataFrame"]: ...

    @property
    @abstractmethod
    def plots(self) -> Mapping[str, Plot]: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    @abstractmethod
    def _page(self) -> str: ...

    def to_polars(self, table: str | None = None) -> "pl.DataFrame":
        """A table by its name, or the main one. Rows nested in a column are a table too: `cards_by_round`."""
        if table is None or table in self.tables:
            return _choose("table", self.tables, table)
        return _choose("table", export.flattened(self.tables), table)

    def to_pandas(self, table: str | None = None) -> "pd.DataFrame":
        """A table by its name, or the main one."""
        return self.to_polars(table).to_pandas()

    def plot(self, name: str | None = None) -> "Figure":
        """A plot by its name, or the main one, as a new matplotlib figure."""
        from simcore.reporting.figures import figure

        return figure(_choose("plot", self.plots, name))

    def to_json(self) -> str:
        return export.as_json(self.to_dict())

    def to_html(self, path: str | PathLike[str] | None = None) -> str:
        """A page that needs no network. It is also written to `path`, if one is given."""
        page = self._page()
        if path is not None:
            write_whole(path_of(path), page)
        return page

    def export(
        self, path: str | PathLike[str], formats: str | Iterable[str] = "all", *, name: str | None = None
    ) -> list[Path]:
        """Write the tables (csv, xlsx, parquet), plots (png, svg) and whole (html, json) into a folder.

        A path that ends in one of those formats is a single file: a workbook of all the tables, or the table
        or plot called `name`, by default the main one. Returns the files written.
        """
        path = path_of(path)
        kind = path.suffix.lower().lstrip(".")
        if kind in export.FORMATS and not path.is_dir():
            write_whole(path, self._content(kind, name))
            return [path]
        written = []
        for kind in export.read_formats(formats):
            for each in self._names(kind):
                written.append(path / f"{file_slug(each or self.question)}.{kind}")
                write_whole(written[-1], self._content(kind, each))
        return written

    def _names(self, kind: str) -> Iterable[str | None]:
        if kind in ("png", "svg"):
            return self.plots
        if kind == "csv":
            return export.flattened(self.tables)
        return self.tables if kind == "parquet" else [None]

    def _content(self, kind: str, name: str | None) -> str | bytes:
        if kind in ("png", "svg"):
            from simcore.reporting.figures import image

            return image(_choose("plot", self.plots, name), kind)
        if kind == "csv":
            return export.as_csv(_choose("table", export.flattened(self.tables), name))
        if kind == "parquet":
            return export.as_parquet(self.to_polars(name))
        if kind == "xlsx":
            return export.as_workbook({name: self.to_polars(name)} if name else self.tables)
        return self.to_html() if kind == "html" else self.to_json()


def _choose(noun: str, choices: Mapping[str, Item], name: str | None) -> Item:
    if not choices:
        raise InputError(f"This result has no {noun}s.")
    if name is not None and name not in choices:
        raise InputError(f"This result has no {noun} '{name}'. {nearest(name, choices)}")
    return choices[next(iter(choices)) if name is None else name]
