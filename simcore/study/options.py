"""The options of `report` and `nightly`."""

from os import PathLike

from simcore.asking.options import DEFAULT_OUT, Shared, option
from simcore.asking.readers import ANY, PATH


class ReportOptions(Shared):
    """Play a whole study, and write it up as index.html in the output folder.

    In Python, `out=None` writes nothing, and a failed check raises nothing: see the report's `exit_status`.
    """

    study: str | PathLike[str] = option(
        PATH,
        "STUDY.toml",
        "A study file, or a bundled study's name.",
        default="default",
        kw_only=False,
        flag=None,
        argument="study",
    )
    game: str | None = option(ANY, "GAME", "Only this game's sections.", default=None)
    out: str | PathLike[str] | None = option(
        PATH, "DIR", "Where the report and its runs go.", default=DEFAULT_OUT
    )


class NightlyOptions(ReportOptions):
    """A report on fresh seeds that joins a history, and leads with what changed since the last one."""

    study: str | PathLike[str] = option(
        PATH,
        "STUDY.toml",
        "A study file, or a bundled study's name.",
        default="nightly",
        kw_only=False,
        flag=None,
        argument="study",
    )
    budget: str | float | None = option(
        ANY, "TIME", "As in 90s, 20m or 1h30m. Default: the study's.", default=None
    )
    history: str | PathLike[str] | None = option(
        PATH, "FILE", "Default: history.json in the output folder.", default=None
    )
