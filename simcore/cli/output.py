"""What a command does with its result: print it, and save its plots and exports under --out."""

import inspect
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.cli.flags import SHARED
from simcore.files import write_whole
from simcore.inputs.flags import check_flags
from simcore.reporting.terminal import say
from simcore.reporting.text import counted, listing, slug

if TYPE_CHECKING:
    from simcore.api.report_result import Report
    from simcore.api.result import Result
    from simcore.reporting.painter import Painter


def with_shared_flags(command: Callable[..., Any]) -> Callable[..., int]:
    """The command with the shared flags in place of its `**options`. Its own flag of the same name wins."""
    own = {
        name: parameter
        for name, parameter in inspect.signature(command, eval_str=True).parameters.items()
        if parameter.kind is not parameter.VAR_KEYWORD
    }
    # A question's plots are saved as files. A study's are in its page.
    one_question = "study" not in own

    def invoke(**flags: Any) -> int:
        check_flags({name: value for name, value in flags.items() if name not in own})
        from simcore.reporting.export import read_formats
        from simcore.reporting.painter import Painter

        json, formats = flags.pop("json"), read_formats(flags.pop("export") or ())
        given = {name: value for name, value in flags.items() if name in own or value is not None}
        with closing(Painter(ahead=one_question and not json)) as painter:
            # Whatever a user's strategy prints must not end up in the JSON.
            with redirect_stdout(sys.stderr if json else sys.stdout):
                result = command(**given)
            if not json:
                result.show()
            if one_question:
                written = _save_result(result, flags["out"], formats, None if json else painter)
            else:
                written = _save_report(result, flags["out"], formats)
        say(result.to_json() if json else "\n".join(["", *written]))
        if not one_question and result.exit_status:
            say(result.complaint, error=True)
            return int(result.exit_status)
        return 0

    invoke.__doc__ = command.__doc__
    shared = [flag for flag in SHARED if flag.name not in own]
    invoke.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
    return invoke


def _save_result(result: "Result", out: Path, formats: list[str], painter: "Painter | None") -> list[str]:
    """Returns the lines that say where things are."""
    folder = out / slug(f"{result.game}-{result.question}")
    saved = []
    if painter:
        formats = [kind for kind in formats if kind != "png"]
        for name, png in zip(result.plots, painter.pngs(list(result.plots.values())), strict=True):
            saved.append(folder / f"{slug(name)}.png")
            write_whole(saved[-1], png)
    saved += result.export(folder, formats)
    lines = [f"Saved in {folder}: {listing((path.name for path in saved), most=12)}"] if saved else []
    return lines + [f"{label}: {path}" for label, path in result.write_side_files(folder)]


def _save_report(report: "Report", out: Path, formats: list[str]) -> list[str]:
    saved = report.export(out / "exports", formats)
    lines = [f"Exported {counted(len(saved), 'file')} to {out / 'exports'}"] if saved else []
    return [*lines, f"The report: {report.page}"]
