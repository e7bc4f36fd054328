import html
import sys
from collections.abc import Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, cast

from simcore.api.asking import ask
from simcore.api.result import Result
from simcore.errors import InputError, RunError
from simcore.reporting import playthroughs, terminal
from simcore.reporting.text import one_line
from simcore.studies.setup import Options

if TYPE_CHECKING:
    from simcore.runs.playthrough import Playthrough
    from simcore.runs.stored import StoredRun
    from simcore.studies.replay import Watched

FRAME = (
    '<iframe title="{title}" sandbox="allow-scripts" style="width:100%;height:800px;border:0" '
    'srcdoc="{page}"></iframe>'
)


class Replay(Result):
    """One game. It prints as its log, and shows as its page in a notebook."""

    @property
    def _game(self) -> "Playthrough":
        return cast("Watched", self.answer).playthroughs["game"]

    @property
    def error(self) -> RunError | None:
        """What stopped the game before its end, if anything did."""
        return self._game.fault

    @property
    def log(self) -> str:
        return "\n".join(playthroughs.log_lines(self._game)) + "\n"

    @property
    def command(self) -> str:
        return playthroughs.replay_command(self.answer, self._game)

    def show(self) -> None:
        """Print the log."""
        terminal.write("".join(self._text()), sys.stdout)

    def _text(self) -> Iterator[str]:
        yield self.log
        yield from (f"\nNote: {one_line(notice)}\n" for notice in self.notices)
        if self.error:
            yield "\nThe game stops here, with an error.\n"

    def _page(self) -> str:
        return playthroughs.page(self._game, self.command, self.notices)

    def __repr__(self) -> str:
        return "".join(self._text()) + (one_line(self.error) if self.error else "")

    def _repr_html_(self) -> str:
        return FRAME.format(title=html.escape(self.title), page=html.escape(self._page()))


def replay(
    game: str,
    *,
    index: int = 0,
    run: "str | PathLike[str] | StoredRun | None" = None,
    bar: str | None = None,
    seat: int | None = None,
    **options: Unpack[Options],
) -> Replay:
    """Watch one game, by its seed and index or from a stored run.

    `bar` plays it with that card barred to `seat`, by default its winner. If a strategy fails, the log ends
    there and `.error` holds the failure.
    """
    folder = run_folder(run, options)
    return Replay(ask("replay", game, options, index=index, run=folder, bar=bar, seat=seat).answer)


def run_folder(run: Any, options: Options) -> str | None:
    """A stored run has its own rules, seed and players, so asking for others is a mistake."""
    if run is None:
        return None
    for key in ("rules", "set", "seed", "players"):
        if options.get(key) not in (None, (), [], {}):
            raise InputError(
                f"--run takes the rules, the seed and the players from the run. Leave out --{key}."
            )
    folder = getattr(run, "folder", run)
    if not isinstance(folder, str | PathLike):
        raise InputError(f"run must be the folder of a stored run, not {run!r}.")
    if not Path(folder).is_dir():
        raise InputError(
            f"There is no folder {folder}. Runs are in OUT/runs: `simcore runs list` names them."
        )
    return str(fspath(folder))
