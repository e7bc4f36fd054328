"""The results that are games to watch."""

import html
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from simcore.api.recording import Recording
from simcore.api.result import Result
from simcore.errors import InputError, RunError, nearest
from simcore.questions.replay import page as playthroughs
from simcore.reporting import terminal
from simcore.reporting.text import one_line, plain

if TYPE_CHECKING:
    from simcore.questions.replay.measure import Watched
    from simcore.runs.playthrough import Playthrough

FRAME = (
    '<iframe title="{title}" sandbox="allow-scripts" style="width:100%;height:800px;border:0" '
    'srcdoc="{page}"></iframe>'
)


class Replay(Result):
    """One game. It prints as its log, and shows as its page in a notebook."""

    answer: "Watched"

    @property
    def _game(self) -> "Playthrough":
        return self.answer.playthroughs["game"]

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
        yield plain(self.log)
        yield from (f"\nNote: {one_line(notice)}\n" for notice in self.notices)
        if self.error:
            yield "\nThe game stops here, with an error.\n"

    def _page(self) -> str:
        return playthroughs.page(self._game, self.command, self.notices)

    def __repr__(self) -> str:
        return "".join(self._text()) + (one_line(self.error) if self.error else "")

    def _repr_html_(self) -> str:
        return FRAME.format(title=html.escape(self.title), page=html.escape(self._page()))


class Telling(Result):
    answer: "Watched"

    def watch(self, kind: str) -> Replay:
        """One of the games, by its `kind` in `picks`."""
        from simcore.questions.replay.measure import answer_of

        answer = self.answer
        if kind not in answer.playthroughs:
            raise InputError(f"There is no '{kind}' game here. {nearest(kind, answer.playthroughs)}")
        return Replay(answer_of(answer.setup, answer.playthroughs[kind], answer.options.run, self.notices))

    @property
    def command(self) -> str:
        if self.answer.options.run is None:
            return super().command
        flags = {"games": self.answer.setup.games} | self.answer.options.flags()
        return playthroughs.stored_command(self.answer, "telling", flags)


RESULTS = {"record": Recording, "replay": Replay, "telling": Telling}
