from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from simcore.api.asking import warn_once, watched
from simcore.reporting.presentation import questions
from simcore.reporting.report_files import DEFAULT_OUT, refuse_foreign
from simcore.studies.report import report as play_study
from simcore.studies.setup import Options
from simcore.studies.study_file.plan import ReportPlan, plan_report

if TYPE_CHECKING:
    from simcore.api.report_result import Report


def report(
    study: str | PathLike[str] = "default", *, game: str | None = None, **options: Unpack[Options]
) -> "Report":
    """Play a study (a file, or a bundled one's name) and write `index.html` in `out`.

    `out` is reports/latest unless it is given; with `out=None` nothing is written. `game` keeps only that
    game's sections. A failed check raises nothing: see the report's `exit_status`.
    """
    with watched(options) as shown:
        plan, out = prepared(study, game, shown)
        answer = play_study(plan)
    from simcore.api.report_result import Report

    return Report(answer, out)


def prepared(
    study: str | PathLike[str], game: str | None, options: Options
) -> tuple[ReportPlan, Path | None]:
    out = options.get("out", DEFAULT_OUT)
    plan = plan_report(study, {**options, "out": out}, questions(), game)
    warn_once(warning for part in plan.parts for warning in part.setup.rules.warnings)
    if out is None:
        return plan, None
    refuse_foreign(Path(out))
    return plan, Path(out)
