"""Monte-Carlo balance analysis for tabletop games.

The names in `__all__` and those in `simcore.kit` are the public API. Each is imported on first use.
"""

from importlib import import_module
from typing import Any

from simcore.version import __version__

_HOMES = {
    "InputError": "errors",
    "RunError": "errors",
    "SimcoreError": "errors",
    "StrategyError": "errors",
    "Result": "api.result",
    "check": "api.workspace",
    "init": "api.workspace",
    "load_rules": "inputs.rules",
    "load_strategy": "inputs.strategies",
    "open_run": "api.stored",
    "list_runs": "api.stored",
    "clear_runs": "api.stored",
}
_QUESTIONS = """
    cards climate compare costs events health nightly plants replay report restricted run selection
    sensitivity skill sweep telling tournament traits tune adapt workbench
"""
_HOMES |= {name: f"api.{name}" for name in _QUESTIONS.split()}

__all__ = ["__version__", *sorted(_HOMES)]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'simcore' has no attribute '{name}'")
    return getattr(import_module(f"simcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
