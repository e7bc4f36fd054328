"""The errors that users see. Each is one clear message, shown without a traceback."""

import difflib
from collections.abc import Iterable


class SimcoreError(Exception):
    """The base of every error that simcore raises on purpose."""

    exit_status = 3


class InputError(SimcoreError):
    """Bad input. Each problem names the file, the place and the fix; the message is the first."""

    exit_status = 2

    def __init__(self, problem: str, *more: str) -> None:
        super().__init__(problem, *more)
        self.problems = (problem, *more)

    def __str__(self) -> str:
        others = len(self.problems) - 1
        return self.problems[0] + (f" ({others} more: `simcore check` lists them all.)" if others else "")


class RunError(SimcoreError):
    """A run that could not finish."""


class StrategyError(RunError):
    """A strategy that failed in a game."""

    game = 0  # its index in the run


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that names the valid word nearest to a wrong one, and the others if they are few."""
    choices = {choice.casefold(): choice for choice in valid}
    if not choices:
        return "There are none to choose from."
    best = difflib.get_close_matches(word.casefold()[:100], choices, n=1, cutoff=0)[0]
    listed = f" The choices are: {', '.join(choices.values())}." if 1 < len(choices) <= 20 else ""
    return f"Did you mean '{choices[best]}'?{listed}"
