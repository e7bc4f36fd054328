"""What a command does with its result: print it, and save its plots and exports under --out."""

import inspect
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.cli.flags import SHARED

if TYPE_CHECKING:
    from simcore.api.result import Result
    from simcore.reporting.painter import Painter


def with_shared_flags(command: Callable[..., Any]) -> Callable[..., int]:
    """The command with the shared flags in place of its `**options`. Its own flag of the same name wins."""
    own = {
        name: parameter
        for name, parameter in inspect.signature(command, eval_str=True).parameters.items()
        if parameter.kind is not parameter.VAR_KEYWORD
    }

    def invoke(**flags: Any) -> int:
        from simcore.reporting.export import read_formats
        from simcore.reporting.painter import Painter
        from simcore.reporting.terminal import say

        json, formats = flags.pop("json"), read_formats(flags.pop("export") or ())
        given = {name: value for name, value in flags.items() if name in own or value is not None}
        with ExitStack() as stack:
            painter = None if json else stack.enter_context(closing(Painter()))
            # Whatever a user's strategy prints must not end up in the JSON.
            with redirect_stdout(sys.stderr if json else sys.stdout):
                result = command(**given)
            _finish(result, flags["out"], formats, painter)
        if json:
            say(result.to_json())
        return 0

    invoke.__doc__ = command.__doc__
    shared = [flag for flag in SHARED if flag.name not in own]
    invoke.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
    return invoke


def _finish(result: "Result", out: Path, formats: list[str], painter: "Painter | None") -> None:
    from simcore.files import write_whole
    from simcore.reporting.provenance import byline
    from simcore.reporting.terminal import say, show
    from simcore.reporting.text import listing, slug

    folder = out / slug(f"{result.game}-{result.question}")
    saved = []
    if painter:
        show(result.presentation, result.title, byline(result.answer))
        formats = [kind for kind in formats if kind != "png"]
        for name, png in zip(result.plots, painter.pngs(list(result.plots.values())), strict=True):
            saved.append(folder / f"{slug(name)}.png")
            write_whole(saved[-1], png)
    saved += result.export(folder, formats)
    files = result.write_side_files(folder)
    if painter:
        say()
        if saved:
            say(f"Saved in {folder}: {listing((path.name for path in saved), most=12)}")
        for label, path in files:
            say(f"{label}: {path}")
