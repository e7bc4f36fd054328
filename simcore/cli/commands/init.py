from pathlib import Path
from typing import Annotated

import typer

import simcore
from simcore.cli.flags import Json
from simcore.reporting.terminal import say


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder. It is made if need be.")],
    workbook: Annotated[
        bool, typer.Option("--workbook", help="Put the tables in one xlsx workbook, and not in CSV files.")
    ] = False,
    new_game: Annotated[
        bool, typer.Option("--new-game", help="Start a game of your own, from a small deck-builder.")
    ] = False,
    github: Annotated[
        bool,
        typer.Option("--github", help="Add workflows for the nightly and pull requests, and a .gitignore."),
    ] = False,
    json: Json = False,
) -> None:
    """Make a workspace: tables, rules, strategies, a study and notebooks. No file is overwritten."""
    workspace = simcore.init(folder, workbook=workbook, new_game=new_game, github=github)
    say(workspace.to_json() if json else workspace)
