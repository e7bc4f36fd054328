"""The flags that every command that simulates takes, declared once."""

from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

import typer

from simcore.reporting.report_files import DEFAULT_OUT

GameName = Annotated[str, typer.Argument(metavar="GAME", help="evolution or why-humans-why.")]
StudyFile = Annotated[
    str, typer.Argument(metavar="STUDY.toml", help="A study file, or a bundled study's name.")
]
OnlyGame = Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game's sections.")]


def _flag(name: str, kind: Any, metavar: str | None, meaning: str, default: Any = None) -> Parameter:
    option = typer.Option("--" + name.replace("_", "-"), metavar=metavar, help=meaning, show_default=False)
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option])


# A flag that isn't given isn't passed on, so each default has one home: the API.
SHARED = (
    _flag("games", int | None, "N", "Games to play; with --precision, the most to play."),
    _flag("precision", float | None, "X", "Play until the main figure's intervals are within X either way."),
    _flag("players", int | None, "N", "Players in a game. Default: 3, or one for each strategy."),
    _flag(
        "strategies",
        str | None,
        "A,B,...",
        "One for all seats or one for each: a bundled name, FILE.py:NAME or FILE.toml. Default: balanced.",
    ),
    _flag("seed", int | None, "N", "The same seed plays the same games. Default: 0."),
    _flag("rules", Path | None, "FILE.toml", "A rule file."),
    _flag(
        "set", list[str] | None, "KEY=VALUE", "Change a rule or a cell, as in traits.NAME.need=1. Repeatable."
    ),
    _flag("jobs", int | None, "N", "Workers. Default: all cores."),
    _flag("backend", str | None, "NAME", "threads (the default), processes or dask."),
    _flag("scheduler", str | None, "ADDRESS", "The dask scheduler to use."),
    _flag("chunk_size", int | None, "N", "Games in each piece of work. It never changes a result."),
    _flag("out", Path, "DIR", "Where runs, plots and exports go. Default: reports/latest.", DEFAULT_OUT),
    _flag(
        "export", list[str] | None, "FORMATS", "Also write csv, xlsx, parquet, png, svg, html, json or all."
    ),
    _flag("json", bool, None, "Print one JSON object and nothing else.", False),
)
