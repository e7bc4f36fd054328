"""How a replay tells the game, from what the rules wrote in the log."""

from collections import Counter
from itertools import groupby

from rules import BUY, COUNT, DONE, DRAW, PLAY, SHUFFLE

from simcore.kit.game import Happened, Narrator, some


class Story(Narrator):
    def hear(self, happenings: list[Happened]) -> None:
        for kind, (line, *more) in groupby(happenings, key=lambda line: line.kind):
            who, card = self.names[line.seat], self.items[line.subject]
            if kind == PLAY:
                self.tell(line, f"{who} plays {card}.")
            elif kind == SHUFFLE:
                self.tell(line, f"{who} shuffles.")
            elif kind == DRAW:
                self.tell(
                    line, f"{who} draws {self.listed(Counter(each.subject for each in (line, *more)))}."
                )
            elif kind == COUNT:
                self.tell(line, f"That makes {some(line.amount, 'coin')} and {some(line.target, 'buy')}.")
            elif kind == BUY:
                self.tell(line, f"{who} buys {card} for {line.amount}.")
            elif kind == DONE and not line.amount:
                self.tell(line, f"{who} buys nothing.")
