"""Why Humans Why? in words. Each kind of line in the log has a method of its name, here or beside it."""

from pathlib import Path
from typing import Any

from simcore.engine.actions import subject_of
from simcore.games.contract import RuleSet
from simcore.games.narration import Happened, joined, some
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.replay.boards import Board, invaders, life
from simcore.games.why_humans_why.replay.clauses import ClauseNarrator
from simcore.games.why_humans_why.terms import (
    BREEDING,
    DONE,
    GRAZING,
    HUNTING,
    PRODUCER,
    SECOND,
    SECOND_EATS,
    THIRD,
    THIRD_EATS,
    USING,
)

DECLINED = {
    THIRD_EATS: (THIRD, "The third order leaves its invaders alone."),
    SECOND_EATS: (SECOND, "The second order leaves its invaders alone."),
    GRAZING: (THIRD, "The third order leaves the producers alone."),
    HUNTING: (SECOND, "The second order leaves the first alone."),
}


class WhyHumansWhyNarrator(ClauseNarrator):
    drawing = Path(__file__).parent

    def __init__(self, rules: RuleSet, view: Any) -> None:
        super().__init__(rules, view)
        self._exchanged = [0, 0]  # spent and bred in the open step
        self._fed = 0

    def expect(self, action: int) -> None:
        seat = self.view.seat
        if self.view.step == BREEDING and action == DONE:
            self._finish_breeding(seat)
        elif self.view.step == USING and action == DONE:
            options = self.view.options[: self.view.option_count]
            if not any(option.compulsory for option in options):
                self._say(("decline", seat), seat, "uses no card for now.")
        elif self.view.step in DECLINED and subject_of(action) == 0:  # a choice of none leaves no line
            order, text = DECLINED[self.view.step]
            self._on_board(seat, order, text)

    def _finish_breeding(self, seat: int) -> None:
        self.phase = "Breeding"
        if seat not in self._has_bred:
            self._say(("done", seat), seat, "can't breed." if self.forced else "chooses to breed nothing.")
        self.steps[-1].standing.append(f"{self.names[seat]} has {self.boards[seat].in_words()}.")
        self.topic = None
        if seat == len(self.names) - 1:
            self.phase = "Feeding"

    def hear(self, happenings: list[Happened]) -> None:
        for line in happenings:
            getattr(self, f"_{log.KIND_NAMES[line.kind]}_line")(line)
            if line.kind in log.GAINS or line.kind in log.LOSSES:
                sign = 1 if line.kind in log.GAINS else -1
                self.boards[line.seat].species[line.subject] += sign * line.amount
            elif line.kind == log.INVADED or line.kind in log.INVADER_LOSSES:
                sign = 1 if line.kind == log.INVADED else -1
                self.boards[line.seat].invaders[line.subject] += sign * line.amount

    def pieces(self) -> dict[str, Any]:
        pieces: dict[str, Any] = {"events": list(self.events)}
        for seat, board in enumerate(self.boards):
            pieces |= board.pieces(seat)
        return pieces

    def legend(self) -> dict[str, Any]:
        return self.faces | {"rounds": self.rules.settings.rounds}

    def agrees(self) -> bool:
        view = self.view
        # While boards breed and feed, the view hides what the others have done.
        seats = range(view.players) if view.over or not BREEDING <= view.step < USING else [view.seat]
        same_events = self.events == self._events()
        return same_events and all(self.boards[seat] == self._board(seat) for seat in seats)

    def tie_break(self, tied: list[int]) -> str:
        counts = joined(f"{self.names[seat]} {sum(self.boards[seat].species):,}" for seat in tied)
        return f"A tie goes to the most individuals: {counts}."

    # Steps 3 and 4: income and breeding.

    def _started_line(self, line: Happened) -> None:
        self._say("set-up", line.seat, f"starts with {life(line.amount, line.subject)}.")

    def _income_line(self, line: Happened) -> None:
        self.phase = "Income"
        self._say("income", line.seat, f"gets {life(line.amount, line.subject)}.")

    def _spent_line(self, line: Happened) -> None:
        self.phase = "Breeding"
        self._has_bred.add(line.seat)
        topic = ("breed", line.seat, line.subject, line.target)
        if topic != self.topic:  # a run of the same exchange is one step
            self.gather(topic, line.seat, "")
            self.mark(f"life{line.seat}:{line.target}")
            self._exchanged = [0, 0]
        self._exchanged[0] += line.amount
        self._word_exchange(line.seat, line.subject, line.target)

    def _bred_line(self, line: Happened) -> None:
        self._exchanged[1] += line.amount
        self._word_exchange(line.seat, line.target, line.subject)

    def _word_exchange(self, seat: int, payer: int, order: int) -> None:
        spent, bred = self._exchanged
        self.steps[-1].lines[-1] = f"{self.names[seat]} breeds {life(bred, order)} from {life(spent, payer)}."

    # Step 5: feeding, and the cards that strike.

    def _on_board(self, seat: int, topic: Any, text: str, piece: str = "") -> None:
        whole_topic = (self.phase, seat, topic)
        if whole_topic == self.topic:
            self.add(text)
        else:
            self.gather(whole_topic, seat, f"{self.names[seat]}: {text}")
        if piece:
            self.mark(piece)

    def _culled_line(self, line: Happened) -> None:
        name, piece = self._source(line.target)
        self._on_board(line.seat, piece, f"{name} kills {life(line.amount, line.subject)}.", piece)
        self.mark(f"life{line.seat}:{line.subject}", "target")

    def _shielded_line(self, line: Happened) -> None:
        name, piece = self._source(line.target)
        saved = life(line.amount, line.subject)
        self._on_board(line.seat, piece, f"A shield saves {saved} from {name}.", piece)

    def _invaded_line(self, line: Happened) -> None:
        name, piece = self._source(line.target)
        self._on_board(line.seat, piece, f"{name} brings {invaders(line.amount, line.subject)}.", piece)

    def _repelled_line(self, line: Happened) -> None:
        self._on_board(line.seat, "repel", f"Its cards repel {invaders(line.amount, line.subject)}.")

    def _raided_line(self, line: Happened) -> None:
        count = self.boards[line.seat].invaders[line.target]
        eaten = life(line.amount, line.subject) + (" between them" if count > 1 else "")
        self._on_board(
            line.seat, "invaders", f"{invaders(count, line.target)} {_verb(count, 'eat')} {eaten}."
        )
        self.mark(f"life{line.seat}:{line.subject}", "target")

    def _invaders_starved_line(self, line: Happened) -> None:
        starving = invaders(line.amount, line.subject)
        self._on_board(line.seat, "invaders", f"{starving} {_verb(line.amount, 'starve')}.")

    def _invaders_eaten_line(self, line: Happened) -> None:
        self._meal(line, line.subject, line.target, "eat", invaders(line.amount, line.subject))

    def _fed_free_line(self, line: Happened) -> None:
        self._meal(line, line.subject, line.amount, "eat", "for free")

    def _fed_line(self, line: Happened) -> None:
        self._fed = line.amount  # the line of what they ate follows

    def _eaten_line(self, line: Happened) -> None:
        self._meal(line, line.target, self._fed, "eat", life(line.amount, line.subject))
        self.mark(f"life{line.seat}:{line.subject}", "target")

    def _starved_line(self, line: Happened) -> None:
        self._meal(line, line.subject, line.amount, "starve")

    def _refunded_line(self, line: Happened) -> None:
        self._on_board(line.seat, "refund", f"The second order returns {life(line.amount, PRODUCER)}.")
        self.mark(f"life{line.seat}:{PRODUCER}")

    def _meal(self, line: Happened, order: int, count: int, verb: str, what: str = "") -> None:
        text = f"{life(count, order)} {_verb(count, verb)} {what}".rstrip()
        self._on_board(line.seat, order, f"{text}.", f"life{line.seat}:{order}")

    # Step 6: the score.

    def _survived_line(self, line: Happened) -> None:
        self.phase = "Score"
        if line.amount:
            points = some(line.amount, "point")
            self._on_board(line.seat, "score", f"{points} for {life(line.target, line.subject)}.")

    def _card_points_line(self, line: Happened) -> None:
        self.phase = "Score"
        self._on_board(line.seat, "score", f"{some(line.amount, 'point')} from cards.")

    def _scored_line(self, line: Happened) -> None:
        board = self.boards[line.seat]
        if line.turn == 0:
            self._say("set-up", line.seat, f"starts with a score of {line.amount}.")
        else:
            self.phase = "Score"
            self._on_board(line.seat, "score", f"The score goes from {board.score:,} to {line.amount:,}.")
            self.steps[-1].standing.append(f"{self.names[line.seat]} has {self._holdings(board)}.")
        board.score = line.amount

    def _holdings(self, board: Board) -> str:
        cards = {"active": [held.row for held in board.active], "in hand": board.hand}
        listed = [f"{place}: {', '.join(map(self._ability, rows))}" for place, rows in cards.items() if rows]
        return "; ".join([board.in_words(), *listed])


def _verb(count: int, verb: str) -> str:
    return f"{verb}s" if count == 1 else verb


NARRATOR = WhyHumansWhyNarrator
