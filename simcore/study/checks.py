"""Balance checks: a study's bounds, held against the figures of its sections."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf, isfinite
from typing import TYPE_CHECKING, Literal

from simcore.errors import nearest
from simcore.inputs.values import fold
from simcore.study.entries import Check
from simcore.study.plan import Part, ReportPlan

if TYPE_CHECKING:
    from simcore.asking.answer import Answer, Figure


@dataclass(frozen=True)
class Judged:
    part: Part
    figure: "Figure"
    failed: bool
    close: bool  # its interval crosses a bound, so other seeds could decide otherwise


@dataclass(frozen=True)
class Outcome:
    check: Check
    judged: tuple[Judged, ...] = ()
    error: str = ""  # why it could not be made

    @property
    def status(self) -> Literal["passed", "failed", "error"]:
        return "error" if self.error else "failed" if any(each.failed for each in self.judged) else "passed"


def apply_check(check: Check, plan: ReportPlan, answers: Mapping[str, "Answer"]) -> Outcome:
    parts = [part for part in plan.parts if check.covers(part.section)]
    if unplayed := [part.label for part in parts if part.key not in answers]:
        return Outcome(check, error=f"There was no time to play {', '.join(unplayed)}.")
    if broken := [part.label for part in parts if _rests_on_limit(answers[part.key], check)]:
        return Outcome(check, error=f"Too many games reached a limit in {', '.join(broken)}.")
    figures = [(part, figure) for part in parts for figure in answers[part.key].figures]
    measured = [(part, figure) for part, figure in figures if fold(figure.measure) == fold(check.measure)]
    if not measured:
        hint = nearest(check.measure, (figure.measure for _, figure in figures))
        return Outcome(check, error=f"No section measures '{check.measure}'. {hint}")
    subjects = {fold(figure.subject): figure.subject for _, figure in measured}
    for name in check.subject:
        if fold(name) not in subjects:
            hint = nearest(name, filter(None, subjects.values()))
            return Outcome(check, error=f"There is no {check.measure} for '{name}'. {hint}")
    wanted = set(map(fold, check.subject or subjects)) - set(map(fold, check.skip))
    if not wanted:
        return Outcome(check, error="It skips every figure. Take a name out of `skip`.")
    chosen = [(part, figure) for part, figure in measured if fold(figure.subject) in wanted]
    if not check.bounded and not any(figure.verdict for _, figure in chosen):
        return Outcome(check, error=f"'{check.measure}' has no verdicts. Give it min, max or within.")
    return Outcome(check, tuple(Judged(part, figure, *judge(check, figure)) for part, figure in chosen))


def _rests_on_limit(answer: "Answer", check: Check) -> bool:
    is_measured = any(fold(figure.measure) == fold(check.measure) for figure in answer.figures)
    return is_measured and any(each.withheld for each in answer.at_limit)


def judge(check: Check, figure: "Figure") -> tuple[bool, bool]:
    """Whether the figure fails, and whether that is a close call."""
    if fold(figure.verdict) in map(fold, check.never):
        return True, False
    if not check.bounded:
        return False, False
    if figure.value is None or not isfinite(figure.value):
        return True, False  # what has no value isn't known to be in bounds
    least, most = check.bounds
    low = figure.low if figure.low is not None and isfinite(figure.low) else -inf
    high = figure.high if figure.high is not None and isfinite(figure.high) else inf
    surely_out = high < least or low > most
    failed = surely_out if check.surely else not least <= figure.value <= most
    return failed, not surely_out and not least <= low <= high <= most
