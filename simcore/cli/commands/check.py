import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

import simcore
from simcore.cli.flags import Json
from simcore.errors import InputError
from simcore.reporting.terminal import say


def check(
    path: Annotated[
        Path, typer.Argument(metavar="DIR|FILE", help="A workspace, or one table or other file of it.")
    ] = Path(),
    json: Json = False,
) -> int:
    """List all of a workspace's problems, and read each card back in plain words."""
    with redirect_stdout(sys.stderr):  # what a user's strategy prints must not end up in the JSON
        checkup = simcore.check(path)
    say(checkup.to_json() if json else checkup)
    return 0 if checkup.ok else InputError.exit_status
