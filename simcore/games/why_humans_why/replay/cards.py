"""Events and abilities in words. The rest of a round is in narrator.py."""

from typing import Any

from simcore.games.contract import RuleSet
from simcore.games.narration import NO_SEAT, Happened, Narrator, joined
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.replay.boards import Board, InForce, board_of, face, in_force
from simcore.games.why_humans_why.terms import BOARD_NAMES, NO_CARD


class CardNarrator(Narrator):
    def __init__(self, rules: RuleSet, view: Any) -> None:
        super().__init__(rules, view)
        self.names = [name.capitalize() for name in BOARD_NAMES[: view.players]]
        self.boards = [Board() for _ in self.names]
        self.events: list[InForce] = []
        self.faces = {key: [face(rules, card) for card in rules.cards(key)] for key in rules.tables}
        self._has_bred: set[int] = set()  # in this round

    def _say(self, topic: object, seat: int, text: str) -> None:
        """A sentence with the seat as its subject. It joins the open step if that is on the same topic."""
        self.gather(topic, seat, f"{self.names[seat]} {text}")

    def _board(self, seat: int) -> Board:
        return board_of(self.view.boards[seat], self.view.rules.abilities)

    def _events(self) -> list[InForce]:
        return in_force(self.view.events[: self.view.event_count], self.view.rules.events)

    def _see_events(self) -> None:
        self.events = self._events()

    def _ability(self, row: int) -> str:
        return str(self.faces["abilities"][row]["name"])

    def _source(self, source: int) -> tuple[str, str]:
        """The striking card's name, and its piece."""
        owner, row = log.source_owner(source), log.source_row(source)
        if owner == NO_SEAT:
            return self.faces["events"][row]["name"], f"event:{row}"
        return f"{self.names[owner]}'s {self._ability(row)}", f"active{owner}:{row}"

    # Step 1: the event.

    def _event_line(self, line: Happened) -> None:
        self.turn, self.phase = line.turn, "Event"
        self._has_bred.clear()
        if line.subject == NO_CARD:
            self.gather("event", NO_SEAT, "There is no event card to draw.")
        else:
            card = self.faces["events"][line.subject]
            self.gather("event", NO_SEAT, f"The event is {card['name']}. {card['text']}")
            self.mark(f"event:{line.subject}")
        # Conditions are looked at now, and no card changes before the round's first decision.
        self._see_events()
        for seat, board in enumerate(self.boards):
            board.active = self._board(seat).active
            for held in board.active:
                if held.acting:
                    self.use(seat, held.row)

    def _event_ended_line(self, line: Happened) -> None:
        self.gather("expiry", NO_SEAT, f"{self.faces['events'][line.subject]['name']} is over.")
        self.events = [held for held in self.events if held.row != line.subject]

    # Step 2: abilities.

    def _shuffled_line(self, line: Happened) -> None:
        self.phase = "Abilities"
        cards = "ability cards are shuffled" if line.turn == 1 else "discards are shuffled into a new deck"
        self.gather("deal", NO_SEAT, f"The {line.amount} {cards}.")

    def _offered_line(self, line: Happened) -> None:
        self.phase = "Abilities"
        card = f"{self._ability(line.subject)} ({self.faces['abilities'][line.subject]['cost']})"
        opening = f"{self.names[line.seat]} is offered"
        if self.topic == "deal" and self.steps[-1].lines[-1].startswith(opening):
            self.steps[-1].lines[-1] = f"{self.steps[-1].lines[-1][:-1]}, {card}."
        else:
            self.gather("deal", NO_SEAT, f"{opening} {card}.")
        self.boards[line.seat].offer.append(line.subject)

    def _taken_line(self, line: Happened) -> None:
        self._acquire(line, f"takes {self._ability(line.subject)} for free.")

    def _bought_line(self, line: Happened) -> None:
        board, printed = self.boards[line.seat], self.faces["abilities"][line.subject]["cost"]
        price = f"{line.amount}" if line.amount == printed else f"{line.amount} (printed: {printed})"
        left = board.score - line.amount
        self._acquire(line, f"buys {self._ability(line.subject)} for {price}, leaving a score of {left:,}.")
        board.score = left

    def _acquire(self, line: Happened, text: str) -> None:
        self.topic = None
        self._say("acquire", line.seat, text)
        self.mark(f"hand{line.seat}:{line.subject}")
        self.boards[line.seat].offer.remove(line.subject)
        self.boards[line.seat].hand.append(line.subject)

    def _passed_line(self, line: Happened) -> None:
        offer = self.boards[line.seat].offer
        if offer:  # the first such line stands for them all
            verb = "can't buy" if self.forced else "passes on"
            self._say(("pass", line.seat), line.seat, f"{verb} {joined(map(self._ability, offer))}.")
            offer.clear()

    def _activated_line(self, line: Happened) -> None:
        self.phase, self.topic = "Abilities", None
        board, card = self.boards[line.seat], self.faces["abilities"][line.subject]
        self._say("activate", line.seat, f"activates {card['name']}. {card['text']}")
        self.mark(f"active{line.seat}:{line.subject}")
        board.hand.remove(line.subject)
        board.active.append(self._board(line.seat).active[len(board.active)])
        if board.active[-1].acting:
            self.use(line.seat, line.subject)
        else:
            self.add("It acts on no board this round.")

    def _discarded_active_line(self, line: Happened) -> None:
        self._say(("discard", line.seat), line.seat, f"discards the active {self._ability(line.subject)}.")
        self._deactivate(line)

    def _discarded_hand_line(self, line: Happened) -> None:
        self._say(("discard", line.seat), line.seat, f"discards {self._ability(line.subject)} from the hand.")
        self.boards[line.seat].hand.remove(line.subject)

    def _expired_line(self, line: Happened) -> None:
        self._say("expiry", line.seat, f"discards {self._ability(line.subject)}, whose rounds are up.")
        self._deactivate(line)

    def _deactivate(self, line: Happened) -> None:
        active = self.boards[line.seat].active
        active.remove(next(held for held in active if held.row == line.subject))
