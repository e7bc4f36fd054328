"""A question's answer, which shows, plots and exports itself."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from simcore.errors import InputError, nearest
from simcore.files import write_whole
from simcore.reporting import export, provenance, terminal
from simcore.reporting.presentation import Finding, Plot, Presentation, present
from simcore.reporting.text import slug
from simcore.version import __version__

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    from matplotlib.figure import Figure

    from simcore.studies.answer import Answer

Item = TypeVar("Item")


class Result:
    """Each key of the summary (`result.digest`) and each table (`result.seats`) is also an attribute."""

    def __init__(self, answer: "Answer") -> None:
        self.answer = answer

    @cached_property
    def presentation(self) -> Presentation:
        return present(self.answer)

    @property
    def title(self) -> str:
        return f"{self.answer.setup.game.title}: {self.presentation.title}"

    @property
    def findings(self) -> list[Finding]:
        """In plain words, the gravest first."""
        return self.presentation.ranked

    @property
    def tables(self) -> Mapping[str, "pl.DataFrame"]:
        return self.answer.tables

    @property
    def plots(self) -> dict[str, Plot]:
        return {plot.name: plot for plot in self.presentation.plots}

    @property
    def command(self) -> str:
        """The command line that gives this result again."""
        return provenance.command(self.answer)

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

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints. A figure that doesn't exist is None."""
        answer, fixed = self.answer, self._fixed()
        if hidden := answer.tables.keys() & fixed.keys():
            raise ValueError(f"A table of {answer.question} is named {hidden}, a key that every result has.")
        own = {**answer.summary, **answer.tables}
        extras = {
            "lineup": answer.setup.strategy_names,
            "command": self.command,
            "warnings": answer.setup.rules.warnings,
            "findings": self.findings,
            "figures": answer.figures,
        }
        return export.jsonable(fixed | own | {key: each for key, each in extras.items() if key not in own})

    def to_json(self) -> str:
        return export.as_json(self.to_dict())

    def to_html(self, path: str | PathLike[str] | None = None) -> str:
        """A page that needs no network. It is also written to `path`, if one is given."""
        from simcore.reporting.pages import answer_html

        page = answer_html(self.answer, self.presentation, page=True)
        if path is not None:
            write_whole(Path(path), page)
        return page

    def export(
        self, path: str | PathLike[str], formats: str | Iterable[str] = "all", *, name: str | None = None
    ) -> list[Path]:
        """Write the tables (csv, xlsx, parquet), plots (png, svg) and whole (html, json) into a folder.

        A path that ends in one of those formats is a single file: a workbook of all the tables, or the table
        or plot called `name`, by default the main one. Returns the files written.
        """
        path = Path(path)
        kind = path.suffix.lower().lstrip(".")
        if kind in export.FORMATS and not path.is_dir():
            write_whole(path, self._content(kind, name))
            return [path]
        written = []
        for kind in export.read_formats(formats):
            for each in self._names(kind):
                written.append(path / f"{slug(each or self.answer.question)}.{kind}")
                write_whole(written[-1], self._content(kind, each))
        return written

    def write_side_files(self, folder: str | PathLike[str]) -> list[tuple[str, Path]]:
        """Write the files that go with this result, such as replays. Returns each one's label and path."""
        files = []
        for file in self.presentation.files:
            path = Path(folder, Path(file.path).name) if file.content else Path(file.path)
            if file.content:
                write_whole(path, file.content())
            files.append((file.label, path))
        return files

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

    def _fixed(self) -> dict[str, Any]:
        setup = self.answer.setup
        return {
            "question": self.answer.question,
            "game": setup.game.name,
            "players": setup.players,
            "seed": setup.seed,
            "games": self.answer.games,
            "version": __version__,
        }

    def _attributes(self) -> dict[str, Any]:
        return {"figures": self.answer.figures, **self._fixed(), **self.answer.summary, **self.tables}

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "answer":
            raise AttributeError(name)
        if hasattr(type(self), name):  # a property failed: let its own error through
            return object.__getattribute__(self, name)
        if name not in (attributes := self._attributes()):
            raise AttributeError(f"This result has no '{name}'. {nearest(name, attributes)}")
        return attributes[name]

    def __dir__(self) -> Iterator[str]:
        yield from super().__dir__()
        yield from self._attributes()

    def __repr__(self) -> str:
        return terminal.as_text(self.presentation, self.title, provenance.byline(self.answer)).rstrip()

    def _repr_html_(self) -> str:
        from simcore.reporting.pages import answer_html

        return answer_html(self.answer, self.presentation, page=False)


def _choose(noun: str, choices: Mapping[str, Item], name: str | None) -> Item:
    if not choices:
        raise InputError(f"This result has no {noun}s.")
    if name is not None and name not in choices:
        raise InputError(f"This result has no {noun} '{name}'. {nearest(name, choices)}")
    return choices[next(iter(choices)) if name is None else name]
