from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from simcore.api.asking import watched
from simcore.api.report import prepared
from simcore.errors import InputError
from simcore.inputs.study import read_budget
from simcore.studies.setup import Options

if TYPE_CHECKING:
    from simcore.api.report_result import Report


def nightly(
    study: str | PathLike[str] = "nightly",
    *,
    budget: str | float | None = None,
    history: str | PathLike[str] | None = None,
    game: str | None = None,
    **options: Unpack[Options],
) -> "Report":
    """A report on fresh seeds that joins a history, and leads with what changed since the last one.

    `budget` is seconds, or text such as "20m"; by default, the study's. `history` is by default
    history.json in `out`.
    """
    seconds = None if budget is None else read_budget(budget)
    with watched(options) as shown:
        plan, out = prepared(study, game, shown)
        if history is None and out is None:
            raise InputError("A nightly needs somewhere to keep its history. Give `out` or `history`.")
        file = Path(history) if history is not None else Path(out or "", "history.json")
        if file.is_dir():
            raise InputError(f"{file} is a folder. --history needs a file, such as {file / 'history.json'}.")
        from simcore.api.report_result import Report
        from simcore.studies.nightly import nightly as play_night

        with play_night(plan, file, seconds or plan.study.budget) as answer:
            return Report(answer, out)
