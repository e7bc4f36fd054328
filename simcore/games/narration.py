"""How a game is told and drawn in a replay.

A game gives a subclass of `Narrator`: as its `narrator`, or as `NARRATOR` in `replay/narrator.py` beside the
module of its state. Without one, `Narrator` itself tells the actions and the scores. The page shows the
scores and the narrator's `piles`, unless its `drawing` has its own `table.js`, `table.css` and `pieces.svg`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from simcore.engine.actions import times_of
from simcore.games.contract import Game, RuleSet, plain_action
from simcore.games.folders import importing_from

NO_SEAT = -1


class Happened(NamedTuple):
    """A line of the game's log."""

    kind: int
    turn: int
    seat: int
    subject: int
    target: int
    amount: int


@dataclass
class Step:
    turn: int  # 0 for the set-up
    phase: str
    seat: int  # whose step it is, or NO_SEAT
    lines: list[str]
    marks: dict[str, str]  # pieces to point out: "acts" or "target"
    standing: list[str] = field(default_factory=list)  # the table in words, for where it isn't drawn
    changes: dict[str, Any] = field(default_factory=dict)  # the pieces that differ after it; None if gone


class Narrator:
    """Follows one game. A step is opened before the table changes, and drawn when the next is opened."""

    drawing: ClassVar[Path | None] = None  # the folder of table.js

    def __init__(self, rules: RuleSet, view: Any) -> None:
        """`view` is the game's own, and always shows the position after the last action."""
        self.rules, self.view = rules, view
        self.names = [f"Seat {seat}" for seat in range(view.players)]
        self.steps: list[Step] = []
        self.turn, self.phase = 0, ""
        self.topic: object = None  # of the step that `gather` adds to
        self.used: dict[tuple[int, int], int] = {}  # by seat and item: the step at which it first played it
        self.forced = False  # whether the last action was the only legal one
        self._drawn: dict[str, Any] = {}
        self.scores = [0] * view.players
        self.items = rules.game.items(rules)

    def expect(self, action: int) -> None:
        """The deciding seat is about to take this action."""
        self.turn, seat = self.view.turn, self.view.seat
        text = plain_action(self.rules, self.view, action)
        if times_of(action) > 1:
            text += f", {times_of(action)} times"
        self.open(seat, f"{self.names[seat]}: {text}{' (no choice)' * self.forced}.")

    def hear(self, happenings: list[Happened]) -> None:
        """What the set-up, or that action, wrote in the log."""
        before, starting = list(self.scores), not self.steps
        if starting:
            self.open(NO_SEAT, "The game is set up.")
        self._take_stock()
        for name, score, old in zip(self.names, self.scores, before, strict=True):
            if score != old:
                self.add(f"{name} {'starts with' if starting else 'now has'} {score:,}.")

    def tell(self, line: Happened, text: str) -> None:
        """Say what a line of the log means, in a story with one step for each player's turn."""
        if self.steps and (self.turn, self.steps[-1].seat) == (line.turn, line.seat):
            self.add(text)
        else:
            self.turn = line.turn
            self.open(line.seat, text)
        self._take_stock()

    def _take_stock(self) -> None:
        machine = self.rules.game.machine
        for seat in range(len(self.names)):
            self.scores[seat] = machine.score(self.view, seat)
            for item in range(len(self.items)):
                if (seat, item) not in self.used and machine.holds(self.view, seat, item):
                    self.use(seat, item)

    def pieces(self) -> dict[str, Any]:
        """The table as it is now, in fresh plain values. Only the pieces that change are kept for a step."""
        pieces: dict[str, Any] = {f"seat{seat}": score for seat, score in enumerate(self.scores)}
        for seat in range(NO_SEAT, len(self.names)):
            for label, pile in self.piles(seat).items():
                pieces[f"pile{seat}:{label}"] = [
                    [item, count] for item, count in sorted(pile.items()) if count
                ]
        return pieces

    def piles(self, seat: int) -> Mapping[str, Mapping[int, int]]:
        """What a seat has, or with NO_SEAT what lies between them: under each label, a count of each item."""
        return {}

    def legend(self) -> dict[str, Any]:
        """What the drawing needs that never changes, such as the cards' faces."""
        texts = {
            card.name: self.rules.game.describe_card(self.rules, key, card)
            for key, table in self.rules.tables.items()
            for card in table.cards
        }
        return {"items": [[name, texts.get(name, "")] for name in self.items]}

    def agrees(self) -> bool:
        """Whether the table that was worked out from the log is the one in `view`."""
        return True

    def tie_break(self, tied: list[int]) -> str:
        """A sentence on what decides between these seats, which have the same score."""
        return ""

    def sweep(self) -> None:
        """Clear away what was on show for one step only."""

    def open(self, seat: int, text: str, acts: Iterable[str] = (), target: Iterable[str] = ()) -> None:
        self.close()
        self.sweep()
        marks = dict.fromkeys(acts, "acts") | dict.fromkeys(target, "target")
        self.steps.append(Step(self.turn, self.phase, seat, [text], marks))

    def add(self, text: str, same_line: bool = True) -> None:
        """One more sentence in the open step."""
        if same_line:
            self.steps[-1].lines[-1] += f" {text}"
        else:
            self.steps[-1].lines.append(text)

    def gather(self, topic: object, seat: int, text: str) -> None:
        """A line of its own, in the open step if that is on the same topic."""
        if topic == self.topic:
            self.add(text, same_line=False)
            if seat != self.steps[-1].seat:
                self.steps[-1].seat = NO_SEAT
        else:
            self.open(seat, text)
        self.topic = topic

    def mark(self, piece: str, role: str = "acts") -> None:
        self.steps[-1].marks[piece] = role

    def use(self, seat: int, item: int) -> None:
        self.used.setdefault((seat, item), len(self.steps) - 1)

    def close(self) -> None:
        if self.steps:
            now, before = self.pieces(), self._drawn
            changed = {key: now.get(key) for key in before | now if now.get(key) != before.get(key)}
            self.steps[-1].changes |= changed
            self._drawn = now


def narrator_of(game: Game) -> type[Narrator]:
    package = game.machine.state.__module__.rpartition(".")[0]
    with importing_from(game.folder):
        if game.narrator is None and package and find_spec(f"{package}.replay"):
            found: type[Narrator] = import_module(f"{package}.replay.narrator").NARRATOR
            return found
    return game.narrator or Narrator


def some(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if abs(count) == 1 else plural or noun + 's'}"


def joined(words: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} and {last}" if first else last
