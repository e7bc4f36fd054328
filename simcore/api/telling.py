from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Unpack, cast

from simcore.api.asking import ask
from simcore.api.replay import Replay, run_folder
from simcore.api.result import Result
from simcore.errors import InputError, nearest
from simcore.reporting.playthroughs import stored_command
from simcore.studies.setup import Options

if TYPE_CHECKING:
    from simcore.runs.stored import StoredRun
    from simcore.studies.replay import Watched


class Telling(Result):
    def watch(self, kind: str) -> Replay:
        """One of the games, by its `kind` in `picks`."""
        from simcore.studies.replay import answer_of

        answer = cast("Watched", self.answer)
        if kind not in answer.playthroughs:
            raise InputError(f"There is no '{kind}' game here. {nearest(kind, answer.playthroughs)}")
        return Replay(answer_of(answer.setup, answer.playthroughs[kind], answer.options["run"], self.notices))

    @property
    def command(self) -> str:
        if self.answer.options["run"] is None:
            return super().command
        own = {"games": self.answer.setup.games, "card": self.answer.options["card"]}
        return stored_command(self.answer, "telling", own)


def telling(
    game: str,
    *,
    card: str | None = None,
    run: "str | PathLike[str] | StoredRun | None" = None,
    **options: Unpack[Options],
) -> Telling:
    """Games worth watching: a blowout, the closest, the longest, a typical one, one that `card` decided."""
    answer = cast("Watched", ask("telling", game, options, card=card, run=run_folder(run, options)).answer)
    from simcore.reporting.views.telling import with_commands

    return Telling(replace(answer, tables={"picks": with_commands(answer)}))
