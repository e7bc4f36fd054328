from pathlib import Path
from typing import Annotated

import typer

import simcore
from simcore.asking.options import DEFAULT_OUT
from simcore.cli.flags import Json
from simcore.reporting.terminal import say


def adopt(
    sheet: Annotated[
        Path, typer.Argument(metavar="SHEET|DIR", help="A sheet of changes, or the folder that has it.")
    ] = DEFAULT_OUT,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Take only this card's changes. Repeatable.")
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave this card's changes out. Repeatable.")
    ] = None,
    rules: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Your rule file, outside a workspace.")
    ] = None,
    json: Json = False,
) -> None:
    """Make the changes that `tune` or a report found in your own files, and keep the old ones."""
    adoption = simcore.adopt(sheet, only=only or (), skip=skip or (), rules=rules)
    say(adoption.to_json() if json else adoption)
