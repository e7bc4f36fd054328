"""Monte-Carlo balance analysis for tabletop games.

The names in `__all__` and those in `simcore.kit` are the public API. Each is imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simcore.version import __version__

if TYPE_CHECKING:  # type checkers and editors read these, and Python uses `__getattr__` below
    from simcore.api.adapt import adapt
    from simcore.api.cards import cards
    from simcore.api.climate import climate
    from simcore.api.compare import compare
    from simcore.api.costs import costs
    from simcore.api.events import events
    from simcore.api.health import health
    from simcore.api.nightly import nightly
    from simcore.api.plants import plants
    from simcore.api.replay import replay
    from simcore.api.report import report
    from simcore.api.report_result import Report
    from simcore.api.restricted import restricted
    from simcore.api.result import Result
    from simcore.api.run import run
    from simcore.api.selection import selection
    from simcore.api.sensitivity import sensitivity
    from simcore.api.skill import skill
    from simcore.api.stored import clear_runs, list_runs, open_run
    from simcore.api.sweep import sweep
    from simcore.api.telling import telling
    from simcore.api.tournament import tournament
    from simcore.api.traits import traits
    from simcore.api.tune import tune
    from simcore.api.workbench import workbench
    from simcore.api.workspace import check, init
    from simcore.errors import InputError, RunError, SimcoreError, StrategyError
    from simcore.inputs.rules import load_rules
    from simcore.inputs.strategies import load_strategy

__all__ = [
    "InputError",
    "Report",
    "Result",
    "RunError",
    "SimcoreError",
    "StrategyError",
    "__version__",
    "adapt",
    "cards",
    "check",
    "clear_runs",
    "climate",
    "compare",
    "costs",
    "events",
    "health",
    "init",
    "list_runs",
    "load_rules",
    "load_strategy",
    "nightly",
    "open_run",
    "plants",
    "replay",
    "report",
    "restricted",
    "run",
    "selection",
    "sensitivity",
    "skill",
    "sweep",
    "telling",
    "tournament",
    "traits",
    "tune",
    "workbench",
]

# Any other name is in the module of `simcore.api` that bears it.
_HOMES = {
    "InputError": "errors",
    "RunError": "errors",
    "SimcoreError": "errors",
    "StrategyError": "errors",
    "Result": "api.result",
    "Report": "api.report_result",
    "check": "api.workspace",
    "init": "api.workspace",
    "load_rules": "inputs.rules",
    "load_strategy": "inputs.strategies",
    "clear_runs": "api.stored",
    "list_runs": "api.stored",
    "open_run": "api.stored",
}

if not TYPE_CHECKING:  # or a checker would accept any misspelt name

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'simcore' has no attribute '{name}'")
        return getattr(import_module(f"simcore.{_HOMES.get(name, f'api.{name}')}"), name)


def __dir__() -> list[str]:
    return __all__
