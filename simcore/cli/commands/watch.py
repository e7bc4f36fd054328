import inspect
import webbrowser
from contextlib import suppress
from json import dumps
from typing import Any

import simcore
from simcore.api.watch import WatchOptions
from simcore.asking.options import Option
from simcore.asking.readers import SWITCH
from simcore.cli.flags import OUTPUT, given, parameters
from simcore.reporting.terminal import say

_OPTIONS = {name: each for name, each in WatchOptions.options().items() if name != "out"}
_QUIET = Option("no_open", None, False, SWITCH, "", "Don't open a browser.", False, "no-open", "")


def watch(**parsed: Any) -> None:
    """Follow a workspace's spreadsheets, and show in the browser what each save does."""
    with suppress(KeyboardInterrupt), simcore.watch(**given(_OPTIONS, parsed)) as watching:
        told = f"Watching. Save a table, and see what it does at {watching.address}\nPress Ctrl-C to stop."
        say(dumps({"address": watching.address}) if parsed["json"] else told)
        if not parsed["no_open"]:
            webbrowser.open(watching.address)
        watching.wait()


watch.__signature__ = inspect.Signature(list(parameters(_OPTIONS, [_QUIET, OUTPUT["json"]])))  # type: ignore[attr-defined]
