"""A question's answer, which shows, plots and exports itself."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from simcore.api.exportable import Exportable
from simcore.errors import nearest
from simcore.files import path_of
from simcore.questions import present
from simcore.reporting import export, provenance, terminal
from simcore.reporting.presentation import Finding, Plot, Presentation
from simcore.version import __version__

if TYPE_CHECKING:
    import polars as pl

    from simcore.asking.answer import Answer


class Result(Exportable):
    """Each key of the summary (`result.digest`) and each table (`result.seats`) is also an attribute."""

    def __init__(self, answer: "Answer") -> None:
        self.answer = answer
        self.question = answer.question

    @cached_property
    def presentation(self) -> Presentation:
        return present(self.answer)

    @property
    def title(self) -> str:
        return f"{self.answer.setup.game.title} · {self.presentation.title}"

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

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints. A figure that doesn't exist is None."""
        answer, fixed = self.answer, self._fixed()
        if hidden := answer.tables.keys() & fixed.keys():
            raise ValueError(f"A table of {answer.question} is named {hidden}, a key that every result has.")
        own = {**answer.summary, **answer.tables}
        extras = {
            "lineup": answer.setup.strategy_names,
            "command": self.command,
            "warnings": answer.warnings,
            "tables_read": [each.to_dict() for each in answer.tables_read],
            "findings": self.findings,
            "figures": answer.figures,
            **self._limits(),
        }
        return export.jsonable(fixed | own | {key: each for key, each in extras.items() if key not in own})

    def export(
        self, path: str | PathLike[str], formats: str | Iterable[str] = "all", *, name: str | None = None
    ) -> list[Path]:
        written = super().export(path, formats, name=name)
        pages = [each for each in written if each.suffix == ".html"]
        # The page links to its side files.
        return written + [
            file.write(page.parent, quote(page.name)) for page in pages for file in self.presentation.files
        ]

    def write_side_files(self, folder: str | PathLike[str]) -> list[tuple[str, Path]]:
        """Write the files that go with this result, such as replays. Returns each one's label and path."""
        return [
            (file.label, file.write(path_of(folder)) if file.content else Path(file.path))
            for file in self.presentation.files
        ]

    def show(self) -> None:
        """Print the findings and tables."""
        terminal.show(self.presentation, self.title, *self._origin())

    def _origin(self) -> tuple[str, list[str]]:
        return provenance.byline(self.answer), list(map(str, self.answer.tables_read))

    def _page(self) -> str:
        from simcore.reporting.pages import answer_html

        return answer_html(self.answer, self.presentation, page=True)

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

    def _limits(self) -> dict[str, Any]:
        return {"withheld": self.answer.withheld, "at_limit": self.answer.at_limit}

    def _attributes(self) -> dict[str, Any]:
        own = {**self.answer.summary, **self.tables}
        return {"figures": self.answer.figures, **self._limits(), **self._fixed(), **own}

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
        return terminal.as_text(self.presentation, self.title, *self._origin()).rstrip()

    def _repr_html_(self) -> str:
        from simcore.reporting.pages import answer_html

        return answer_html(self.answer, self.presentation, page=False)
