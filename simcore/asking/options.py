"""Options, declared once. Flags, study keys, Python signatures and printed commands are all made from them.

It imports nothing heavy, so that `--help` and a slip in a flag are answered at once.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, dataclass_transform

from simcore.asking.readers import ANY, ANY_REPEATED, PATH, PATH_OR_ANY, TEXT, Kind, number, whole
from simcore.errors import InputError, nearest

if TYPE_CHECKING:
    from simcore.engine.strategy import Strategy
    from simcore.games.contract import RuleSet
    from simcore.runs.plan import Progress

BACKENDS = ("threads", "processes", "dask")
MOST_GAMES = 10**12
MOST_JOBS = 1024
DEFAULT_OUT = Path("reports", "latest")


@dataclass(frozen=True)
class Option:
    name: str
    annotation: Any
    default: Any
    kind: Kind
    metavar: str
    meaning: str
    positional: bool  # it may be given without its name
    flag: str | None  # its flag, without the dashes; None if it has none
    argument: str  # on the command line, its name as an argument, if it is one

    def read(self, given: Any) -> Any:
        """None stands for the default, unless the option's type allows it."""
        if given is None and "None" not in str(self.annotation) and self.default is not MISSING:
            given = self.default
        return None if given is None and self.default is not MISSING else self.kind.read(self.name, given)


def option(
    kind: Kind,
    metavar: str,
    meaning: str,
    *,
    default: Any = MISSING,
    kw_only: bool = True,
    flag: str | None = "",
    argument: str = "",
) -> Any:
    return field(
        default=default, kw_only=kw_only, metadata={"option": (kind, metavar, meaning, flag, argument)}
    )


def game_option(*, default: Any = MISSING, kw_only: bool) -> Any:
    meaning = "evolution, why-humans-why, or a game's folder."
    return option(ANY, "GAME", meaning, default=default, kw_only=kw_only, flag=None, argument="game")


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(option, game_option))
class Model:
    """A frozen dataclass whose fields are `option`s. Each is read and checked as the model is made."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)

    def __post_init__(self) -> None:
        for name, each in self.options().items():
            object.__setattr__(self, name, each.read(getattr(self, name)))

    @classmethod
    def options(cls) -> dict[str, Option]:
        found = {}
        for each in fields(cls):  # type: ignore[arg-type]
            kind, metavar, meaning, flag, argument = each.metadata["option"]
            flag = each.name.replace("_", "-") if flag == "" else flag
            found[each.name] = Option(
                each.name, each.type, each.default, kind, metavar, meaning, not each.kw_only, flag, argument
            )
        return found

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        return cls(**read_all(cls.options(), given))


def read_all(options: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    for key in given:
        if key not in options:
            raise InputError(f"There is no option '{key}'. {nearest(key, options)}")
    return {key: options[key].read(value) for key, value in given.items()}


class Shared(Model):
    """The options of everything that plays games."""

    games: int | None = option(
        whole(1, MOST_GAMES), "N", "Games to play; with --precision, the most to play.", default=None
    )
    precision: float | None = option(
        number(lambda given: 0 < given < math.inf, "a number above 0, such as 0.01"),
        "X",
        "Play until the main figure's intervals are within X either way.",
        default=None,
    )
    # Each game then states its own range.
    players: int | None = option(
        whole(0, MOST_JOBS), "N", "Players in a game. Default: 3, or one for each strategy.", default=None
    )
    strategies: "str | Strategy | Sequence[str | Strategy] | None" = option(
        ANY,
        "A,B,...",
        "One for all seats or one for each: expert, a bundled name, or a file. Default: balanced, "
        "but expert for tune and advice.",
        default=None,
    )
    seed: int | None = option(
        whole(0, 2**63 - 1), "N", "The same seed plays the same games. Default: 0.", default=None
    )
    rules: "str | PathLike[str] | RuleSet | None" = option(
        PATH_OR_ANY,
        "FILE.toml",
        "A rule file. Default: the workspace's; none for the bundled rules.",
        default=None,
    )
    set: Mapping[str, Any] | Iterable[str] = option(
        ANY_REPEATED,
        "KEY=VALUE",
        "Change a rule or a cell, as in traits.NAME.need=1. Repeatable.",
        default=(),
    )
    jobs: int | None = option(whole(1, MOST_JOBS), "N", "Workers. Default: all cores.", default=None)
    backend: str | None = option(TEXT, "NAME", "threads (the default), processes or dask.", default=None)
    scheduler: str | None = option(TEXT, "ADDRESS", "The dask scheduler to use.", default=None)
    chunk_size: int | None = option(
        whole(1, 1 << 20), "N", "Games in each piece of work. It never changes a result.", default=None
    )
    out: str | PathLike[str] | None = option(PATH, "DIR", "Where runs, plots and exports go.", default=None)
    progress: "Callable[[str, int], Progress] | bool | None" = option(
        ANY,
        "",
        "None shows no bar. A function opens your own, given its label and its total.",
        default=True,
        flag=None,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.backend and self.backend not in BACKENDS:
            raise InputError(f"There is no backend '{self.backend}'. {nearest(self.backend, BACKENDS)}")
        if self.scheduler and (self.backend or "dask") != "dask":
            raise InputError("A scheduler needs the dask backend: add --backend dask.")
        if self.out is not None and Path(self.out).exists() and not Path(self.out).is_dir():
            raise InputError(f"{self.out} is a file. --out needs a folder.")

    def shared(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in SHARED}


SHARED = Shared.options()
