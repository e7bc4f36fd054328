"""The `simcore` command: one command for each question, `report`, `nightly`, and those in `commands`."""

import gc
import os
import pkgutil
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from simcore.api.report import NightlyOptions, ReportOptions, ReviewOptions
from simcore.cli import commands
from simcore.cli.output import command_of
from simcore.errors import InputError, RunError, SimcoreError, nearest
from simcore.questions import options_of, registry
from simcore.reporting.terminal import say
from simcore.version import __version__

DEBUG = "SIMCORE_DEBUG"
_NOT_A_NUMBER = r"Input should be a valid (integer|number).*"


def main() -> NoReturn:
    # A short command spends most of its time importing. These spare it idle threads and idle collections.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(100_000)
    status = execute(sys.argv[1:])
    gc.freeze()
    if (watchdog := sys.modules.get("simcore.runs.watchdog")) and watchdog.left_playing():
        sys.stdout.flush()
        os._exit(status)
    sys.exit(status)


def execute(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status. Every failure is one message on standard error."""
    if list(arguments[:1]) == ["compare"] and any(each.partition("=")[0] == "--base" for each in arguments):
        arguments = ["review", *arguments[1:]]
    try:
        command = typer.main.get_command(_application(arguments[0] if arguments else "--help"))
        with command.make_context("simcore", list(arguments) or ["--help"]) as context:
            status = command.invoke(context)
        return status if isinstance(status, int) else 0
    except typer.Exit as stop:
        return stop.exit_code
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt as interrupt:
        why = str(interrupt) or "Finished games are kept: the same command resumes from them."
        say(f"Interrupted. {why}", error=True)
        return RunError.exit_status
    except Exception as error:
        if os.environ.get(DEBUG):
            raise
        message, status = _explained(error)
        say(f"Error: {message}", error=True)
        return status


def _explained(error: Exception) -> tuple[str, int]:
    if isinstance(error, SimcoreError):
        return str(error), error.exit_status
    if hasattr(error, "format_message"):  # typer's complaint about a flag
        complaint = re.sub(_NOT_A_NUMBER, _in_digits, error.format_message())
        return f"{complaint.rstrip('.')}. See --help.", InputError.exit_status
    if isinstance(error, OSError | MemoryError):
        return str(error) or "The computer ran out of memory.", RunError.exit_status
    message = f"simcore failed unexpectedly ({type(error).__name__}: {error}). Set {DEBUG}=1 to see where."
    return message, RunError.exit_status


def _in_digits(complaint: re.Match[str]) -> str:
    if complaint[1] == "integer":
        return "write a whole number in digits alone, such as 20000"
    return "write a number with a decimal point, such as 0.05"


def _application(wanted: str) -> typer.Typer:
    playing = {name: (variants[0].__doc__, options_of(variants)) for name, variants in registry().items()}
    for name, model in (("report", ReportOptions), ("nightly", NightlyOptions), ("review", ReviewOptions)):
        playing[name] = model.__doc__, model.options()
    names = sorted([*playing, *(module.name for module in pkgutil.iter_modules(commands.__path__))])
    if wanted not in names and not wanted.startswith("-"):
        raise InputError(f"There is no command '{wanted}'. {nearest(wanted, names)}")
    application = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    application.callback()(_simcore)
    for name in [wanted] if wanted in names else names:
        if name in playing:
            command = command_of(name, *playing[name])
        else:
            command = getattr(import_module(f"{commands.__name__}.{name}"), name)
        if isinstance(command, typer.Typer):
            application.add_typer(command, name=name)
        else:
            application.command(name)(command)
    return application


def _show_version(asked: bool) -> None:
    if asked:
        say(f"simcore {__version__}")
        raise typer.Exit


def _simcore(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Monte-Carlo balance analysis for tabletop games.

    Exit status: 0 done, 1 a balance check failed, 2 bad input, 3 a run that could not finish.
    """
