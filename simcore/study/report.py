"""A whole study: every section played, and its checks made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from simcore.errors import InputError, RunError
from simcore.runs.plan import Lookout
from simcore.study.checks import Outcome, apply_check
from simcore.study.plan import Part, ReportPlan, rehearse
from simcore.study.warming import warming

if TYPE_CHECKING:
    from simcore.asking.answer import Answer
    from simcore.study.history import Night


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
        return StudyAnswer(plan, {part.key: play_part(plan, part) for part in plan.parts})


def play_part(
    plan: ReportPlan, part: Part, wanted: Callable[[], bool] | None = None, **changes: Any
) -> "Answer":
    """Play a section. Its bars and its errors say which it is. It stops once it isn't `wanted`."""
    execution = part.setup.execution
    count = f"{[each.key for each in plan.parts].index(part.key) + 1}/{len(plan.parts)}"

    def open_bar(label: str, total: int) -> Any:
        bar = execution.progress(f"{count} {part.label}", total) if execution.progress else None
        return Lookout(wanted, bar) if wanted else bar

    progress = open_bar if wanted or execution.progress else None
    try:
        return part.play(execution=replace(execution, progress=progress), **changes)
    except InputError as error:
        raise InputError(*(f"{part.place}: {problem}" for problem in error.problems)) from error
    except RunError as error:
        raise type(error)(f"{part.place}: {error}") from error
