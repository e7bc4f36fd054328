"""What a view makes of an answer. The terminal, notebooks and the report all show the same Presentation.

Everything here is plain text: each medium escapes it in its own way.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from simcore.files import write_whole
from simcore.reporting.text import POINTS, bare, exists, in_points, listing, plain

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

    from simcore.reporting.charts import Chart

Severity = Literal["problem", "warning", "good", "note"]
# In the order in which findings are ranked. A problem is a failed check, a broken game, or a played change.
SEVERITIES: dict[Severity, str] = {"problem": "Fault", "warning": "Watch", "good": "Sound", "note": "Note"}


@dataclass(frozen=True)
class Finding:
    """A sentence or two that stand alone: the report leads with the gravest, away from their tables."""

    text: str
    advice: str = ""  # what to do about it
    severity: Severity = "note"
    topic: str = ""  # where several questions speak of one thing, the main findings keep only the first
    played: bool = False  # it names a change that was played, and nothing else is called a fix

    @property
    def label(self) -> str:
        return "Fix" if self.played else SEVERITIES[self.severity]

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
    format: str = ""  # a format spec for numbers: ".1%", "+.2f", ","; "+.1%" gives percentage points
    interval: tuple[str, str] | None = None  # the columns that bound it: ("low", "high")
    formats: str = ""  # where rows differ in their units, the column that holds each one's format
    code: bool = False  # its cells are to be typed, so they are shown exactly

    @property
    def heading(self) -> str:
        words = self.label or self.key.replace("_", " ").capitalize()
        return words + f" ({POINTS})" * in_points(self.format)

    def spec(self, row: dict[str, Any]) -> str:
        return row[self.formats] if self.formats else self.format

    def text(self, row: dict[str, Any], key: str = "") -> str:
        """Its cell, or one of its bounds."""
        text = bare(row[key or self.key], self.spec(row))
        return text if self.code else plain(text)

    def bounds(self, row: dict[str, Any]) -> str:
        if not self.interval or all(row[key] is None for key in self.interval):
            return ""
        return " to ".join(self.text(row, key) for key in self.interval)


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

    def sheet(self, edit: Callable[[str], str] = str) -> "pl.DataFrame":
        """The columns that are shown, for a spreadsheet: unrounded, and in the units that are shown."""
        import polars as pl

        rows, cells = self.frame.to_dicts(), dict[str, list[Any]]()
        for column in self.shown:
            heading = column.heading + " (%)" * (column.format.endswith("%") and not in_points(column.format))
            for key, end in zip(
                (column.key, *(column.interval or ())), ("", ", low", ", high"), strict=False
            ):
                name = heading + end + f" ({len(cells) + 1})" * (heading + end in cells)
                cells[name] = [_sheet_cell(row[key], column.spec(row), edit) for row in rows]
        return pl.DataFrame(cells, strict=False)


def _sheet_cell(value: Any, spec: str, edit: Callable[[str], str]) -> Any:
    if not exists(value):
        return None
    if isinstance(value, float):
        return float(f"{value * (100 if spec.endswith('%') else 1):.6g}")
    return value if type(value) is int else edit(bare(value, spec))


@dataclass(frozen=True)
class Plot:
    name: str  # for `.plot(name)` and for its file
    title: str
    draw: "Chart | Callable[[Figure], None]"  # a shared chart, or any function of an empty figure
    caption: str = ""  # how to read it; with the title, its alt text


@dataclass(frozen=True)
class SideFile:
    """A file to link to. With `content`, `path` is a bare name and the file is written beside the plots."""

    label: str
    path: str | Path
    content: Callable[..., str | bytes] | None = None

    def write(self, folder: Path, back: str = "") -> Path:
        """Put it, or a copy of it, in the folder. `back` is the address of the page that links to it."""
        target = folder / Path(self.path).name
        write_whole(target, self.read(back))
        return target

    def read(self, back: str) -> str | bytes:
        return self.content() if self.content else Path(self.path).read_bytes()


class SidePage(SideFile):
    """One that links back. Its `content` takes the address."""

    def read(self, back: str) -> str | bytes:
        assert self.content
        return self.content(back=back)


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


def rank(finding: Finding) -> tuple[int, bool]:
    return list(SEVERITIES).index(finding.severity), finding.played


Parts = Iterator[Finding | Table | Plot | str | SideFile]  # a text is a note


def presents(title: str) -> Callable[[Callable[[Any], Parts]], Callable[[Any], Presentation]]:
    """For a view that yields its parts. Those of one kind keep their order."""

    def sorted_out(parts: list[Any]) -> Presentation:
        kinds: tuple[Any, ...] = (Finding, Table, Plot, str, SideFile)
        return Presentation(title, *([part for part in parts if isinstance(part, kind)] for kind in kinds))

    return lambda view: lambda answer: sorted_out(list(view(answer)))
