"""What a view makes of an answer. The terminal, notebooks and the report all show the same Presentation.

Everything here is plain text: each medium escapes it in its own way.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from simcore.files import write_whole
from simcore.reporting.text import listing, number

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

Severity = Literal["problem", "warning", "good", "note"]
# In the order in which findings are ranked.
SEVERITIES: dict[Severity, str] = {"problem": "Fix", "warning": "Watch", "good": "Sound", "note": "Note"}


@dataclass(frozen=True)
class Finding:
    """A sentence or two that stand alone: the report leads with the gravest, away from their tables."""

    text: str
    advice: str = ""  # what to do about it
    severity: Severity = "note"
    topic: str = ""  # where several questions speak of one thing, the main findings keep only the first

    @classmethod
    def naming(
        cls,
        opening: str,
        names: Iterable[object],
        advice: str = "",
        severity: Severity = "note",
        most: int = 6,
    ) -> Iterator["Finding"]:
        """The finding "OPENING: a, b and c.", if there is anything to name."""
        if listed := listing(names, most):
            yield cls(f"{opening}: {listed}.", advice, severity)


@dataclass(frozen=True)
class Column:
    key: str
    label: str = ""  # by default, the key in words
    format: str = ""  # a format spec for numbers: ".1%", "+.2f", ","
    interval: tuple[str, str] | None = None  # the columns that bound it: ("low", "high")

    @property
    def heading(self) -> str:
        return self.label or self.key.replace("_", " ").capitalize()

    def text(self, row: dict[str, Any]) -> str:
        return number(row[self.key], self.format)

    def bounds(self, row: dict[str, Any]) -> str:
        low, high = (row[key] for key in self.interval) if self.interval else (None, None)
        if low is None and high is None:
            return ""
        return f"{number(low, self.format)} to {number(high, self.format)}"


def ranged(key: str, label: str, spec: str) -> Column:
    return Column(key, label, spec, (f"{key}_low", f"{key}_high"))


@dataclass(frozen=True)
class Table:
    caption: str
    frame: "pl.DataFrame"
    columns: Sequence[Column] = ()  # by default, all of the frame's
    detail: bool = False  # folded away on a page and left out of the terminal

    @property
    def shown(self) -> Sequence[Column]:
        return self.columns or [Column(key) for key in self.frame.columns]

    def is_numeric(self, column: Column) -> bool:
        return self.frame.schema[column.key].is_numeric()


@dataclass(frozen=True)
class Plot:
    name: str  # for `.plot(name)` and for its file
    title: str
    draw: Callable[["Figure"], None]  # one of `simcore.reporting.charts`, or any function of an empty figure
    caption: str = ""  # how to read it; with the title, its alt text


@dataclass(frozen=True)
class SideFile:
    """A file to link to. With `content`, `path` is a bare name and the file is written beside the plots."""

    label: str
    path: str | Path
    content: Callable[[], str | bytes] | None = None

    def write(self, folder: Path) -> Path:
        """Put it, or a copy of it, in the folder."""
        target = folder / Path(self.path).name
        write_whole(target, self.content() if self.content else Path(self.path).read_bytes())
        return target


@dataclass(frozen=True)
class Presentation:
    title: str  # without the game's name: "Who wins"
    findings: Sequence[Finding] = ()
    tables: Sequence[Table] = ()
    plots: Sequence[Plot] = ()
    notes: Sequence[str] = ()  # the method; the players, games, seed and command are added for every view
    files: Sequence[SideFile] = ()

    @property
    def ranked(self) -> list[Finding]:
        return sorted(self.findings, key=rank)


def rank(finding: Finding) -> int:
    return list(SEVERITIES).index(finding.severity)


Parts = Iterator[Finding | Table | Plot | str | SideFile]  # a text is a note


def presents(title: str) -> Callable[[Callable[[Any], Parts]], Callable[[Any], Presentation]]:
    """For a view that yields its parts. Those of one kind keep their order."""

    def sorted_out(parts: list[Any]) -> Presentation:
        kinds: tuple[Any, ...] = (Finding, Table, Plot, str, SideFile)
        return Presentation(title, *([part for part in parts if isinstance(part, kind)] for kind in kinds))

    return lambda view: lambda answer: sorted_out(list(view(answer)))
