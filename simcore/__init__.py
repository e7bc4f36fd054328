"""Monte-Carlo balance analysis for tabletop games.

The names in `__all__` and those in `simcore.kit` are the public API. Each is imported on first use.
Type checkers and editors read `__init__.pyi`.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from simcore.version import __version__ as __version__

_HOMES = {
    "InputError RunError SimcoreError StrategyError": "errors",
    "Result": "api.result",
    "Report": "api.report_result",
    "report nightly review": "api.report",
    "watch": "api.watch",
    "workbench": "api.workbench",
    "environment new_game": "api.playing",
    "adopt": "api.adopting",
    "check init": "api.workspace",
    "clear_runs list_runs open_run": "api.stored",
    "load_rules": "inputs.rules",
    "load_strategy": "inputs.strategies",
}
_HOME_OF = {name: home for names, home in _HOMES.items() for name in names.split()}


def __getattr__(name: str) -> Any:
    if name in _HOME_OF:
        return getattr(import_module(f"simcore.{_HOME_OF[name]}"), name)
    questions = import_module("simcore.questions").registry()
    if name == "__all__":
        return sorted([*_HOME_OF, *questions, "__version__"])
    if name not in questions:
        raise AttributeError(f"module 'simcore' has no attribute '{name}'")
    return import_module("simcore.api.asking").question_function(name, questions[name])


def __dir__() -> list[str]:
    return __getattr__("__all__")


class _Package(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        """Importing the folder `workbench` must not hide the function of that name."""
        if not (name in _HOME_OF and isinstance(value, ModuleType)):
            super().__setattr__(name, value)


sys.modules[__name__].__class__ = _Package
