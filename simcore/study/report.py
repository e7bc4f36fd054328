"""A whole study: every section played, and its checks made."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from simcore.errors import InputError, RunError
from simcore.runs.pace import Clock, is_timed, steps
from simcore.runs.plan import Stopped
from simcore.study.checks import Outcome, apply_check
from simcore.study.plan import Part, ReportPlan, rehearse
from simcore.study.warming import warming

if TYPE_CHECKING:
    from simcore.asking.answer import Answer
    from simcore.study.history import Night

TRIAL_SECONDS = 0.6
USUAL_SECONDS = 30  # for a section that can't yet tell


@dataclass(frozen=True)
class StudyAnswer:
    plan: ReportPlan
    answers: Mapping[str, "Answer"]  # by each part's key; a nightly may have had no time for some
    nights: tuple["Night", ...] = ()  # for a nightly, the history, ending with this night

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        return tuple(apply_check(check, self.plan, self.answers) for check in self.plan.checks)

    @property
    def played(self) -> list[tuple[Part, "Answer"]]:
        return [(part, self.answers[part.key]) for part in self.plan.parts if part.key in self.answers]

    @property
    def unplayed(self) -> list[Part]:
        return [part for part in self.plan.parts if part.key not in self.answers]

    @property
    def games(self) -> int:
        return sum(answer.games for answer in self.answers.values())


def report(plan: ReportPlan) -> StudyAnswer:
    with warming(plan):
        rehearse(plan)
        return StudyAnswer(plan, play_parts(plan))


def play_parts(plan: ReportPlan) -> dict[str, "Answer"]:
    """Each section is first played for a moment, to tell how long they all will take."""
    answers: dict[str, Answer] = {}
    seconds = dict.fromkeys((part.key for part in plan.parts), 1.0)
    for part in plan.parts if is_timed() and len(plan.parts) > 1 else ():
        with Clock().timing() as trial, suppress(Stopped):
            answers[part.key] = play_part(plan, part, lambda: trial.seconds < TRIAL_SECONDS)
        seconds[part.key] = trial.seconds + (trial.seconds_left or USUAL_SECONDS)
    waiting = [part for part in plan.parts if part.key not in answers]
    for part in steps(waiting, lambda part: seconds[part.key]):
        answers[part.key] = play_part(plan, part)
    return {part.key: answers[part.key] for part in plan.parts}


def play_part(
    plan: ReportPlan, part: Part, wanted: Callable[[], bool] | None = None, **changes: Any
) -> "Answer":
    """Play a section. Its bars and its errors say which it is. It stops once it isn't `wanted`."""
    execution = part.setup.execution
    count = f"{[each.key for each in plan.parts].index(part.key) + 1}/{len(plan.parts)}"

    def open_bar(label: str, total: int) -> Any:
        return execution.progress and execution.progress(f"{count} {part.label}", total)

    progress = open_bar if execution.progress else None
    try:
        return part.play(execution=replace(execution, progress=progress, wanted=wanted), **changes)
    except InputError as error:
        raise InputError(*(f"{part.place}: {problem}" for problem in error.problems)) from error
    except RunError as error:
        raise type(error)(f"{part.place}: {error}") from error
