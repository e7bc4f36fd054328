"""What a command does with its result: print it, and save its plots and exports under --out."""

import inspect
import sys
from collections.abc import Callable, Mapping
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import simcore
from simcore.asking.options import SHARED, Option, Shared, read_all
from simcore.cli.flags import given, parameters
from simcore.files import path_of, write_whole
from simcore.reporting.terminal import say
from simcore.reporting.text import counted, file_slug, listing

if TYPE_CHECKING:
    from simcore.api.report_result import Report
    from simcore.api.result import Result
    from simcore.reporting.painter import Painter


def command_of(name: str, doc: str | None, options: Mapping[str, Option]) -> Callable[..., int]:
    """The command that calls the public function of that name, and shows its result."""
    # A question's plots are saved as files. A study's are in its page.
    one_question = "study" not in options

    def invoke(**parsed: Any) -> int:
        asked, json, out = given(options, parsed), bool(parsed["json"]), path_of(parsed["out"])
        Shared.of({key: value for key, value in read_all(options, asked).items() if key in SHARED})
        from simcore.reporting.export import read_formats
        from simcore.reporting.painter import Painter
        from simcore.reporting.progress import messages

        formats = read_formats(parsed["export"] or ())
        with closing(Painter(ahead=one_question and not json)) as painter:
            # Whatever a user's strategy prints must not end up in the JSON.
            with redirect_stdout(sys.stderr if json else sys.stdout):
                result = getattr(simcore, name)(**asked)
            if not json:
                result.show()
            with messages():  # a plot may lack a font
                if one_question:
                    written = _save_result(result, out, formats, None if json else painter)
                else:
                    written = _save_report(result, out, formats)
        if json or written:
            say(result.to_json() if json else "\n".join(["", *written]))
        if failure := getattr(result, "error", None):  # a replay that stopped early has been shown by now
            raise failure
        if not one_question and result.exit_status:
            say(result.complaint, error=True)
            return int(result.exit_status)
        return 0

    invoke.__doc__ = doc
    invoke.__signature__ = inspect.Signature(list(parameters(options)))  # type: ignore[attr-defined]
    return invoke


def _save_result(result: "Result", out: Path, formats: list[str], painter: "Painter | None") -> list[str]:
    """Returns the lines that say where things are."""
    folder = out / file_slug(f"{result.game}-{result.question}")
    saved = []
    if painter:
        formats = [kind for kind in formats if kind != "png"]
        for name, png in zip(result.plots, painter.pngs(list(result.plots.values())), strict=True):
            saved.append(folder / f"{file_slug(name)}.png")
            write_whole(saved[-1], png)
    saved += result.export(folder, formats)
    lines = [f"Saved in {folder}: {listing((path.name for path in saved), most=12)}"] if saved else []
    return lines + [f"{label}: {path}" for label, path in result.write_side_files(folder)]


def _save_report(report: "Report", out: Path, formats: list[str]) -> list[str]:
    saved = report.export(out / "exports", formats)
    lines = [f"Exported {counted(len(saved), 'file')} to {out / 'exports'}"] if saved else []
    return lines + [f"The report: {report.page}"] * (report.question != "review" and not report.is_quiet)
