from json import dumps
from pathlib import Path
from typing import Annotated, Any

import typer

import simcore
from simcore.asking.options import DEFAULT_OUT
from simcore.cli.flags import Json
from simcore.reporting.terminal import say
from simcore.reporting.text import counted

runs = typer.Typer(help="List or clear the stored runs.", rich_markup_mode=None)

Out = Annotated[Path, typer.Option(metavar="DIR", help="The output folder that holds them.")]


@runs.command("list")
def list_runs(out: Out = DEFAULT_OUT, json: Json = False) -> None:
    """List the stored runs."""
    found = [run.describe() for run in simcore.list_runs(out)]
    if json:
        return say(dumps({"runs": found}))
    for run in found:
        say(f"{run['name']}: {_about(run)}")
    if any(run["damaged"] for run in found):
        say("To mend a damaged run, repeat the command that made it. `simcore runs clear NAME` deletes it.")
    if not found:
        say(f"There are no stored runs in {out}.")


def _about(run: dict[str, Any]) -> str:
    size = f"{run['bytes'] / 1e6:.1f} MB"
    if run["problem"]:
        return f"damaged, {size}" if run["damaged"] else "stored by a newer simcore. Upgrade to read it."
    games = f"{counted(run['games'], 'game')} of seed {run['seed']}"
    return f"{games} ({', '.join(run['strategies'])}), {size}{'' if run['complete'] else ', unfinished'}"


@runs.command("clear")
def clear_runs(
    names: Annotated[list[str] | None, typer.Argument(help="The runs to delete. Default: all.")] = None,
    out: Out = DEFAULT_OUT,
    json: Json = False,
) -> None:
    """Delete stored runs. Reports, plots and your own files stay."""
    cleared = simcore.clear_runs(out, names or ())
    say(dumps({"cleared": cleared}) if json else f"Stored runs deleted from {out}: {len(cleared)}.")
