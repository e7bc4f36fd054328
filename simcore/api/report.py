"""Studies as functions. What is heavy is imported only once the study has been read."""

from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from simcore.api.asking import watched
from simcore.api.functions import takes
from simcore.asking.options import DEFAULT_OUT, Shared, option
from simcore.asking.readers import ANY, PATH, TEXT
from simcore.errors import InputError
from simcore.files import relative
from simcore.study.report_files import COMMENT, refuse_foreign

if TYPE_CHECKING:
    from simcore.api.report_result import Report
    from simcore.api.review_result import Review
    from simcore.study.plan import ReportPlan

_STUDY = "A study file, or a bundled study's name."


class ReportOptions(Shared):
    """Play a whole study, and write it up as index.html in the output folder.

    In Python, `out=None` writes nothing, and a failed check raises nothing: see the report's `exit_status`.
    """

    study: str | PathLike[str] = option(
        PATH, "STUDY.toml", _STUDY, default="default", kw_only=False, flag=None, argument="study"
    )
    game: str | None = option(ANY, "GAME", "Only this game's sections.", default=None)
    out: str | PathLike[str] | None = option(
        PATH, "DIR", "Where the report and its runs go.", default=DEFAULT_OUT
    )


class NightlyOptions(ReportOptions):
    """A report on fresh seeds that joins a history, and leads with what changed since the last one."""

    study: str | PathLike[str] = option(
        PATH, "STUDY.toml", _STUDY, default="nightly", kw_only=False, flag=None, argument="study"
    )
    budget: str | float | None = option(
        ANY, "TIME", "As in 90s, 20m or 1h30m. Default: the study's.", default=None
    )
    history: str | PathLike[str] | None = option(
        PATH, "FILE", "Default: history.json in the output folder.", default=None
    )


class ReviewOptions(Shared):
    """What the edits since a git commit did, for a pull request. `compare --base` is the same."""

    game: str | None = option(
        ANY, "[GAME]", "Only this game.", default=None, kw_only=False, flag=None, argument="game"
    )
    base: str = option(TEXT, "GIT_REF", "The branch or commit to compare with.", default="HEAD")
    study: str | PathLike[str] | None = option(
        PATH,
        "STUDY.toml",
        "Its sections and checks are played. Default: study.toml, or else nightly.",
        default=None,
    )
    out: str | PathLike[str] | None = option(PATH, "DIR", "Where comment.md goes.", default=DEFAULT_OUT)


@takes(ReportOptions)
def report(options: ReportOptions) -> "Report":
    from simcore.study.report import report as play_study

    with watched(options) as shown:
        plan, out = _prepared(shown)
        answer = play_study(plan)
    from simcore.api.report_result import Report

    return Report(answer, out)


@takes(NightlyOptions)
def nightly(options: NightlyOptions) -> "Report":
    from simcore.asking.readers import read_budget

    seconds = None if options.budget is None else read_budget(options.budget)
    with watched(options) as shown:
        plan, out = _prepared(shown)
        if options.history is None and out is None:
            raise InputError("A nightly needs somewhere to keep its history. Give `out` or `history`.")
        file = Path(options.history) if options.history is not None else Path(out or "", "history.json")
        if file.is_dir():
            raise InputError(f"{file} is a folder. --history needs a file, such as {file / 'history.json'}.")
        from simcore.api.report_result import Report
        from simcore.study.nightly import nightly as play_night

        with play_night(plan, file, seconds or plan.study.budget) as answer:
            return Report(answer, out)


@takes(ReviewOptions)
def review(options: ReviewOptions) -> "Review":
    from simcore.study.plan import plan_report
    from simcore.study.review import review as play_both
    from simcore.study.study_file import OWN_STUDY

    study = options.study or (OWN_STUDY if Path(OWN_STUDY).is_file() else "nightly")
    study = str(relative(study)) if Path(study).is_file() else study
    if out := None if options.out is None else Path(options.out):
        refuse_foreign(out, (COMMENT,))
    with watched(options) as shown:
        plan = partial(plan_report, study, shown.shared(), options.game)
        reviewed = play_both(plan(), options.base, plan)
    from simcore.api.review_result import Review

    return Review(reviewed, out)


def _prepared(options: ReportOptions) -> tuple["ReportPlan", Path | None]:
    from simcore.asking.setup import warn_once
    from simcore.study.plan import plan_report

    plan = plan_report(options.study, options.shared(), options.game)
    warn_once(warning for part in plan.parts for warning in part.setup.rules.warnings)
    if options.out is None:
        return plan, None
    refuse_foreign(Path(options.out))
    return plan, Path(options.out)
