"""What clauses do, in words."""

from simcore.games.narration import NO_SEAT, Happened, some
from simcore.games.why_humans_why import log
from simcore.games.why_humans_why.card_text import effect_text
from simcore.games.why_humans_why.replay.boards import life
from simcore.games.why_humans_why.replay.cards import CardNarrator


class ClauseNarrator(CardNarrator):
    def _by_card(self, line: Happened, text: str, piece: str) -> None:
        name, card = self._source(line.target)
        if self.topic not in (card, ("used", card)):
            self.gather(card, line.seat, f"{name} acts.")
            self.mark(card)
        self.add(f"{self.names[line.seat]} {text}.")
        self.mark(piece, "target")

    def _used_line(self, line: Happened) -> None:
        owner, row = log.source_owner(line.subject), log.source_row(line.subject)
        card, piece = (
            self.rules.cards("events" if owner == NO_SEAT else "abilities")[row],
            self._source(line.subject)[1],
        )
        against = f" on {self.names[line.target]}" if line.target != NO_SEAT else ""
        chosen = effect_text(card, line.amount - 1)
        self.topic = None
        self._say(
            ("used", piece),
            line.seat,
            f"chooses for {card.name}{against}: {chosen}." if chosen else f"uses {card.name}{against}.",
        )
        self.mark(piece)
        if owner != NO_SEAT:
            self.use(owner, row)

    def _gained_line(self, line: Happened) -> None:
        self._by_card(line, f"gains {life(line.amount, line.subject)}", f"life{line.seat}:{line.subject}")

    def _gave_up_line(self, line: Happened) -> None:
        self._by_card(line, f"gives up {life(line.amount, line.subject)}", f"life{line.seat}:{line.subject}")

    def _rescued_line(self, line: Happened) -> None:
        saved = f"saves {life(line.amount, line.subject)} from starving"
        self._by_card(line, saved, f"life{line.seat}:{line.subject}")

    def _score_changed_line(self, line: Happened) -> None:
        board, points = self.boards[line.seat], some(abs(line.amount), "point")
        change = f"{'scores' if line.amount > 0 else 'loses'} {points}, and has {board.score + line.amount:,}"
        self._by_card(line, change, f"score{line.seat}")
        board.score += line.amount

    def _drew_line(self, line: Happened) -> None:
        self._into_hand(line, f"draws {self._ability(line.subject)}.")

    def _recovered_line(self, line: Happened) -> None:
        self._into_hand(line, f"takes {self._ability(line.subject)} from the discards.")

    def _into_hand(self, line: Happened, text: str) -> None:
        self._say(("draw", line.seat), line.seat, text)
        self.mark(f"hand{line.seat}:{line.subject}")
        self.boards[line.seat].hand.append(line.subject)

    def _ignored_line(self, line: Happened) -> None:
        self.add(f"{self.names[line.seat]} ignores {self.faces['events'][line.subject]['name']}.")
        self._see_events()

    def _released_line(self, line: Happened) -> None:
        self.phase = "Abilities"
        self.gather("deal", NO_SEAT, f"The deck is shuffled with {some(line.amount, 'new card')}.")
